"""A mystery as its player meets it: the evidence, hints, the truth, and what is kept from them."""

import json

import pytest

from engine import FileFault, resume_game, start_game
from engine.controller.commands import COMMANDS
from engine.controller.controller import Controller
from engine.controller.dealing import new_seed
from engine.controller.debugger import Debugger
from engine.controller.dialog import Conversation
from engine.controller.in_person import play_in_person
from engine.session.endings import endings_path, read_endings
from engine.session.folder_store import FolderStore
from engine.session.profile.settings import Settings
from engine.session.revising.adapt import carry_over
from engine.session.revising.verify import first_difference
from engine.story.secrets import deal
from tests.story.test_secrets import CASE, HOST, MYSTERY, WAIT
from tests.support import adventure, controlling, horrorcraft, json_events, named, source, story

RICHER = f"""{MYSTERY}
[clues.gull]
name = "A gull"
description = "It is only a gull."
[clues.diary]
name = "A diary"
description = [{{ text = "Worms.", tags = ["worms"], milder = "Pages." }}, "The end."]
rules_out.host = "miller"
[clues.apron]
name = "Her apron"
[[scenes.start.choices]]
id = "pry"
label = "Pry"
do = ["discover('gull')"]
goto = [{{ if = "host != 'nurse'", to = "study" }}, {{ to = "ward" }}]
[scenes.study]
do = [{{ if = "host == 'vicar'", do = ["discover('diary')"] }}]
goto = "start"
[scenes.ward]
do = ["discover('apron')"]
goto = "start"
"""


def after(*answers, body=RICHER, **case):
    game = start_game(adventure(body), seed=1, secrets=CASE | case)
    for answer in answers:
        game.answer(answer)
    return game


def told(game, command):
    return {x["title"]: x["rows"] for x in named(controlling(game).respond(command), "info")}


def test_clues_are_grouped_under_their_questions_and_do_not_say_what_they_rule_out():
    assert told(after(), "clues")["What ends it?"] == [["", "No evidence yet."]]
    assert told(after("look", "ask", "pry"), "clues") == {
        "Who let it in?": [["A wet hem", "River mud."], ["An alibi", ""]],
        "A diary": [],
        "What ends it?": [["An alibi", "See above."]],
        "What else you know": [["A gull", "It is only a gull."]],
    }


def test_a_hint_says_what_the_known_clues_rule_out():
    assert told(after("look"), "hint") == {
        "Who let it in?": [
            ["Tom Garth", "Ruled out by “A wet hem”."],
            ["", "2 of the 3 answers are left."],
        ],
        "What ends it?": [["", "Nothing that you know rules out any answer."]],
    }


def test_the_truth_is_refused_until_the_ending_and_has_only_this_cases_clues():
    assert named(controlling(after("look")).respond("truth"), "refused")
    shown = told(after("look", "accuse", host="nurse"), "truth")
    assert shown["The truth"] == [["Who let it in?", "Sister Agnes"], ["What ends it?", "Salt"]]
    assert [row[0] for row in shown["The clues that you missed"]] == [
        "A hymn",
        "A gull",
        "Her apron",
    ]
    assert shown["What rules out the other answers"] == [
        ["Mr Lowe", "You missed “A hymn”."],
        ["Tom Garth", "You found “A wet hem”."],
    ]
    shown = told(after("accuse"), "truth")
    assert [row[0] for row in shown["The clues that you missed"]] == [
        "A wet hem",
        "An alibi",
        "A gull",
    ]


def test_a_clue_that_is_picked_by_the_case_is_missed_only_in_that_case():
    picked = "discover('apron' if host == 'nurse' else 'diary' if cure == 'fire' else 'gull')"
    body = RICHER.replace("discover('gull')", picked).replace("discover('apron')", "say('Oh.')")
    for host, clue in (("nurse", "Her apron"), ("miller", "A gull")):
        missed = told(after("accuse", body=body, host=host), "truth")["The clues that you missed"]
        assert {row[0] for row in missed} - {"A wet hem", "A hymn"} == {clue}


def test_a_veil_holds_over_a_missed_clue():
    controller = Controller(after("accuse"), FolderStore(), COMMANDS, Settings(veil=["worms"]))
    assert story(controller.respond("truth")) == ["Pages.", "The end."]


def test_without_secrets_the_words_are_free_for_options():
    body = '[scenes.start]\nchoices = [{ id = "tell", label = "Tell the truth", text = "Told." }]'
    controller = controlling(start_game(adventure(body)))
    controller.by_words = True
    assert story(controller.respond("truth")) == ["Told."]
    assert "hint" not in controller.respond("help")[0]["text"].split()


def test_the_menu_after_an_ending_offers_the_truth_and_then_another_case():
    controller = controlling(after("accuse"))
    controller.game.history.setup.secrets.pop("cure")
    talk = Conversation(play_in_person(controller, []))
    talk.respond()
    assert talk.asking.asked.options[0].id == "truth"
    assert "Who let it in? Mr Lowe" in "".join(x["text"] for x in talk.respond("1"))
    for cure in ("fire", "salt", "fire", "salt", "fire"):
        talk.respond("again")
        talk.respond("1")
        assert controller.game.play.state.secrets == {"host": "vicar", "cure": cure}
        talk.respond("accuse")


@pytest.mark.parametrize("typed", ["clues", "/clues", "Clues"])
def test_asking_for_clues_after_an_ending_does_not_tell_the_truth(typed):
    talk = Conversation(play_in_person(controlling(after("look", "accuse")), []))
    talk.respond()
    assert {x["topic"] for x in named(talk.respond(typed), "info")} == {"clues"}


