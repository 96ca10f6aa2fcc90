"""Open questions, scenes that turn, consequences, people, passages, and tables without repeats."""

from collections import Counter

import pytest

from engine import resume_game
from engine.session.journals import html, lonelog, markdown, text
from engine.solo.freeplay.board import Consequence, Setback, Tie, board_of
from engine.solo.freeplay.decks import bundled_tables
from engine.solo.oracle import asks_for
from tests.solo.freeplay.table import Player, told
from tests.support import game, named, options, rolls, story


@pytest.mark.parametrize(
    ("question", "table"),
    [
        ("What does she want?", "motives"),
        ("why is it so cold", "motives"),
        ("What does she want, do you think?", "motives"),
        ("And who's at the door?", "someones"),
        ("To whom was it sent?", "someones"),
        ("If he has gone, where is he now?", "whereabouts"),
        ("When did it start?", "times"),
        ("When I open it, what do I find?", "things"),
        ("How many are there?", "measures"),
        ("How did it get in?", "means"),
        ("What is the hall like?", "looks"),
        ("What does Ida know?", "admissions"),
        ("What happens next?", "events"),
        ("Does she know what it wants?", ""),
        ("When I knock, does she answer?", ""),
        ("Is it Ida, who lied?", ""),
        ("Whatever it is, can it swim?", ""),
        ("Howard is dead?", ""),
        ("Locked?", ""),
    ],
)
def test_a_question_is_answered_from_the_table_that_fits_it(question, table):
    assert asks_for(question) == table
    [oracle] = named(Player().types(f"ask likely {question}"), "oracle")
    if table:
        prompt = oracle["answer"].partition(". Think of: ")[0]
        assert prompt[0].lower() + prompt[1:] in bundled_tables()[table]
    else:
        assert oracle["answer"].startswith(("Yes", "No"))


def test_any_question_can_be_asked_as_an_open_one_and_the_menu_asks_no_odds_of_it():
    for lines in (["ask open Que veut-elle ?"], ["ask", "Why?"], ["ask", "Et puis ?", "open"]):
        assert named(Player().types(*lines), "oracle")[0]["likelihood"] == "open"


def test_an_open_question_works_in_a_fight_and_in_a_scripted_adventure():
    fighter = Player()
    fighter.types("fight moths")
    scripted = Player(game=game('[scenes.start]\nchoices = [{ label = "Wait" }]'))
    for player in (fighter, scripted):
        answers = [one["answer"] for one in named(player.types(*["ask Why?"] * 30), "oracle")]
        assert len({answer.partition(". Think of: ")[0] for answer in answers}) == 30


def test_who_may_be_someone_on_the_board_but_not_the_one_asked_about():
    player = Player()
    player.types("person Ida, the maid", "person Gedge")
    events = player.types(*["ask Who is Ida afraid of?"] * 20)
    answers = {one["answer"].partition(".")[0] for one in named(events, "oracle")}
    assert "Gedge" in answers and "Ida" not in answers


def test_no_row_comes_twice_while_others_remain_however_it_is_rolled(tmp_path):
    player, places = Player(), []
    for number in range(50):
        if number == 25:
            player.game.save(tmp_path / "game.toml")
            player = Player(game=resume_game(tmp_path / "game.toml"))
        events = player.types("scene", "roll", "table places")
        places += [named(events, "scene_entered")[0]["text"][1:]]
        places += [named(events, "side_table")[0]["result"][1:]]
    assert sorted(places) == sorted(place[1:] for place in bundled_tables()["places"])
    assert len(named(player.types(*["table places"] * 60), "side_table")) == 60


@pytest.mark.parametrize(("tension", "least", "most"), [(1, 0, 0), (3, 10, 32), (6, 36, 66)])
def test_scenes_turn_more_often_as_the_tension_rises(tension, least, most):
    player, kinds = Player(), Counter()
    for _ in range(120):
        events = player.types(f"tension {tension}", "scene On")
        kind = next((one["kind"] for one in named(events, "scene_turned")), "")
        kinds[kind] += 1
        assert bool(named(events, "twist")) == (kind == "interrupted")
        change = {"": +1, "altered": 0, "interrupted": -1}[kind]
        assert player.board.tension == min(tension + change, 6)
    assert least <= kinds["altered"] + kinds["interrupted"] <= most
    assert tension == 1 or (kinds["altered"] and kinds["interrupted"])


