import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from engine.authoring.maps.graph import graph_of
from engine.authoring.maps.notations import dot, mermaid
from engine.cli.main import main
from tests.support import adventure

AWKWARD = [
    'Say "no" \\',
    "<img src=x> &amp; </script>",
    "`tick` [a](b) |pipe| #35; %% $$x$$ fa:fa-bomb",
    "1. _under_ - direction TB",
    "Café 地下室",
]


def awkward_graph():
    names = ["start", "end", "a-b", "a_b", "地下"]
    scenes = (
        f'[scenes."{name}"]\ntitle = {json.dumps(text + " ")}\n'
        f'choices = [{{ label = {json.dumps(text + " ")}, goto = "{following}" }}]'
        for name, following, text in zip(names, [*names[1:], "start"], AWKWARD, strict=True)
    )
    return graph_of(adventure("\n".join(scenes)))


def test_every_kind_of_way_is_on_the_map():
    body = """
    [vars]
    hour = 0
    [monsters.rat]
    name = "Rat"
    health = 1
    attack = 1
    [triggers.dawn]
    if = "hour > 5"
    goto = "out"
    [scenes.start]
    title = "The *cold* yard, hour {hour}"
    call = "clock"
    [[scenes.start.choices]]
    label = "Force it"
    check = { skill = "athletics", target = 2 }
    success.goto = [{ if = "hour < 3", to = "cellar" }]
    [scenes]
    clock.return = true
    cellar.encounter = { monsters = ["rat"], victory.goto = "out", fled.goto = "out" }
    out.ending = "victory"
    """
    graph = graph_of(adventure(body, about='fates = { dead = "out", dying = "out" }'))
    assert [(way.source, way.target, way.is_call, way.labels) for way in graph.ways] == [
        ("start", "clock", True, []),
        ("start", "cellar", False, ["Force it: success, if hour < 3"]),
        ("cellar", "out", False, ["victory", "fled"]),
        ("trigger dawn", "out", False, []),
        ("fate dead or dying", "out", False, []),
    ]
    assert graph.places["start"].title == "The cold yard, hour {hour}"
    assert [graph.places[name].kind for name in ("cellar", "out")] == ["fight", "victory"]


def test_mermaid_gets_plain_names_and_nothing_that_it_would_obey():
    boxes = re.findall(
        r'^  (\w+)\["([^"<]*)<br>', mermaid(awkward_graph()), re.MULTILINE | re.ASCII
    )
    assert len({name for name, _ in boxes}) == len(AWKWARD)
    for (_, text), title in zip(boxes, AWKWARD, strict=True):
        shown = re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text)
        assert shown.replace("\u2060", "") == title
        assert not re.search(r"\$\$|:fa-", shown)
        assert not re.search(r"[`\[|%$:&#_.]|direction TB", re.sub(r"#\d+;", "", text))


def test_dot_escapes_what_graphviz_would_obey():
    text = dot(awkward_graph())
    assert r'"start" [label="Say \"no\" \\\nstart, start"' in text
    assert "&amp;amp;" in text


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_each_title_as_written():
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=dot(awkward_graph()).encode(), capture_output=True
    )
    assert set(AWKWARD) <= {
        text.strip() for text in ElementTree.fromstring(drawn.stdout).itertext()
    }


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.mmd", "flowchart"), ("a.gv", "digraph"), ("a.SVG", "<?xml"), ("a b.html", "<!DOCTYPE")],
)
def test_the_files_name_picks_the_format(tmp_path, name, start):
    assert main(["map", "night-ferry", "-o", str(tmp_path / name)]) == 0
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_map_is_never_written_over_an_adventure(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["map", "night-ferry", "--format", "dot", "-o", str(tmp_path / "mine.toml")])
    assert main(["map", "night-ferry", "-o", str(tmp_path / "map.png")]) == 2
    assert "give --format" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
