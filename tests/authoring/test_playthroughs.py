import pytest

from engine import load_adventure, start_game
from engine.adventure.gear import Entry, asks_about
from engine.authoring.starter import starter
from engine.authoring.verdict import check
from engine.rules.catalogue import CATALOGUE
from engine.rules.horrorcraft.skills import every_mention
from engine.session.revising.adapt import carry_over
from engine.session.shelf import bundled
from tests.support import PAIRINGS, adventure, horrorcraft, play_randomly, source

STORY = """
[vars]
oil = 2
[items.key]
name = "Key"
[characters.bea]
name = "Bea"
[characters.cat]
name = "Cat"
playable = false
[scenes.start]
[[scenes.start.choices]]
id = "force"
label = "Force it"
check = { skill = "athletics", target = 3 }
success = { do = ["give('key')"], goto = "out" }
failure.goto = "stuck"
[[scenes.start.choices]]
id = "burn"
label = "Burn oil"
if = "oil > 0"
do = ["oil -= 1"]
[[scenes.start.choices]]
id = "share"
label = "Share it"
do = ["say('{2 // oil}')"]
[scenes.out]
ending = "victory"
[scenes.stuck]
ending = "defeat"
"""


@pytest.fixture
def found(tmp_path):
    """What `check` says: each finding's code, message, and the text from its place onward."""

    def run(body, **keys):
        path, text = tmp_path / "a.toml", source(body, **keys)
        path.write_text(text, "utf-8")
        faults = [finding.fault for finding in check(path).findings]
        lines = text.splitlines()
        return [(f.code, f.message, lines[f.line - 1][f.column - 1 :]) for f in faults]

    return run


@pytest.mark.parametrize(
    "test",
    [
        'route = ["force"]\ndice = [4, 4, 4]\nending = "out"\nexpect = "has(\'key\')"',
        'route = "force"\ndice = "1 1 1"\nending = "stuck"',
        'route = [2, "1"]\ndice = "6, 1, 1"\nending = "out"\nexpect = "oil == 1"',
        'route = ["force"]\ndice = 6\nending = "out"',
        'route = ["burn", "burn"]',
        "route = []\nexpect = \"actor == 'ada'\"",
        "route = []\ncharacter = 'ada'\nexpect = \"actor == 'ada'\"",
        "route = []\ncharacter = 'bea'\nexpect = \"actor == 'bea' and not in_party('ada')\"",
    ],
)
def test_a_sound_test_passes(found, test):
    assert found(f"{STORY}[tests.t]\n{test}") == []


@pytest.mark.parametrize(
    ("test", "why", "place"),
    [
        (
            'route = ["burn", "froce"]',
            "answer 2, 'froce', is refused in scene 'start'; it offers 'force', 'burn' or 'share'",
            '"froce"',
        ),
        (
            'route = ["burn", "burn", "burn"]',
            "answer 3, 'burn', is refused in scene 'start': that choice is not open now; "
            "it offers 'force' or 'share'",
            '"burn"]',
        ),
        (
            'route = ["force", "burn"]\ndice = "6"',
            "answer 2, 'burn', comes after the ending 'out'",
            '"burn"',
        ),
        (
            'route = ["force"]\ndice = "1 1 1"\nending = "out"',
            "it should end as 'out', but it ends as 'stuck'",
            '"out"',
        ),
        (
            'route = ["burn"]\nending = "out"',
            "it should end as 'out', but the route stops in scene 'start'; it offers 'force'",
            '"out"',
        ),
        ('route = ["burn"]\nexpect = "oil == 2"', "`oil == 2` is false", '"oil'),
        ('route = ["burn"]\nexpect = "1 // (oil - 1)"', "`1 // (oil - 1)` divides by zero", '"1'),
        (
            'route = ["burn", "burn", "share"]',
            "answer 3, 'share', stops the game: `2 // oil` divides by zero (",
            '"share"',
        ),
        (
            'route = ["force"]\ndice = "7"',
            "answer 1, 'force', stops the game: a supplied face is 7, but a d6 is rolled",
            '"force"',
        ),
        ('route = []\nending = "start"', "'start' is not an ending; choose 'out', 'stuck'", '"st'),
        (
            'route = []\nending = "fate:daed"',
            "'fate:daed' is not an ending; did you mean 'fate:dead'?",
            '"fate',
        ),
        ('route = [1]\ncharacter = "cat"', "there is no character 'cat' to play", '"cat"'),
        ('route = [1]\ncharacter = ["ada", "bea"]', "too many characters", '["ada"'),
    ],
)
def test_a_failure_says_why_at_the_value_to_blame(found, test, why, place):
    [(code, message, text)] = found(f"{STORY}[tests.t]\n{test}")
    assert code == "test"
    assert message.startswith(f"the test 't' fails: {why}"), message
    assert text.startswith(place)


def test_the_route_can_pick_the_party_and_nothing_is_expected_before_it_has(found):
    test = STORY + "[tests.t]\nroute = {}\nexpect = \"actor == 'bea'\""
    assert found(test.replace("{}", "['bea']"), party="") == []
    [(_, message, _)] = found(test.replace("{}", "[]"), party="")
    assert "nothing to expect yet: the route stops before the first scene" in message
    assert "it offers 'ada' or 'bea'" in message


