"""Files that are small enough, but would cost too much to read."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import FileFault, load_adventure
from engine.adventure.source.toml import parse_toml
from engine.core import limits
from engine.core.graphs import circles
from engine.core.text import composed
from tests.support import adventure, faults, source

START = '[scenes.start]\nending = "victory"\n'


def messages(body, **keys):
    return [fault.message for fault in faults(body, **keys)]


@pytest.mark.parametrize("entry", ["1,", "{},", "[],", '"a",'])
def test_too_many_marks_are_refused_unparsed(entry, monkeypatch):
    monkeypatch.setattr(limits, "MARKS", 2_000)
    with pytest.raises(FileFault, match="keys, tables and list entries"):
        parse_toml(f"a = [{entry * 3_000}", "a.toml")


def test_a_repeated_header_counts_for_less_than_a_new_one(monkeypatch):
    monkeypatch.setattr(limits, "MARKS", 5_000)
    assert len(parse_toml("[[turn.events]]\n" * 1_000, "a.toml")["turn"]["events"]) == 1_000
    with pytest.raises(FileFault, match="keys, tables and list entries"):
        parse_toml("".join(f'[[turn."{n}"]]\n' for n in range(1_000)), "a.toml")


def test_marks_in_prose_and_comments_do_not_count(monkeypatch):
    monkeypatch.setattr(limits, "MARKS", 100)
    prose = "Stop. Look, [listen] = {a}. " * 200
    text = f"a = \"{prose}\"\nb = '''\n{prose}'''\n# {prose}"
    assert parse_toml(text, "a.toml") == {"a": prose, "b": prose}


@pytest.mark.parametrize("part", [".a", ' . "a.b"', ".'a'"])
def test_a_key_with_too_many_dots_is_refused_at_its_line(part):
    with pytest.raises(FileFault, match=r"a\.toml:2:1: this key is nested past the limit of 50"):
        parse_toml(f"# {'x' * 6_000}\na{part * 900} = 1", "a.toml")


@pytest.mark.parametrize(
    "text",
    [
        f'"{"*a* " * 600}"',
        f'"{"{1}" * 900}"',
        "[" + '"a",' * 900 + "]",
        f'"{{min({"1, " * 600}1)}}"',
    ],
)
def test_every_kind_of_part_counts(text, monkeypatch):
    monkeypatch.setattr(limits, "PARTS", 500)
    assert messages(f"{START}text = {text}") == ["the adventure is over the limit of 500 parts"]


def test_choices_triggers_and_ids_have_limits():
    choices = '{ label = "Go" },' * (limits.CHOICES + 1)
    assert messages(f"[scenes.start]\nchoices = [{choices}]") == [
        "a scene is limited to 1,000 choices"
    ]
    triggers = "".join(f'[triggers.t{n}]\nif = "true"\n' for n in range(limits.TRIGGERS + 1))
    assert messages(START + triggers) == ["an adventure is limited to 500 triggers"]
    assert messages(f"{START}[clues.{'a' * 1_001}]") == ["an id is limited to 1,000 characters"]


def test_reading_stops_after_enough_faults_and_each_has_its_line():
    found = faults(START + "".join(f"k{n} = 1\n" for n in range(2_000)))
    assert [fault.line - found[0].line for fault in found] == list(range(limits.REPORTED_FAULTS))


def test_a_message_does_not_quote_a_vast_key_whole():
    [message] = messages(f"{START}{'k' * 50_000} = 1")
    assert len(message) < 1_100
    assert message.endswith("in [scenes.start]")


def test_a_slip_among_many_like_ids_still_gets_its_suggestion():
    scenes = "".join(f'[scenes.room{n}]\ngoto = "start"\n' for n in range(1_000))
    assert messages(f'[scenes.start]\ngoto = "rom731"\n{scenes}') == [
        "there is no scene 'rom731'; did you mean 'room731'?"
    ]


def test_a_recursive_call_is_found_at_the_end_of_a_long_chain():
    chain = "".join(f'[scenes.s{n}]\ngoto = "s{n + 1}"\n' for n in range(1_500))
    body = f'{START}call = "s0"\n{chain}[scenes.s1500]\n'
    assert adventure(body + "return = true").scenes["start"].call == "s0"
    assert {fault.code for fault in faults(body + 'call = "start"\nreturn = true')} == {"recursion"}


@given(st.fixed_dictionaries({name: st.sets(st.sampled_from("abcdef")) for name in "abcdef"}))
def test_two_places_share_a_circle_just_when_each_leads_to_the_other(exits):
    reach = {name: {name} for name in exits}
    for _ in exits:
        reach = {name: seen.union(*map(exits.get, seen)) for name, seen in reach.items()}
    circle = circles(exits, exits.get)
    for a in exits:
        for b in exits:
            assert (circle[a] == circle[b]) == (a in reach[b] and b in reach[a])


def test_a_heap_of_accents_is_sorted_in_pieces_and_real_text_whole():
    heap = "a" + "\u0301\u0316" * 1_000
    assert composed(heap) != unicodedata.normalize("NFC", heap)
    prose = unicodedata.normalize("NFD", "Tiếng Việt, 한국어, हिन्दी — " * 50)
    assert composed(prose) == unicodedata.normalize("NFC", prose)


def test_a_folders_main_file_cannot_be_a_link_to_outside(tmp_path):
    (tmp_path / "private.toml").write_text(source(START))
    (tmp_path / "gift").mkdir()
    try:
        (tmp_path / "gift" / "adventure.toml").symlink_to(tmp_path / "private.toml")
    except OSError:
        pytest.skip("links cannot be made here")
    with pytest.raises(FileFault, match="outside the adventure's folder"):
        load_adventure(tmp_path / "gift")
