import pytest

from engine import FileFault
from tests.support import game, named, options, story, value

BOB = '[characters.bob]\nname = "Bob"'


def meeting(encounter, dice="", rat="health = 1\nattack = 0", more="", monsters='"rat"', **keys):
    victory = "" if "victory" in encounter else 'victory.goto = "won"'
    endings = "".join(f'[scenes.{name}]\nending = "survival"\n' for name in ("won", "away", "ward"))
    body = f"""
[monsters.rat]
name = "Rat"
{rat}
[scenes.start.encounter]
monsters = [{monsters}]
{victory}
{encounter}
{endings}
{more}"""
    return game(body, dice, **keys)


def phases(events):
    return [event["phase"] for event in named(events, "phase_changed")]


def test_the_outcome_is_told_in_the_aftermath_and_its_goto_follows_continue():
    played = meeting('victory = { text = "Done in {round}.", goto = "won" }', "4 1 1")
    events = played.answer("attack")
    assert (story(events), len(named(events, "cost_counted"))) == (["Done in 1."], 1)
    played.answer("continue")
    assert phases(played.events) == ["exploration", "encounter", "aftermath", "exploration"]
    assert played.ending == "won"


def test_a_target_is_asked_for_only_when_there_are_several():
    played = meeting("", "4 1 1 | 4 1 1", monsters='"rat", "rat"')
    played.answer("attack")
    assert options(played) == ["rat 1", "rat 2"]
    played.answer("rat 2")
    played.answer("attack")
    assert options(played) == ["continue"]


def test_an_encounters_choice_takes_the_action_and_each_round_follows_the_monsters():
    extra = 'choices = [{ label = "Shout", text = "Hey." }]\neach_round.text = "Drip."'
    events = meeting(extra, "1", rat="health = 1\nattack = 1").answer("shout")
    assert [e["event"] for e in events if e["event"] in ("narration", "dice_rolled")] == [
        "narration",
        "dice_rolled",
        "narration",
    ]


@pytest.mark.parametrize(
    "extra",
    [
        'choices = [{ label = "Go", goto = "away" }]',
        'choices = [{ label = "Go" }]\neach_round.goto = "away"',
    ],
)
def test_a_goto_ends_the_fight_by_way_of_the_aftermath(extra):
    played = meeting(extra)
    assert phases(played.answer("go")) == ["aftermath"]
    played.answer("continue")
    assert played.ending == "away"


def test_wound_needs_no_roll_and_can_win_the_fight():
    played = meeting(
        "choices = [{ label = 'Drop', do = \"wound(9, 'rat')\" }]",
        rat="health = 9\nattack = 9\ndefense = 9",
    )
    assert phases(played.answer("drop")) == ["aftermath"]


def test_a_choice_cannot_hide_an_action_of_the_rules():
    assert options(meeting('choices = [{ label = "Attack" }]')) == ["attack", "start.attack"]


def test_a_call_in_a_fight_is_played_out_and_the_fight_goes_on():
    plea = '[scenes.plea]\nchoices = [{ label = "Beg", text = "No.", return = true }]'
    played = meeting('choices = [{ label = "Talk", call = "plea" }]', more=plea)
    played.answer("talk")
    assert story(played.answer("beg")) == ["No."]
    assert (value(played, "round"), value(played, "here")) == (2, "start")


def test_an_item_is_usable_in_a_fight_only_if_it_says_so():
    items = '[items.a]\nname = "A"\nuse.usable = "encounter"\n[items.b]\nname = "B"\nuse.text = "B"'
    played = meeting("", more=items, ada='items = ["a", "b"]')
    assert options(played) == ["attack", "use a"]
    played.answer("use a")
    assert value(played, "round") == 2


@pytest.mark.parametrize(
    ("defeat", "about", "ending"),
    [
        ('defeat.goto = "away"', 'fates.dying = "ward"', "away"),
        ("", 'fates.dying = "ward"', "ward"),
        ("", 'fates.dead = "ward"', "fate:dying"),
        ('defeat.text = "Dark."', 'fates.dying = "ward"', "fate:dying"),
    ],
)
def test_a_collapse_runs_defeat_or_else_the_fates_scene(defeat, about, ending):
    played = meeting(
        f"ambush = true\n{defeat}", "6 | 1 1 1 | 1 1 | 6 6 6", "health = 1\nattack = 1", about=about
    )
    assert played.ending == ending


def test_each_character_acts_and_each_has_to_get_away():
    played = meeting(
        'fled.goto = "away"', "4 1 1 | 1 1 1 | 4 1 1 | 1 1 1", more=BOB, party='["ada", "bob"]'
    )
    played.answer("flee")
    assert played.question["text"].startswith("Bob's turn")
    played.answer("flee")
    played.answer("continue")
    assert played.ending == "away"


def test_a_monster_picks_its_victim_at_random():
    victims = [
        named(
            meeting(
                "ambush = true",
                "1",
                "health = 1\nattack = 1",
                BOB,
                party='["ada", "bob"]',
                seed=seed,
            ).events,
            "dice_rolled",
        )[0]["purpose"]
        for seed in range(100)
    ]
    assert 30 < victims.count("Rat attacks Bob") < 70


@pytest.mark.parametrize(
    ("fled", "ending"), [('fled.goto = "away"', "away"), ("", "fate:stalemate")]
)
def test_a_hundred_rounds_with_no_change_end_the_fight(fled, ending):
    played = meeting(f'choices = [{{ label = "Wait" }}]\n{fled}')
    for _ in range(99):
        played.answer("wait")
    assert value(played, "round") == 100
    played.answer("wait")
    if fled:
        played.answer("continue")
    assert played.ending == ending


BRAWL = '[scenes.brawl.encounter]\nmonsters = "rat"\nvictory.return = true'


@pytest.mark.parametrize(
    ("encounter", "more", "message"),
    [
        ('choices = [{ label = "Z", call = "brawl" }]', BRAWL, "cannot start in the middle"),
        (
            'each_round.call = "hall"',
            f'{BRAWL}\n[scenes.hall]\ngoto = "brawl"',
            "cannot start in the middle",
        ),
        (
            "",
            f'{BRAWL}\n[items.a]\nname = "A"\nuse = {{ call = "brawl", usable = "encounter" }}',
            "cannot start in the middle",
        ),
        ('defeat.do = "revive()"', "", "revives someone but leads nowhere"),
    ],
)
def test_what_would_strand_a_fight_is_refused_before_play(encounter, more, message):
    with pytest.raises(FileFault, match=message):
        meeting(encounter, more=more)


def test_an_item_that_calls_a_fight_waits_for_the_aftermath_to_end():
    more = f'{BRAWL}\n[items.horn]\nname = "Horn"\nuse.call = "brawl"\n[scenes.hall]\nchoices = [{{ label = "Sit" }}]'
    played = meeting('victory.goto = "hall"', "4 1 1", more=more, ada='items = "horn"')
    played.answer("attack")
    assert options(played) == ["continue"]
    played.answer("continue")
    assert phases(played.answer("use horn")) == ["encounter"]
