import random
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import FileFault, Refused, load_adventure, resume_game, start_game
from engine.rules.horrorcraft import pools
from engine.session.keeping.keeper import Keeper, SaveInUse
from engine.session.revising.verify import first_difference
from engine.session.saves.changes import difference, patched
from engine.session.saves.reader import parse_save, read_save
from tests.support import doing, game, named, play_randomly, random_answer, rolls

FERRY = load_adventure("night-ferry")
TRIAL = """
[scenes.start]
choices = [{ label = "Try", check = { skill = "a", target = 2 }, goto = "start" }, { label = "End", goto = "end" }]
[scenes.end]
ending = "victory"
"""


def correct_a_rule(monkeypatch):
    monkeypatch.setattr(pools, "UNTRAINED", 4)
    # Pools are cached, and the old ones must not be given again.
    monkeypatch.setattr(pools, "_added_up", pools._added_up.__wrapped__)


def reopened(played, path):
    played.save(path)
    return resume_game(path)


@pytest.mark.slow
@settings(max_examples=12)
@given(
    st.integers(0, 2**62),
    st.lists(st.sampled_from(["on", "save", "undo", "both"]), min_size=25, max_size=40),
)
def test_saving_resuming_undoing_and_redoing_give_the_same_game(tmp_path_factory, seed, detours):
    path = tmp_path_factory.mktemp("saves") / "game.toml"
    straight, winding = start_game(FERRY, seed=seed), start_game(FERRY, seed=seed)
    chance, answers = random.Random(seed), []
    for detour in detours:
        if straight.ending:
            break
        answers.append(random_answer(straight, chance))
        assert winding.answer(answers[-1]) == straight.answer(answers[-1])
        if detour in ("save", "both"):
            winding = reopened(winding, path)
        if detour in ("undo", "both"):
            back = chance.randint(1, min(len(answers), 4))
            for _ in range(back):
                winding.undo()
            for answer in answers[-back:]:
                winding.answer(answer)
    assert winding.events == straight.events
    assert winding.play.state == straight.play.state


def test_undo_goes_from_an_ending_all_the_way_back_after_a_resume(tmp_path):
    played = reopened(play_randomly(start_game(FERRY, seed=3)), tmp_path / "a.toml")
    assert played.ending
    for _ in named(played.events, "answer"):
        played.undo()
    assert played.events == start_game(FERRY, seed=3).events
    with pytest.raises(Refused, match="nothing to undo"):
        played.undo()


def test_ironman_has_no_undo_even_after_a_resume(tmp_path):
    played = start_game(FERRY, ironman=True)
    played.answer(1)
    with pytest.raises(Refused, match="ironman"):
        reopened(played, tmp_path / "a.toml").undo()


def test_typed_dice_are_asked_for_again_saved_in_mid_roll_and_verified(tmp_path):
    played = doing("injure(2)", dice="ask")
    for wrong, reason in (
        ("7 1 1", "cannot show 7"),
        ("1 1", "2 faces"),
        ("0 1 1", "cannot show 0"),
        ("six", "as numbers"),
    ):
        with pytest.raises(Refused, match=reason):
            played.answer(wrong)
    played.answer("4, 1, 1")
    played = reopened(played, tmp_path / "a.toml")
    assert "2d6 (Injury threshold)" in played.question["text"]
    played.answer("12")
    assert rolls(played.events) == ["4 1 1", "1 2"]
    assert first_difference(played.history, played.adventure) == ""


def test_supplied_faces_come_first_and_then_the_seed_takes_over():
    assert rolls(game(TRIAL, "6 5").answer("try")) == [
        "6 5 " + rolls(game(TRIAL).answer("try"))[0][0]
    ]


def test_a_save_is_plain_toml_with_the_seed_the_answers_and_the_state(tmp_path):
    played = game(TRIAL, seed=9)
    played.answer(1)
    played.save(tmp_path / "a.toml")
    saved = tomllib.loads((tmp_path / "a.toml").read_text("utf-8"))
    assert (saved["format"], saved["setup"]["seed"]) == (2, 9)
    assert [turn["answer"] for turn in saved["turn"]] == ["", "try"]
    assert saved["state"]["visits"] == {"start": 2}


def test_a_save_has_one_event_on_a_line(tmp_path):
    played = play_randomly(start_game(FERRY, seed=3))
    played.aside({"event": "note", "text": "Two\nlines, and \x7f", "an odd.key": 1e-07})
    played.save(tmp_path / "a.toml")
    lines = (tmp_path / "a.toml").read_text("utf-8").partition("[state]")[0].splitlines()
    alone = [tomllib.loads(f"x = [{line}]")["x"][0] for line in lines if "{ event = " in line]
    assert alone == played.events


def test_after_a_rule_is_corrected_a_save_shows_what_happened_and_goes_on(tmp_path, monkeypatch):
    played = game(TRIAL)
    played.answer("try")
    played.save(tmp_path / "a.toml")
    correct_a_rule(monkeypatch)
    resumed = resume_game(tmp_path / "a.toml")
    assert resumed.events == played.events
    assert "at the opening" in first_difference(resumed.history, resumed.adventure)
    assert len(named(resumed.answer("try"), "dice_rolled")[0]["faces"]) == 4


