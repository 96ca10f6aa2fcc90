"""The example package is really installed, and played through the command line."""

import ast
import inspect
import json
import os
import re
import subprocess
import sys

import attrs
import pytest

from engine import kit
from tests.support import ROOT, horrorcraft, json_events, named, source, story

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "docs" / "example-rules"
GOOSE = EXAMPLE / "goose.toml"
SOURCES = [path.read_text("utf-8") for path in sorted(EXAMPLE.glob("tuppence/*.py"))]
PAGE = (ROOT / "docs" / "writing-rules.md").read_text("utf-8")
PROMISED = dict(re.findall(r"^\| `(\w+)` \|([^|]*)\|", PAGE, re.MULTILINE))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--no-cache-dir", *offline]
    done = subprocess.run([*pip, "--target", target, EXAMPLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {"PYTHONPATH": f"{target}{os.pathsep}{ROOT}"}


def with_rules(adventure, folder, *rules):
    path = folder / adventure.name
    text = re.sub("(?m)^rules = .*", f"rules = {json.dumps(rules)}", adventure.read_text("utf-8"))
    path.write_text(text, "utf-8")
    return path


def test_the_system_is_played_saved_and_resumed(installed, tmp_path):
    save, dice = tmp_path / "save.toml", "1 1 3 3 6 6"
    play = ("play", GOOSE, "--json", "--dice", dice, "--save", save)
    events = json_events(horrorcraft(*play, answers=["climb", "attack"], env=installed))
    assert named(events, "question")[0]["options"][0]["odds"] == pytest.approx(21 / 36)
    answers = ["attack", "undo", "attack", "continue"]
    events = json_events(horrorcraft("resume", save, "--json", answers=answers, env=installed))
    assert story(events) == ["The ball is still warm. Hearts left: 2."]
    assert named(events, "game_ended")[0]["ending"] == "won"


def test_a_story_hears_and_cancels_the_systems_own_event(installed, tmp_path):
    body = """
    [triggers.charm]
    on = "last_heart"
    text = "The charm breaks for {event.who}."
    do = "cancel()"
    [scenes.start]
    prompt = "Hearts: {hearts}."
    [[scenes.start.choices]]
    label = "Jump"
    do = "injure(9)"
    check = { target = 9, bonus = [{ by = 2, why = "a run-up" }] }
    [[scenes.start.choices]]
    label = "Limp"
    if = "hearts == 1"
    goto = "home"
    [scenes.home]
    ending = "survival"
    """
    (path := tmp_path / "jump.toml").write_text(source(body, "tuppence"), "utf-8")
    play = ("play", path, "--json", "--no-save")
    events = json_events(horrorcraft(*play, answers=["jump", "jump"], env=installed))
    assert story(events)[:3] == ["Hearts: 5.", "The charm breaks for ada.", "Hearts: 1."]
    assert named(events, "dice_rolled")[0]["why"] == "2d6+3, +2 a run-up"
    assert named(events, "question")[0]["options"][0]["odds"] == pytest.approx(26 / 36)
    assert named(events, "member_out")[0]["fate"] == "beaten"
    report = json.loads(horrorcraft("check", path, "--deep", "--json", env=installed).stdout)
    assert report["complete"] and "unreachable" not in str(report["problems"])


def test_the_wound_module_goes_with_a_bundled_system(installed, tmp_path):
    fight = ROOT / "tests" / "examples" / "cellar-fight.toml"
    path = with_rules(fight, tmp_path, "horrorcraft", "three-strikes")
    done = horrorcraft("playtest", path, "--runs", 60, "--seed", 1, "--json", env=installed)
    report = json.loads(done.stdout)
    assert report["unfinished"] == 0
    assert report["endings"]["won"] and report["endings"]["fate:struck-out"]


def test_the_system_takes_a_bundled_wound_module_and_the_deep_check(installed, tmp_path):
    path = with_rules(GOOSE, tmp_path, "tuppence", "injury-deck")
    play = ("play", path, "--json", "--no-save", "--dice", "1 1")
    assert named(json_events(horrorcraft(*play, answers=["climb"], env=installed)), "cards_drawn")
    done = horrorcraft("check", path, "--deep", "--json", env=installed)
    assert json.loads(done.stdout).items() >= {"problems": [], "complete": True}.items()


@pytest.mark.parametrize("rules", ["tuppence", "tuppence three-strikes", "tuppence blood-loss"])
def test_new_writes_a_sound_adventure_for_the_system(installed, tmp_path, rules):
    made = horrorcraft("new", tmp_path / "a", "--rules", *rules.split(), env=installed)
    assert made.returncode == 0, made.stderr
    assert "pluck = 2" in (tmp_path / "a" / "adventure.toml").read_text("utf-8")
    done = horrorcraft("check", tmp_path / "a", "--json", env=installed)
    assert json.loads(done.stdout)["problems"] == []


def test_odds_has_the_systems_roll(installed):
    done = horrorcraft("odds", "tuppence", 2, "--target", 9, env=installed)
    assert re.search(rf"Pass +{21 / 36:.2%}", done.stdout) and "Mean 9.00." in done.stdout


def test_free_play_has_its_secret_and_improvises_under_outside_rules(installed):
    play = ("freeplay", "--rules", "tuppence", "--character", "nan", "--json", "--no-save")
    answers = ["premise", "keep", "gain wet key", "investigate pluck 20", "roll", "1"]
    answers += ["fight drowned sexton", "deadly", "try pluck 2", "roll"]
    events = json_events(horrorcraft(*play, "--seed", 1, answers=answers, env=installed))
    assert not named(events, "refused") and len(named(events, "clue_discovered")) == 1
    assert named(events, "fight_began")[0]["foes"] == ["the drowned sexton"]
    assert named(events, "advantage_gained")[0]["amount"] == 1


def test_free_play_runs_on_the_systems_terms(installed, tmp_path):
    save = tmp_path / "save.toml"
    play = ("freeplay", "--rules", "tuppence", "--character", "nan", "--json", "--save", save)
    lacking = ["fright 2", "try pluck vs 3"]
    answers = ["try pluck fair", "roll", "wound bad", *lacking, "rest", "fight goose", "attack"]
    events = json_events(horrorcraft(*play, "--seed", 1, answers=answers, env=installed))
    assert named(events, "tried")[0]["odds"] == pytest.approx(21 / 36)
    assert "Nan is down to 3 of 5 hearts." in [event["text"] for event in named(events, "notice")]
    assert len(named(events, "refused")) == len(lacking)
    assert len(named(events, "check_made")) == 2
    assert horrorcraft("replay", save, "--verify", env=installed).returncode == 0


@pytest.fixture
def others(tmp_path):
    """Three more systems, found by entry point: bare, with broken odds, and with a taken roll."""
    (tmp_path / "others.py").write_text(
        "from engine.kit import RuleModule\n"
        "def system(name, **more): return RuleModule(name=name, title=name, role='system', **more)\n"
        "bare, broken = system('bare'), system('broken', odds='nowhere:ROLLS')\n"
        "aardvark, ROLLS = system('aardvark', odds='others:ROLLS'), {'pool': lambda: []}\n"
    )
    (info := tmp_path / "others-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: others\nVersion: 1\n")
    points = [f"{name} = others:{name}" for name in ("bare", "broken", "aardvark")]
    (info / "entry_points.txt").write_text("\n".join(["[horrorcraft.rules]", *points]))
    return {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("new unmade --rules bare", "there is no starter for 'bare'"),
        ("odds bare 3", "the rules 'bare' give no odds"),
        ("odds broken", "the odds of the rules 'broken' fail to load: No module named 'nowhere'"),
        ("freeplay --rules bare", "the rules 'bare' have no terms for free play"),
    ],
)
def test_a_command_says_what_a_system_does_not_supply(others, call, words):
    done = horrorcraft(*call.split(), env=others)
    assert done.returncode == 2 and words in done.stderr


def test_another_package_cannot_take_a_bundled_roll(others):
    assert "A pool of 3 dice" in horrorcraft("odds", "pool", 3, env=others).stdout
    assert horrorcraft("odds", "aardvark-pool", env=others).returncode == 0


def test_the_example_imports_nothing_of_the_engine_but_the_kit():
    nodes = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    own = {*sys.stdlib_module_names, "tuppence"}
    assert {module for module in modules if module.split(".")[0] not in own} == {"engine.kit"}


def test_the_pages_code_is_the_examples():
    quoted = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert quoted and all(any(code in source for source in SOURCES) for code in quoted)


def test_the_page_lists_exactly_the_kits_names():
    assert sorted(PROMISED) == sorted(kit.__all__)


@pytest.mark.parametrize("name", [name for name, public in PROMISED.items() if public.strip()])
def test_what_the_page_promises_is_there(name):
    thing, public = getattr(kit, name), PROMISED[name]
    names = re.findall(r"\w+", public)
    if "(" in public:
        parameters = list(inspect.signature(thing).parameters)
        in_order = re.findall(r"\w+", public.partition("*")[0])
        assert parameters[: len(in_order)] == in_order
        assert set(names) <= set(parameters)
    else:
        fields = attrs.fields_dict(thing) if attrs.has(thing) else {}
        assert [each for each in names if each not in fields and not hasattr(thing, each)] == []
