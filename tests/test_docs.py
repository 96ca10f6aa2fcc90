import re

import pytest

from engine.core import limits
from engine.story.machine import diagram
from tests.authoring.twine.stories import Imported
from tests.support import ROOT, horrorcraft

PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("docs/rules/*.md")])]


def page(name):
    return (ROOT / name).read_text("utf-8")


def test_the_phase_diagram_is_the_machines_own():
    assert f"```mermaid\n{diagram()}\n```" in page("docs/architecture.md")


def test_the_import_shown_is_real():
    story, summary, scene = re.findall(
        r"```(?:twee|text|toml)\n(.*?)```", page("docs/importing.md"), re.DOTALL
    )
    done = Imported(story)
    assert done.summary == summary.splitlines()
    assert scene in done.toml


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


def test_the_declarations_shown_are_the_examples():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/example-rules/*/*.py"))
    quoted = re.findall(r"```python\n(.*?)```", page("docs/declaring.md"), re.DOTALL)
    assert quoted and [code for code in quoted if code not in source] == []


def anchors(path):
    prose = re.sub(r"(?s)```.*?```", "", path.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", prose):
        assert anchor in anchors(path.parent / (target or path.name)), f"{target}#{anchor}"


def test_the_readmes_excerpt_is_real_play():
    [excerpt] = re.findall(r"```text\n(.*?)```", page("README.md"), re.DOTALL)
    command = re.search(r"excerpt above is `(play .*?)`", page("README.md"))[1]
    said = " ".join(horrorcraft(*command.split(), answers=[1]).stdout.split())
    for passage in re.split(r"\n\n|\n1\n", excerpt):
        assert " ".join(passage.split()) in said


def test_the_readme_replays_a_recorded_game():
    [save] = re.findall(r"horrorcraft replay (\S+)", page("README.md"))
    finished = horrorcraft("replay", save, cwd=ROOT)
    assert (finished.returncode, "victory" in finished.stdout) == (0, True)