def test_a_fate_can_be_the_ending(found):
    story = '[scenes.start]\nchoices = [{ label = "Jump", do = ["injure(99, resist=false)"] }, '
    story += '{ label = "Go", goto = "out" }]\n[scenes.out]\nending = "victory"\n'
    test = '[tests.t]\nroute = ["jump"]\nending = "fate:dead"'
    assert found(story + test, rules=["horrorcraft", "blood-loss"]) == []


def test_the_seed_gives_the_rest_of_the_dice(found):
    endings = set()
    for seed in range(8):
        game = start_game(adventure(STORY), seed=seed)
        game.answer("force")
        endings.add(game.ending)
        test = f'[tests.t]\nroute = ["force"]\nseed = {seed}\nending = "{game.ending}"'
        assert found(STORY + test) == []
    assert endings == {"out", "stuck"}


def test_tests_and_claims_in_an_included_file_are_reported_there(tmp_path):
    (tmp_path / "adventure.toml").write_text(source(STORY, about='include = ["tests.toml"]'))
    (tmp_path / "tests.toml").write_text(
        '[tests.t]\nroute = ["froce"]\n[claims.c]\nalways = "oil > 0"\n'
    )
    faults = [finding.fault for finding in check(tmp_path, deep=True).findings]
    assert [(f.code, f.line) for f in faults if f.file.endswith("tests.toml")] == [
        ("test", 2),
        ("claim", 3),
    ]
    assert horrorcraft("check", tmp_path).returncode == 1
    assert horrorcraft("play", tmp_path, "--no-save", answers=["force"]).returncode == 0


def test_naming_a_thing_in_a_claim_does_not_put_it_in_the_story(found):
    story = STORY.replace("oil = 2", "oil = 2\nidle = 0") + (
        '[scenes.attic]\nending = "defeat"\n[items.lamp]\nname = "Lamp"\n'
    )
    claim = "[claims.c]\nat = 'attic'\nalways = \"has('lamp') and idle == 0\""
    assert [code for code, *_ in found(story + claim)] == [
        "var-never-set",
        "unreachable",
        "item-never-given",
    ]


@pytest.mark.parametrize(
    "reader", ['[claims.c]\nalways = "burnt < 3"', '[tests.t]\nroute = [2]\nexpect = "burnt == 1"']
)
def test_a_var_may_be_kept_for_a_claim_or_a_test_alone(found, reader):
    story = STORY.replace("oil = 2", "oil = 2\nburnt = 0").replace('-= 1"', '-= 1", "burnt += 1"')
    assert [code for code, *_ in found(story)] == ["var-never-read"]
    assert found(story + reader) == []


def test_a_var_may_be_kept_for_the_player_to_see(found):
    story = STORY.replace("oil = 2", 'oil = 2\nburnt = { start = 0, name = "Burnt" }')
    assert found(story.replace('-= 1"', '-= 1", "burnt += 1"')) == []


EXTRAS = """
[tests.t]
route = ["froce"]
dice = "6 6 6"
seed = 4
[claims.c]
always = "has('key') and skill('lore') > 9"
"""


def test_they_change_nothing_in_play():
    plain, tested = adventure(STORY), adventure(STORY + EXTRAS)
    story = STORY.replace("2 // oil", "oil")
    for seed in range(5):
        games = [start_game(adventure(text), seed=seed) for text in (story, story + EXTRAS)]
        assert play_randomly(games[0], seed).events == play_randomly(games[1], seed).events
    # These decide what becomes of the gear and the skills of a player's own character.
    assert not asks_about(tested, Entry("items", "key"))
    assert list(every_mention(tested)) == list(every_mention(plain))


def test_editing_them_leaves_a_saved_game_as_it_was():
    versions = [adventure(STORY + x) for x in ("", EXTRAS, EXTRAS.replace("key') and", "key') or"))]
    for old, new in zip(versions, [*versions[1:], versions[0]], strict=True):
        game = start_game(old, seed=1)
        game.answer("burn")
        carried = carry_over(game.history, old, new)
        assert (carried.answers_back, carried.game.news) == (0, [])
        assert carried.game.play.state == game.play.state


def test_new_claims_do_not_hide_that_a_var_was_renamed():
    claims = "".join(f'[claims.c{n}]\nalways = "fuel < {n + 3}"\n' for n in range(20))
    old = adventure(STORY)
    new = adventure(STORY.replace("oil = 2", "oil = 3").replace("oil", "fuel") + claims)
    game = start_game(old, seed=1)
    game.answer("burn")
    assert carry_over(game.history, old, new).game.play.state.vars == {"fuel": 1}


@pytest.mark.parametrize("rules", PAIRINGS, ids="+".join)
def test_the_starters_test_notices_an_edit(tmp_path, rules):
    path, text = tmp_path / "a.toml", starter("T", CATALOGUE.rulebook(rules))
    path.write_text(text.replace("knocks < 2", "knocks < 1"), "utf-8")
    assert [finding.fault.code for finding in check(path).findings] == ["test"]


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_adventure_has_claims_and_a_passing_test_of_a_victory(name):
    loaded = load_adventure(name)
    assert len(loaded.book.claims) >= 2
    assert "victory" in {loaded.scenes[test.ending].ending for test in loaded.book.tests.values()}
    assert check(name).findings == []
