"""What the story's own rules declare, and the measures that any rule system may use."""

from engine.adventure.rulebook import Declarations
from engine.core.state import Member
from engine.script.declarations import Effects, Measure, Moves, Sends, Sets, Situation, when
from engine.script.vocabulary import Vocabulary
from engine.story.contract.body import BodyTrack
from engine.story.contract.events import FoeSlain
from engine.story.play import Play

measures = Vocabulary()


@measures.name(reads=Measure(high="max_body", start="max_body"))
def body(play: Play, member: Member) -> int:
    """What is left of the track that a wound module can take over."""
    return play.request(BodyTrack(member))[0]


@measures.name(reads=Measure(low=1))
def max_body(play: Play, member: Member) -> int:
    return play.request(BodyTrack(member))[1]


@measures.name(reads=Measure())
def foes(play: Play) -> int:
    """The health that the monsters in this fight have left, together."""
    return sum(foe.health for foe in play.fight.foes) if play.fighting else 0


def wounding(where: Situation) -> Effects:
    """With several monsters, some of the damage may be more than its victim had left."""
    if where.encounter is None:
        return []
    kinds = where.encounter.monsters
    is_there = " or ".join(f"monster == {kind!r}" for kind in dict.fromkeys(["", *kinds]))
    damage = Sets("foes", "foes - n") if len(kinds) == 1 else Moves("foes", "foes - n", "foes")
    return [when(f"n > 0 and foes > 0 and ({is_there})", [damage, Sends(FoeSlain)])]


DECLARATIONS = Declarations(words=measures)