@pytest.mark.slow
def test_each_case_is_played_before_any_is_played_again(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(MYSTERY))
    games = [horrorcraft("play", path, "--json", answers=["accuse"]) for _ in range(6)]
    seeds = [named(json_events(each), "game_started")[0]["seed"] for each in games]
    assert len({tuple(deal(adventure(MYSTERY), seed).values()) for seed in seeds}) == 6
    again = horrorcraft("play", path, "--json", "--seed", seeds[0], answers=["accuse"])
    assert named(json_events(again), "game_started")[0]["seed"] == seeds[0]


def test_a_list_of_endings_with_no_cases_or_a_broken_one_stops_no_game(home):
    mystery, store = adventure(MYSTERY, about='id = "m"'), FolderStore()
    home.mkdir()
    endings_path().write_text('format = 2\n[found."id:m".won]\ntitle = "W"\nkind = "victory"')
    for cure in ("salt", "fire"):
        game = start_game(mystery, secrets={"host": "nurse", "cure": cure})
        game.answer("accuse")
        store.keep_ending(game)
    assert read_endings()["id:m"].keys() == {"won", "lost"}
    assert {deal(mystery, new_seed(store, mystery))["host"] for _ in range(60)} == {
        "vicar",
        "miller",
    }
    endings_path().write_text("found = 3")
    assert len({deal(mystery, new_seed(store, mystery))["host"] for _ in range(60)}) == 3


@pytest.mark.slow
def test_two_cases_with_the_same_evidence_look_the_same_in_every_way(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(MYSTERY))
    lines = ["look", "/look", "why", "recap", "map", "sheet", "clues", "hint", "truth", "endings"]
    seen = []
    for case in (["host=vicar", "cure=salt"], ["host=nurse", "cure=fire"]):
        save = tmp_path / "save.toml"
        flags = ["--seed", 1, "--secret", case[0], "--secret", case[1], "--overwrite"]
        runs = [horrorcraft("play", path, "--json", "--save", save, *flags, answers=lines)]
        runs.append(horrorcraft("resume", save, "--json", "--no-save"))
        runs += [horrorcraft("replay", save, "--format", x) for x in ("json", "html", "lonelog")]
        assert not any(each.returncode for each in runs)
        seen.append([each.stdout for each in runs])
    assert seen[0] == seen[1] and "A wet hem" in seen[0][0]
    assert not any(word in "".join(seen[0]) for word in ("vicar", "nurse", "Lowe", "Agnes"))


@pytest.mark.parametrize("line", ["discover(host)", "mood = host", "n = roll(host)"])
def test_a_fault_does_not_spell_the_secret(line):
    body = f"""{HOST}[vars]\nn = 0\nmood = {{ start = "calm", values = ["calm", "vicars"] }}
    [scenes.start]\nchoices = [{{ id = "go", label = "Go", do = [{json.dumps(line)}] }}]"""
    game = start_game(adventure(body), secrets={"host": "nurse"})
    with pytest.raises(FileFault) as caught:
        game.answer("go")
    assert "(a secret)" in str(caught.value) and "nurse" not in str(caught.value)


def test_verifying_a_tampered_save_does_not_spell_it():
    game = after("look")
    game.history.setup.secrets["host"] = "nurse"
    difference = first_difference(game.history, game.adventure)
    assert "secrets.host" in difference and "vicar" not in difference and "nurse" not in difference


def test_a_save_with_another_adventures_secrets_is_damaged(tmp_path):
    after().save(path := tmp_path / "save.toml")
    game = resume_game(path)
    game.turns[0].state["secrets"]["host"], game.turns[0].encoded = "nobody", None
    game.save(path, overwrite=True)
    with pytest.raises(FileFault, match="secrets are not the adventure's"):
        resume_game(path)


def carried(edited, **case):
    game = after("look", body=MYSTERY, **case)
    game = carry_over(game.history, game.adventure, adventure(edited)).game
    return game, [row for news in game.news for row in news["rows"]]


def test_an_edit_keeps_the_case_through_renames():
    game, news = carried(MYSTERY.replace("vicar", "priest").replace("host", "who"))
    assert (game.play.state.secrets, news) == ({"who": "priest", "cure": "salt"}, [])
    assert game.history.setup.secrets == game.play.state.secrets


def test_a_lost_value_is_dealt_again_to_fit_the_clues_and_the_notice_is_the_same_either_way():
    edited = MYSTERY.replace("vicar", "smith").replace("Mr Lowe", "Old Wray")
    (game, news), (other, same) = carried(edited), carried(edited, host="nurse")
    assert news == same and "may be dealt again" in news[0][1]
    assert other.play.state.secrets["host"] == "nurse"
    dealt = dict(game.play.state.secrets)
    game.undo()
    assert game.play.state.secrets == dealt and dealt["host"] != "miller"


def test_secrets_can_be_added_to_a_game_in_play_and_taken_away():
    plain, mystery = adventure(WAIT), adventure(HOST + WAIT)
    game = carry_over(start_game(plain, seed=4).history, plain, mystery).game
    assert game.play.state.secrets == deal(mystery, 4)
    assert carry_over(game.history, mystery, plain).game.play.state.secrets == {}


def test_the_debugger_shows_and_sets_a_secret():
    game = after()
    debugger = Debugger(game, FolderStore(), lambda: game.adventure, None)
    assert ["host", "'vicar'"] in debugger.respond("/show")[0]["rows"]
    assert "did you mean 'nurse'" in debugger.respond("/set host nurs")[0]["text"]
    debugger.respond("/set host nurse")
    debugger.respond("accuse")
    assert game.ending == "lost"
