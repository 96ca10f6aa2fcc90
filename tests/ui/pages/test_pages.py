import json
from xml.etree import ElementTree

from attrs import evolve

from engine.authoring.maps.graph import graph_of
from engine.cli.main import main
from engine.session.shelf import load_adventure
from engine.ui.pages.maps import map_page, svg_file
from engine.ui.pages.text_fitting import fitted
from tests.browser import in_browser
from tests.support import adventure, source

TRAP = "</title></svg><script>alert(1)</script><img src=x> & 地下室の扉を開けてはならない"
CELLAR = f"""
[scenes.start]
title = "{TRAP}"
choices = [
  {{ label = "{TRAP}", goto = "won" }},
  {{ label = "Jump", goto = "pit" }},
  {{ label = "Stay", goto = "cell" }},
]
[scenes]
pit = {{ do = ["injure(500, resist=false)"], goto = "vault" }}
cell.choices = [{{ label = "No", if = "false" }}]
won.ending = "victory"
vault.ending = "survival"
"""
SPILLS = """
const spills = [...document.querySelectorAll(".place text:not(.falls)")].filter((text) => {
  const [words, box] = [text.getBBox(), text.parentNode.querySelector("rect").getBBox()];
  return words.width > box.width || words.y < 0 || words.y + words.height > box.height;
}).map((text) => text.textContent);
const box = (id) => document.querySelector(`.place[data-id="${id}"]`);
"""


def test_the_report_in_a_browser(tmp_path, capsys):
    (tmp_path / "test.toml").write_text(source(CELLAR), "utf-8")
    report = tmp_path / "report.html"
    flags = ["--runs", "90", "--seed", "1", "--jobs", "1", "--json", "--report", str(report)]
    assert main(["playtest", str(tmp_path / "test.toml"), *flags]) == 1
    scenes = json.loads(capsys.readouterr().out)["scenes"]
    script = """
    document.querySelector("#falls a").click();
    return {
      spills,
      text: document.body.innerText,
      bars: [...document.querySelectorAll("#endings .bar i")].map((bar) => bar.offsetWidth),
      columns: document.querySelectorAll(".histogram rect").length,
      shades: ["start", "pit", "vault"].map((id) => window.getComputedStyle(box(id).children[1]).fill),
      badge: box("pit").querySelector("text.falls").textContent,
      panel: document.querySelector("aside").innerText,
      strangers: document.querySelectorAll("img, svg script").length,
      overflows: document.body.scrollWidth > window.innerWidth,
    };"""
    seen = in_browser(report, SPILLS + script)
    assert (seen["spills"], seen["strangers"], seen["overflows"]) == ([], 0, False)
    assert f"{scenes['won'] / 90:.1%}" in seen["text"]
    assert "has nothing to choose" in seen["text"]
    assert seen["bars"][0] > 100
    assert (seen["bars"][1], seen["columns"], len(set(seen["shades"]))) == (0, 1, 3)
    assert seen["badge"] == f"✕ {scenes['pit']}"
    assert f"Seen in {scenes['pit']} of 90 games" in seen["panel"]
    assert TRAP in seen["panel"]


def test_the_map_of_the_long_adventure_in_a_browser(tmp_path):
    spring = load_adventure("false-spring")
    graph = graph_of(spring)
    assert main(["map", "false-spring", "-o", str(tmp_path / "map.html")]) == 0
    script = """
    const search = document.querySelector("input");
    search.value = "DAYLIGHT";
    search.dispatchEvent(new window.Event("input"));
    document.querySelector("aside button").click();
    const picked = document.querySelector(".picked");
    const place = picked.getBoundingClientRect();
    return {
      spills,
      boxes: document.querySelectorAll(".place").length,
      picked: picked.dataset.id,
      inView: picked.contains(document.elementFromPoint(place.x + 20, place.y + 20)),
      wide: place.width,
      lit: document.querySelectorAll(".way.lit").length,
    };"""
    seen = in_browser(tmp_path / "map.html", SPILLS + script)
    assert seen.pop("wide") > 120
    assert seen == {
        "spills": [],
        "boxes": len(graph.places),
        "picked": "afternoon",
        "inView": True,
        "lit": sum("afternoon" in (way.source, way.target) for way in graph.ways),
    }


def test_a_picked_scene_shows_its_text_as_text_and_keeps_the_keyboards_place(tmp_path):
    body = CELLAR.replace(
        "choices = [", f'text = "It is *cold*. {TRAP}</template>"\nchoices = [', 1
    )
    story = adventure(body)
    (tmp_path / "map.html").write_text(map_page(graph_of(story), story), "utf-8")
    script = """
    const panel = document.querySelector("aside");
    const press = (key) =>
      document.activeElement.dispatchEvent(new window.KeyboardEvent("keydown", {key, bubbles: true}));
    document.querySelector('.place[tabindex="0"]').focus();
    press("Enter");
    const seen = {
      text: [...panel.querySelectorAll(".prose p")].map((each) => each.textContent),
      emphasis: panel.querySelector(".emphasis").textContent,
      strangers: document.querySelectorAll("img").length,
      overflows: document.body.scrollWidth > window.innerWidth,
    };
    panel.querySelector("button").click();
    seen.inPanel = document.activeElement === panel;
    press("Escape");
    return {...seen, backAt: document.activeElement.dataset.id};"""
    assert in_browser(tmp_path / "map.html", script, size=(500, 700)) == {
        "text": [TRAP, f"It is cold. {TRAP}</template>", TRAP, "Jump", "Stay"],
        "emphasis": "cold",
        "strangers": 0,
        "overflows": False,
        "inPanel": True,
        "backAt": "won",
    }


def test_the_svg_is_well_formed_whatever_the_titles():
    picture = ElementTree.fromstring(svg_file(graph_of(adventure(CELLAR))))
    assert f"{TRAP}\nstart, start" in picture.itertext()
    assert not picture.findall(".//{*}script")


def test_titles_break_at_spaces_and_hyphens_and_then_are_cut():
    assert fitted("one two-three", 5, 2) == ["one two-", "three"]
    assert fitted("扉" * 20, 5, 2) == ["扉扉扉扉", "扉扉扉…"]


def test_no_title_puts_a_control_character_or_an_attribute_in_a_map():
    graph = graph_of(adventure(CELLAR))
    sly = 'a\x1b\x00\x9b\u202e\uffff" onload="b'
    graph.places["start"] = evolve(graph.places["start"], title=sly)
    for written in (svg_file(graph), map_page(graph, adventure(CELLAR))):
        assert not set(written) & set("\x1b\x00\x9b\u202e\uffff")
        assert '" onload="' not in written
    assert 'a" onload="b\nstart, start' in ElementTree.fromstring(svg_file(graph)).itertext()
