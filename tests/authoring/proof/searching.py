"""Deep checks of tiny adventures. Every error that a test looks at is played again."""

from engine import Game
from engine.session.shelf import load_texts
from engine.story.secrets import denied
from tests.authoring.proof.agreement import replayed
from tests.authoring.sound import checked
from tests.support import source

END = '[scenes.end]\nending = "victory"\n'
PIT = '[scenes.pit]\nchoices = [{ label = "Shout" }]\n'
GHOUL = '[monsters.it]\nname = "It"\nhealth = 3\nattack = 3\n'


def searched(body, **keys):
    return checked(source(body, **keys), deep=True)


def choice(label, *keys):
    return "{ " + ", ".join([f'label = "{label}"', *filter(None, keys)]) + " }"


def out(condition="true"):
    return choice("out", f'if = "{condition}"', 'goto = "end"')


UP, DOWN = choice("up", 'do = "n += 1"'), choice("down", 'do = "n -= 1"')


def room(start, *choices, more=""):
    """One scene with these choices, and a var `n`."""
    return f"[vars]\nn = {start}\n{more}\n[scenes.start]\nchoices = [{', '.join(choices)}]\n{END}"


def counter(start, *choices, more=""):
    return searched(room(start, *choices, more=more))


def assert_certain(story, finding):
    """The finding's route, dice and seed bring a real game to what it reports."""
    fault, end = finding.fault, replayed(story, finding)
    assert end is not None, f"the route is refused: {fault}"
    assert finding.guesses == ()
    if fault.code == "claim":
        assert finding.scene in end.play.state.visits
    elif fault.code == "false-clue":
        assert denied(story, clue := fault.message.split("'")[1], end.play.state.secrets)
        assert clue in end.play.state.clues
    elif isinstance(end, Game):
        assert fault.code in ("trap", "doomed"), f"the game goes on: {fault}"
        assert end.question is not None
        assert f"'{end.play.state.scene}'" in fault.message
    elif fault.code == "trap":
        assert "goes round" in end.message
    else:
        assert (end.code, end.line, end.column) == (fault.code, fault.line, fault.column)


def played(verdict):
    """The findings of a complete search that tell of a way for play to go wrong."""
    assert verdict.shortfall == ""
    found = [f for f in verdict.findings if f.route is not None and f.fault.code != "unreachable"]
    story = load_texts(verdict.texts)
    for finding in found:
        assert_certain(story, finding)
        assert finding.fault.severity == ("warning" if finding.fault.code == "doomed" else "error")
    assert verdict.count("error") == sum(f.fault.severity == "error" for f in found)
    return found


def problems(verdict):
    """Each of those as its code, scene and route."""
    return [(each.fault.code, each.scene, " ".join(each.route)) for each in played(verdict)]


def unreachable(verdict):
    assert verdict.shortfall == ""
    faults = [finding.fault for finding in verdict.findings]
    return [fault.message.split("'")[1] for fault in faults if fault.code == "unreachable"]
