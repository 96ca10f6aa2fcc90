import re

import pytest

from engine.core import limits
from engine.core.phases import diagram
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def test_the_phase_diagram_is_the_machines_own():
    assert f"```mermaid\n{diagram()}\n```" in page("docs/architecture.md")


def test_the_limits_page_has_every_limit_at_its_value():
    stated = {
        name: value
        for value, name in re.findall(r"\| ([\d,]+(?: MB)?) \| `(\w+)` \|", page("docs/limits.md"))
    }
    real = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert stated == {
        name: f"{value // 2**20} MB" if name.endswith("BYTES") else f"{value:,}"
        for name, value in real.items()
    }


def test_the_python_example_plays_to_an_ending(capsys):
    [example] = re.findall(r"```python\n(.*?)```", page("docs/api.md"), re.DOTALL)
    exec(example, {})
    assert re.fullmatch(r"[\w:-]+ \[[1-6, ]+\]\n", capsys.readouterr().out)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
