import re

import pytest

from engine.core.faults import Refused
from engine.session.shelf import find_adventure
from tests.authoring.editor.desks import HOUSE, MAIN, SCENES, name_at, opened, renamed
from tests.authoring.editor.renames import every_name, vet_rename

pytestmark = pytest.mark.slow

# What is left of each name afterwards, which is only prose, a key, or another kind of name.
LEFT = {
    "hall": ["The hall", "The hall", "words hall"],
    "key": ["hall, key", "Brass key", "a key", "{'key"],
    "hour": ["and hour", "key, {{hour"],
    "host": [],
    "vicar": [],
    "grim": [],
    "größe": [],
    "late": ["hours{' late"],
    "ada": [],
    "scar": ["A scar"],
    "rat": [],
    "ache": [],
    "noises": [],
    "knock": [],
    "tea": [],
    "leap": [],
}


@pytest.fixture(scope="module")
def index():
    return opened(HOUSE / MAIN)[0]


def test_every_kind_of_name_is_known(index):
    assert {name[0] for name in every_name(index)} == {
        *("vars", "derived", "secrets", "characters", "cards", "decks", "items", "marks", "clues"),
        *("tables", "monsters", "triggers", "tests", "claims", "scenes", "pools", "choices"),
    }


def test_any_name_can_be_renamed_and_the_story_plays_the_same(index):
    for name in every_name(index):
        vet_rename(index, name, "zoë", games=1, answers=6)


@pytest.mark.parametrize("word", LEFT)
def test_every_mention_is_renamed_and_nothing_else(index, word):
    [name] = [name for name in every_name(index) if name[-1] == word]
    text = "\n".join(renamed(index, name, "other").values())
    assert len(re.findall(rf"\b{word}\b", text)) == len(LEFT[word])
    assert all(prose in text for prose in LEFT[word])


@pytest.mark.parametrize("adventure", ["night-ferry", "fourth-corner"])
def test_a_bundled_adventure_plays_the_same(adventure):
    index, _ = opened(find_adventure(adventure))
    busiest = max(
        (x for x in every_name(index) if x[0] == "items"), key=lambda x: len(index.references(x))
    )
    vet_rename(index, busiest, "other", games=1, answers=20)


def test_a_choice_that_is_named_after_its_label_is_given_an_id(index):
    texts = renamed(index, ("choices", "hall", "go-down"), "descend")
    assert 'id = "descend"\nlabel = "Go down"' in texts[SCENES]
    assert '"descend", "knock"' in texts[MAIN] and "'hall.descend'" in texts[MAIN]


@pytest.mark.parametrize(
    ("marked", "word", "why"),
    [
        ("[scenes.h¦all]", "two words", "cannot be an id"),
        ("[scenes.h¦all]", 'a"]', "cannot be an id"),
        ("[scenes.h¦all]", "", "cannot be an id"),
        ("[scenes.h¦all]", "out", "already has"),
        ("sm¦ell = ", "a-b", "will not do"),
        ("sm¦ell = ", "not", "reserved"),
        ("sm¦ell = ", "late", "derived name 'late' already"),
        ("sm¦ell = ", "madness", "already has"),
        ("'a¦da'", "all", "whole party"),
        ('"le¦ave"', "knock", "already has"),
        ('"lo¦ok"', "2", "would"),
        ("'gr¦im'", "calm", "already has"),
        ("gi¦ve(", "hand", "belongs to the rules"),
        ("sea¦rch", "seek", "skill or a tag"),
        ("has a k¦ey", "x", "no name here"),
    ],
)
def test_a_bad_name_is_refused(marked, word, why):
    index, file = opened(HOUSE / SCENES)
    with pytest.raises(Refused, match=why):
        renamed(index, name_at(index, file, marked), word)


@pytest.mark.parametrize(
    ("changes", "name", "why"),
    [
        (('smell = ""', 'smell = "'), ("items", "key"), "Mend this first"),
        (('"{smell}"', '"{smell smell"'), ("vars", "smell"), "Mend this first"),
        (('"fight" }', '"nowhere" }'), ("choices", "hall", "look"), "its test stops"),
        (
            ('smell = ""', 'smell = "key"', "mark('scar')", "give(smell)"),
            ("items", "key"),
            "by hand",
        ),
        (
            ("mark('scar')", "smell = 'out'", "not late", "here == smell"),
            ("scenes", "out"),
            "by hand",
        ),
        (
            ("mark('scar')", "smell = host", "not late", "smell == 'vicar'"),
            ("secrets", "host", "values", "vicar"),
            "by hand",
        ),
        (
            ('smell = ""', 'smell = ""\n[derived]\nwho = "host"', "not late", "who == 'vicar'"),
            ("secrets", "host", "values", "vicar"),
            "by hand",
        ),
        (
            ('smell = ""', 'smell = "hall.look"', "not late", "chosen(smell)"),
            ("choices", "hall", "look"),
            "by hand",
        ),
        (
            ('smell = ""', 'smell = "hall.look"', "not late", "chosen(smell)"),
            ("scenes", "hall"),
            "by hand",
        ),
        (("not late", "not marked('other')"), ("marks", "scar"), "what another one means"),
    ],
)
def test_it_is_refused_where_a_mention_could_be_missed_or_caught(changes, name, why):
    with pytest.raises(Refused, match=why):
        renamed(opened(HOUSE / SCENES, *changes)[0], name, "other")


def test_braces_that_are_shown_as_they_stand_are_left():
    index, _ = opened(HOUSE / MAIN, "Torn.", "{hour} and {two words}")
    assert "{hour} and {two" in renamed(index, ("vars", "hour"), "other")[MAIN]


def test_a_fault_elsewhere_does_not_stop_it():
    index, _ = opened(HOUSE / SCENES, '"fight" }', '"nowhere" }')
    assert "knows('other')" in renamed(index, ("clues", "boots"), "other")[SCENES]


def test_a_file_that_two_adventures_share_is_not_changed(house):
    (house / "sequel.toml").write_text((house / MAIN).read_text("utf-8"), "utf-8")
    with pytest.raises(Refused, match=r"also part of .*sequel\.toml"):
        renamed(opened(house / MAIN)[0], ("scenes", "hall"), "other")


def test_the_librarys_names_are_found_but_not_renamed():
    index, file = opened(
        HOUSE / MAIN, "include =", "library = true\ninclude =", '["tea"]', '["revolver"]'
    )
    assert index.definition(("items", "revolver")).file.path.name == "library.toml"
    with pytest.raises(Refused, match="belongs to the rules"):
        name_at(index, file, "rev¦olver")
    with pytest.raises(Refused, match="already has"):
        renamed(index, ("items", "key"), "revolver")
