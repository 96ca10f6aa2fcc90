import json
import re
import runpy
import shlex

import pytest
import tomli

from engine import FileFault, load_adventure, start_game
from engine.authoring.starter import starter
from engine.authoring.verdict import check
from engine.rules.catalogue import CATALOGUE
from engine.session.shelf import load_texts
from tests.support import PAIRINGS, ROOT, horrorcraft, play_randomly, story

DOCS = ROOT / "docs"


def blocks(page, language="toml"):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def endings(text, games=60):
    adventure = load_texts({"a.toml": text})
    return {play_randomly(start_game(adventure, seed=seed), seed).ending for seed in range(games)}


def test_each_step_of_the_tutorial_leaves_a_game_that_can_be_finished():
    steps = blocks("tutorial.md")
    found = [endings("\n".join(steps[:count])) for count in range(1, len(steps) + 1)]
    assert len(found) == 6 and not any(None in each for each in found)
    assert found[0] == {"home"} and {"home", "firewood"} <= found[-1]


def test_the_tutorials_commands_work(tmp_path):
    (tmp_path / "wardrobe.toml").write_text("\n".join(blocks("tutorial.md")), "utf-8")
    commands = "".join(blocks("tutorial.md", "sh")).splitlines()
    assert len(commands) == 4
    for command in commands:
        finished = horrorcraft(*shlex.split(command)[1:], cwd=tmp_path)
        assert (finished.returncode, finished.stderr) == (0, ""), command
        assert "warning:" not in finished.stdout
        if " check " in command:
            assert finished.stdout.startswith(blocks("tutorial.md", "text")[0].rstrip(".\n"))


def test_the_tutorials_slip_gives_the_message_that_it_shows(tmp_path):
    text = "\n".join(blocks("tutorial.md")).replace('goto = "home"', 'goto = "hoem"', 1)
    (tmp_path / "wardrobe.toml").write_text(text, "utf-8")
    finished = horrorcraft("check", "wardrobe.toml", cwd=tmp_path)
    assert finished.stderr == blocks("tutorial.md", "text")[1]


def test_the_toml_examples_parse_and_the_two_ways_to_write_a_scene_agree():
    _, headings, braces, quotes, _ = map(tomli.loads, blocks("files.md"))
    assert headings == braces
    assert quotes["long"].startswith(quotes["both"])


@pytest.fixture
def guide(tmp_path):
    """The examples of the guide's pages, as one file beside the picture that they name."""
    pages = ("adventures", "vars", "text", "choices", "party", "fights", "reactions", "testing")
    (tmp_path / "diagram.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    examples = [block for page in pages for block in blocks(f"{page}.md")]
    (tmp_path / "a.toml").write_text("\n".join(examples), "utf-8")
    return tmp_path / "a.toml"


def test_the_guides_examples_are_one_working_adventure(guide):
    adventure = load_adventure(guide)
    games = [play_randomly(start_game(adventure, seed=seed), seed) for seed in range(60)]
    # Random play seldom waits for the train once it knows the code.
    for seed in range(30):
        game = start_game(adventure, seed=seed, dice=[4] * 5)
        for answer in ("listen", "wait", "wait", "wait"):
            game.answer(answer)
        games.append(play_randomly(game, seed))
    found = {game.ending for game in games}
    assert {"refused", "carried-out"} <= found and None not in found
    assert {name for game in games for name in game.play.state.fired} == {*adventure.book.triggers}
    assert {name for game in games for name in game.play.state.chosen} == {*adventure.choices}


def test_the_guides_test_passes_and_its_claim_is_proved(guide):
    verdict, text = check(guide, deep=True), guide.read_text("utf-8")
    assert (verdict.findings, verdict.shortfall) == ([], "")
    guide.write_text(text.replace('if = "minute >= 20"', 'if = "minute >= 5"'), "utf-8")
    assert {"test", "claim"} <= {finding.fault.code for finding in check(guide, deep=True).findings}


@pytest.mark.parametrize("rules", PAIRINGS, ids="+".join)
def test_the_reference_has_every_event_that_can_be_heard(rules):
    page = (DOCS / "reference.md").read_text("utf-8")
    tables = "".join(re.findall(r"(?s)### Events\n.*?(?=\n#|$)", page))
    assert CATALOGUE.rulebook(rules).events.keys() <= set(re.findall(r"(?m)^\| `(\w+)` \|", tables))


def test_the_reference_is_what_the_model_gives():
    page = runpy.run_path(str(DOCS / "reference.py"))["page"]()
    assert (DOCS / "reference.md").read_text("utf-8") == page, "run python docs/reference.py"


@pytest.mark.parametrize(
    "rules",
    [
        ["horrorcraft"],
        ["resolve"],
        ["fathach"],
        ["resolve", "injury-deck"],
        ["resolve", "blood-loss"],
    ],
    ids=lambda rules: rules[-1],
)
def test_every_example_in_the_reference_runs(rules):
    rulebook = CATALOGUE.rulebook(rules)
    sections = re.split(r"(?m)^## ", (DOCS / "reference.md").read_text("utf-8"))
    wanted = ("every adventure", rulebook.modules[-1].title.lower())
    tables = [part for s in sections if s.lower().startswith(wanted) for part in s.split("### ")]
    ran = 0
    for table in (part for part in tables if part.startswith(("Names and", "Verbs"))):
        for example in re.findall(r"(?m)\| `([^`]+)` \|$", table):
            line = (
                example
                if table.startswith("Verbs")
                else f"say('yes' if {example} == {example} else 'no')"
            )
            trial = f"[triggers.trial]\nif = 'true'\ndo = [{json.dumps(line)}]"
            # This one is allowed only where there is something to stop, which no start has.
            is_reaction = example == "cancel()"
            trial += "\non = 'monster_attack'" * is_reaction
            # This one is allowed only in a monster's move.
            if is_move := "resolve" in rules and example.startswith("attack("):
                stats = "name = 'It', hp = 1, ac = 1, attack = 0, damage = 1"
                trial = f"[monsters]\nit = {{ {stats}, moves = [{{ id = 'a', do = '{line}' }}] }}"
            text = "\n".join([starter("T", rulebook), *blocks("reference.md"), trial])
            if is_reaction and "monster_attack" not in rulebook.events:
                with pytest.raises(FileFault, match="no event 'monster_attack'"):
                    load_texts({"a.toml": text})
            else:
                fired = start_game(load_texts({"a.toml": text}), seed=1).play.state.fired
                assert fired == ([] if is_reaction or is_move else ["trial"])
            ran += 1
    vocabularies = (rulebook.modules[0].words, rulebook.modules[-1].words)
    assert ran == sum(len(w.names) + len(w.functions) + len(w.verbs) for w in vocabularies)


@pytest.mark.parametrize(
    ("route", "ending"),
    [
        ("west hang east south read", "won"),
        ("south grope north west hang east south read", "won"),
        ("south grope grope north west hang east south read", "lost"),
        ("north drop west hang wear east south wander north west hang east south read", "lost"),
    ],
)
def test_cloak_of_darkness(route, ending):
    played = start_game(load_adventure(DOCS / "cloak-of-darkness.toml"))
    for answer in route.split():
        played.answer(answer)
    assert (played.ending, f"You have {ending}." in story(played.events)[-1]) == (ending, True)