def test_a_failed_try_offers_consequences_and_any_other_line_lets_them_go():
    player = Player()
    player.succeeds()
    assert options(player.game)[0] == "write"
    player.fails()
    *offered, last = options(player.game)
    assert len(set(offered)) == 3 and last == "none"
    player.types("scene", "back")
    assert options(player.game)[:3] == offered
    assert story(player.types("The dog wakes.")) and options(player.game)[0] == "write"


@pytest.mark.parametrize(
    ("kind", "subject", "result"),
    [
        ("wound", "", "Nora Quennell's Toughness"),
        ("fright", "", "Fear: rolled"),
        ("loss", "lantern", "no longer has: Storm lantern"),
        ("delay", "Dawn", "Clock: Dawn 1/4"),
        ("noticed", "the birds are walking", "Tension rises to 2"),
        ("rift", "Ida", "Ida is wary"),
        ("complication", "the fog is indoors", "New thread: The fog is indoors"),
    ],
)
def test_each_consequence_is_dealt_and_does_what_it_says(kind, subject, result):
    player = Player()
    player.types("clock Dawn", "person Ida")
    assert any(player.fails() and f"pay {kind}" in options(player.game) for _ in range(20))
    setback = Setback("nora", [Consequence(kind, subject)])
    player.game.meddle("", lambda state: setattr(state.sheets["freeplay"], "setback", setback))
    assert result in told(player.types(1))
    assert board_of(player.game.play).setback is None


def test_people_have_notes_and_a_disposition():
    player = Player()
    player.types("person Ida Crale, the maid wary", "person ida: has the key", "person maid +1")
    player.types("person ida", "add", "Lies: often.", "person", 2, "loyal", "person ida +1")
    assert player.board.ties == {
        "Ida Crale, the maid": Tie("loyal", ["has the key", "Lies: often."])
    }
    assert "the maid (loyal; has the key; Lies: often)" in told(player.types("sheet"))
    assert "[N:Ida Crale, the maid|wary]" in lonelog.write(player.game.history)
    player.types("person Mr Hyde, who is hostile", "person ida", "close")
    assert (player.board.people, player.board.ties) == (["Mr Hyde, who is hostile"], {})


def test_a_disposition_sways_what_someone_does_in_a_twist():
    def deeds(disposition):
        player = Player()
        player.types(f"person Ida {disposition}")
        return told([e for _ in range(150) for e in player.types("tension 6", "ask Now?")])

    hostile, loyal = deeds("hostile"), deeds("loyal")
    assert "Ida has set a trap" in hostile and "Ida has set a trap" not in loyal


PARAGRAPHS = ["The door gives. It is dark.", "“Ida?” I say.", "try as I might, I see nothing."]


@pytest.mark.parametrize(
    "pasted",
    [
        "\n\n".join(PARAGRAPHS),
        "\r".join(PARAGRAPHS) + "\r",
        "\r\n \r\n\r\n".join(PARAGRAPHS).replace("gives. ", "gives.\r\n"),
        "\n".join(PARAGRAPHS).replace("It is ", "It is\n"),
    ],
)
@pytest.mark.parametrize("before", [[], ["write"], ["fight moths"]])
def test_a_pasted_passage_keeps_its_paragraphs(pasted, before, tmp_path):
    player = Player()
    player.types(*before)
    assert story(player.types(pasted)) == PARAGRAPHS
    player.game.save(tmp_path / "game.toml")
    history = resume_game(tmp_path / "game.toml").history
    for journal in (text, markdown, lonelog):
        assert "\n\n".join(PARAGRAPHS) in journal.write(history)
    assert f"{PARAGRAPHS[1]}</p>" in html.write(history)


def test_elsewhere_a_passage_is_one_line_and_a_blank_line_is_passed_over():
    player = Player()
    assert named(player.types("scene The\n\ncellar"), "scene_entered")[0]["text"] == "The cellar"
    assert named(player.types("note One.\n\nTwo."), "note")[0]["text"] == "One. Two."
    assert not told(player.types("\n")) and not rolls(player.game.events)
