"""The deep check under a rule system that it has never heard of, and that tells it nothing."""

from engine.authoring.deep.verdict import deep_check

from engine.adventure.loader import load
from engine.adventure.rulebook import Rulebook, RuleModule
from engine.adventure.schema.keys import Content, content, key
from engine.adventure.source.files import Sources
from engine.adventure.steps import Scene, Step
from engine.core.bus import Handlers
from engine.core.events import Event, event
from engine.core.state import Member
from engine.script.vocabulary import Vocabulary
from engine.story.contract.requests import MakeCheck
from engine.story.module import STORY
from engine.story.party import take_out
from engine.story.phases.interludes import run_step
from engine.story.play import Play
from tests.support import source

handlers, words = Handlers(), Vocabulary()


@content
class SceneKeys(Content):
    omen: Step | None = key("Runs when the bones say so.", default=None)


@event
class Fumbled(Event):
    member: Member


def one_in_a_million(play):
    return play.throw(1, 1_000_000, "Fate") == [1]


@handlers.resolves(MakeCheck)
def toss(play, request):
    if one_in_a_million(play):
        play.emit(Fumbled(request.member))
    return play.pick(["success", "failure"])


@handlers.hears(Fumbled)
def a_fumble_is_the_end(play, fumbled):
    take_out(play, fumbled.member, "undone")


@words.name
def luck(play: Play) -> int:
    """How lucky the party is."""
    return 0


@words.verb
def cast_bones(play: Play) -> None:
    """May bring the scene's omen."""
    if one_in_a_million(play):
        run_step(play, play.scene.part(SceneKeys).omen)


@words.verb
def doom(play: Play) -> None:
    """Winds the story's own clock."""
    play.state.vars["hour"] += 1


@words.verb
def steal(play: Play, member: Member) -> None:
    """Empties the character's pockets, without telling the story."""
    member.items.clear()


class Bones:
    def modules(self):
        keys, fates = {Scene: SceneKeys}, {"undone": "It is over."}
        return [
            RuleModule(
                name="bones",
                title="Bones",
                role="system",
                handlers=[handlers],
                words=words,
                keys=keys,
                fates=fates,
            )
        ]

    def rulebook(self, names):
        return Rulebook([STORY, *self.modules()])


def searched(body, **keys):
    body += """
    [scenes.pit]
    do = "revive()"
    choices = [{ label = "Shout" }]
    [scenes.end]
    ending = "victory"
    """
    story = load(Sources({"test.toml": source(body, "bones", **keys)}), Bones())
    return deep_check(story.sources, story.rules)


def found(result):
    assert result.shortfall == ""
    return [(finding.fault.code, finding.scene) for finding in result.findings]


def test_a_step_under_its_own_key_is_followed_however_unlikely():
    body = """
    [scenes.start]
    omen.goto = "pit"
    choices = [{ label = "go", do = "cast_bones()", goto = "end" }]
    """
    assert found(searched(body)) == [("trap", "pit")]
    assert found(searched(body.replace('do = "cast_bones()",', ""))) == [("unreachable", "pit")]


def test_harm_is_found_through_its_own_events():
    body = '[scenes.start]\nchoices = [{ label = "go", check = {}, goto = "end" }]'
    assert found(searched(body, about='fates.undone = "pit"')) == [("trap", "pit")]


def test_its_names_go_both_ways():
    body = '[scenes.start]\ngoto = [{ if = "luck < -5", to = "pit" }, "end"]'
    assert found(searched(body)) == [("trap", "pit")]


def test_rules_that_change_the_storys_vars_leave_the_search_incomplete():
    result = searched("""
    [vars]
    hour = 0
    [scenes.start]
    do = "doom()"
    goto = [{ if = "hour", to = "pit" }, "end"]
    """)
    assert "vars by themselves" in result.shortfall
    assert result.findings == []


def test_real_games_catch_what_cannot_be_read_from_the_rules():
    body = """
    [items.key]
    name = "key"
    [scenes.start]
    do = "steal()"
    choices = [{ label = "open", if = "has('key')", goto = "end" }, { label = "jump", goto = "pit" }]
    """
    assert "had not foreseen" in searched(body, ada='items = ["key"]').shortfall