def test_a_half_finished_step_that_a_corrected_rule_no_longer_fits_is_asked_again(
    tmp_path, monkeypatch
):
    played = game(TRIAL.replace("target = 2", "against = 1"), dice="ask")
    played.answer("try")
    played.answer("1 1 1")
    played.save(tmp_path / "a.toml")
    correct_a_rule(monkeypatch)
    assert "Roll 4d6" in resume_game(tmp_path / "a.toml").question["text"]


def test_verify_names_the_first_point_of_difference(tmp_path):
    played = game(TRIAL, dice="1 1 1 | 2 2 2")
    for answer in ("try", "try", "end"):
        played.answer(answer)
    played.save(tmp_path / "a.toml")
    text = (
        (tmp_path / "a.toml").read_text("utf-8").replace("[2, 2, 2], purpose", "[6, 6, 6], purpose")
    )
    found = first_difference(parse_save(text, "a.toml"), played.adventure)
    assert found.startswith("at answer 2 ('try')")
    assert "faces = [6, 6, 6], but now it is dice_rolled with faces = [2, 2, 2]" in found


@pytest.fixture
def save(tmp_path):
    played = game(TRIAL)
    played.answer("try")
    played.save(tmp_path / "a.toml")
    return tmp_path / "a.toml"


def test_a_save_cut_short_anywhere_is_refused(save):
    text = save.read_text("utf-8").rstrip()
    for length in [*range(1, len(text), 37), len(text) - 1]:
        with pytest.raises(FileFault, match="cut short"):
            parse_save(text[:length], "a.toml")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", "format = 3", "needs a newer Horrorcraft"),
        ("seed = 1", 'seed = "one"', "setup.seed is the wrong kind"),
        ("[setup]", "[setup", "damaged"),
        ('kind = "choice", ', "", "not a whole 'question' event"),
        ("turns = 2", "turns = 3", "has 2 turns"),
        ("[state]\n", "[state]\nextra = 1\n", "not the state that its turns lead to"),
        ('rules = "horrorcraft', 'rules = "chess', "adventure in this save does not load"),
    ],
)
def test_a_mangled_save_is_refused_with_the_cause(save, old, new, cause):
    assert old in save.read_text("utf-8")
    save.write_text(save.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(FileFault, match=cause):
        resume_game(save)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_has_been_through_a_windows_editor_opens(save, encoding):
    before = resume_game(save).events
    save.write_bytes(save.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert resume_game(save).events == before


def test_another_games_save_is_never_overwritten(save):
    before = save.read_bytes()
    with pytest.raises(FileFault, match="another game"):
        game(TRIAL).save(save)
    assert save.read_bytes() == before


def test_a_save_has_one_keeper_at_a_time(save):
    history = read_save(save)
    with Keeper(save, history) as keeper:
        keeper.claim()
        with pytest.raises(SaveInUse):
            Keeper(save, history).write()
    resume_game(save).save(save)
    assert sorted(path.name for path in save.parent.iterdir()) == ["a.toml", "a.toml.bak"]


def test_awkward_text_survives_a_save(tmp_path):
    played = game(TRIAL.replace("[scenes.end]", "# \x9b ''' \\ \n[scenes.end]"))
    played.aside({"event": "note", "text": '[turn] """ \\ 霧 \U0001f5dd'})
    resumed = reopened(played, tmp_path / "a.toml")
    assert (resumed.events, resumed.history.files) == (played.events, played.history.files)
    assert "\x9b" not in (tmp_path / "a.toml").read_text("utf-8")


def test_a_note_outlives_the_undoing_of_its_turn():
    played = game(TRIAL)
    played.answer("try")
    played.aside({"event": "note", "text": "Mine."})
    played.aside({"event": "side_table", "table": "t", "result": "Rain", "text": "Rain"})
    assert played.undo()[0]["text"] == "Taken back: Try (and the 1 side roll made since)"
    assert [note["text"] for note in named(played.events, "note")] == ["Mine."]


_KEYS = st.sampled_from("abc")
_TABLES = st.dictionaries(
    _KEYS,
    st.recursive(
        st.integers(0, 2) | st.booleans(), lambda inner: st.dictionaries(_KEYS, inner), max_leaves=6
    ),
)


@settings(max_examples=300)
@given(_TABLES, _TABLES)
def test_patching_with_a_difference_gives_the_new_state(old, new):
    assert patched(old, *difference(old, new)) == new


def test_a_patch_keeps_the_order_of_what_is_carried():
    old, new = {"items": {"a": 1, "b": 1}}, {"items": {"b": 1, "a": 1}}
    assert list(patched(old, *difference(old, new))["items"]) == ["b", "a"]


def test_a_subscriber_gets_each_event_and_cannot_change_the_history():
    played, heard = game(TRIAL), []
    played.subscribe(heard.append)
    assert played.answer("end") == heard
    heard[-1]["ending"] = "changed"
    assert played.events[-1]["ending"] == "end"
