"""A kept character is as skilled as they were, whatever the adventure calls the skill."""

import json
import tomllib

import pytest

from engine import load_adventure
from engine.rules.catalogue import CATALOGUE
from engine.session.shelf import bundled
from engine.solo.freeplay.adventure import free_adventure
from tests.support import faults


def trying(seat, *skills, **keys):
    choices = (f'{{ label = "Go", check = {{ skill = "{s}", target = 1 }} }}' for s in skills)
    return seat.adventure(f"[scenes.start]\nchoices = [{', '.join(choices)}]", **keys)


def bo(seat, keys):
    return seat.write(f'[characters.bo]\nname = "Bo"\n{keys}')


def pools(seat, story, file, *flags):
    lines = seat.run("play", story, "--character", file, "--json", *flags).splitlines()
    return [option["roll"].removesuffix(", needs 1") for option in json.loads(lines[-1])["options"]]


@pytest.mark.parametrize("name", [*bundled(), "free play"])
def test_everything_bundled_uses_the_names_on_its_system_s_list(name):
    rules = CATALOGUE.rulebook(["horrorcraft", "injury-deck"])
    story = load_adventure(name) if name in bundled() else free_adventure(rules, {})
    used = {skill for skill, _ in story.rules.modules[1].skills_in(story)}
    assert used <= story.rules.skills.keys()
    assert bool(used) == (story.rules.names[0] == "horrorcraft")


@pytest.mark.parametrize("system", ["horrorcraft", "resolve"])
def test_no_name_is_on_a_list_twice(system):
    skills = CATALOGUE.rulebook([system]).skills
    names = [name for usual, others in skills.items() for name in (usual, *others)]
    assert len(names) == len(set(names)) > len(skills)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("firearms", "shooting"),
        ("shooting", "firearms"),
        ("search", "notice"),
        ("engines", "mechanics"),
        ("lore", "occult"),
        ("medicine", "first aid"),
        ("lock_picking", "lock-picking"),
    ],
)
def test_another_name_is_matched_unasked(seat, ours, theirs):
    [pool] = pools(seat, trying(seat, theirs), bo(seat, f"skills.{ours} = 5"))
    assert pool.endswith(", 5 dice")


def test_a_flaw_follows_its_skill_s_other_name(seat):
    file = bo(seat, 'flaws = [{ name = "Dim", tags = ["lore"] }]')
    assert pools(seat, trying(seat, "occult"), file) == ["Occult, 1 die (flaw: Dim)"]


def test_an_author_who_uses_two_names_keeps_two_skills(seat):
    story, file = trying(seat, "notice", "search"), bo(seat, "skills.search = 5")
    assert pools(seat, story, file) == ["Notice, 3 dice", "Search, 5 dice"]
    said = seat.run("play", story, "--character", file, "--match", "search=notice", status=2)
    assert "two different skills" in said


def test_a_match_is_kept_in_the_save_and_xp_raises_the_character_s_own_skill(seat):
    body = """
[monsters.rat]
name = "rat"
health = 1
attack = 0
[scenes.start]
encounter = { monsters = ["rat"], victory.goto = "shop" }
[scenes.shop]
text = "{skill('appraisal')} dice"
choices = [{ label = "Go", check = { skill = "appraisal", target = 1 } }]
"""
    file, save = bo(seat, "skills.antiques = 4\nxp = 4"), seat.folder / "save.toml"
    flags = "--character", file, "--match", "Antiques=Appraisal", "--save", save, "--dice", "6 6 6"
    assert "Bo's Antiques counts as Appraisal" in seat.run("play", seat.adventure(body), *flags)
    answers = ["1", "spend-xp", "raise antiques", "continue", f"character {file}!"]
    said = seat.run("resume", save, answers=answers)
    assert "\n5 dice\n" in said
    assert "Appraisal to" not in said
    assert tomllib.loads(file.read_text())["characters"]["bo"]["skills"] == {"antiques": 5}
    seat.run("replay", save, "--verify")


def test_a_piped_game_is_told_how_to_match_and_is_asked_nothing(seat):
    file = bo(seat, "skills = { antiques = 5 }")
    said = seat.run("play", trying(seat, "appraisal"), "--character", file, answers=["go"])
    assert "never tests Bo's Antiques. If it has another name for one, start with --match" in said
    assert "Bo's Appraisal" in said


def test_a_person_is_asked_about_a_skill_that_is_on_no_list(seat, monkeypatch):
    monkeypatch.setattr("engine.cli.play.at_terminal", lambda: True)
    flags = "--plain", "--character", bo(seat, "skills = { antiques = 5, botany = 4 }")
    said = seat.run("play", trying(seat, "appraisal"), *flags, answers=["antiques", "appraisal"])
    assert "Appraisal, 5 dice" in said
    flags = "--plain", "--character", bo(seat, "skills.botany = 4")
    assert "another name" not in seat.run("play", trying(seat, "bluff"), *flags)


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ("antiques", "a match is written YOURS=THEIRS"),
        ("antique=appraisal", "did you mean 'antiques'?"),
        ("antiques=apraisal", "did you mean 'appraisal'?"),
    ],
)
def test_a_wrong_match_is_refused(seat, wish, message):
    flags = "--character", bo(seat, "skills.antiques = 5"), "--match", wish
    assert message in seat.run("play", trying(seat, "appraisal"), *flags, status=2)


@pytest.mark.parametrize("typed", ["engines", "mechanics", "repair"])
def test_free_play_takes_any_of_a_skill_s_names(seat, typed):
    file = bo(seat, "skills.engines = 6")
    assert "6 dice" in seat.run("freeplay", "--character", file, answers=[f"try {typed} 2"])


def test_check_points_out_a_skill_that_is_rolled_only_by_another_name(seat):
    said = seat.run("check", trying(seat, "shooting", ada="skills.firearms = 4"))
    assert "the skill 'firearms' is never rolled; did you mean 'shooting'?" in said


def test_resolve_says_what_it_calls_a_skill():
    body = '[scenes.start]\nchoices = [{ label = "Go", check = { skill = "bluff", target = 1 } }]'
    assert any("it calls that 'lie'" in fault.message for fault in faults(body, rules="resolve"))
