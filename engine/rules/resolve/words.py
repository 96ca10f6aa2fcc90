"""Resolve's names, functions and verbs."""

from engine.core.text import capital
from engine.kit import Blow, BodyTrack, HealBody, Measure, Member, Play, Vocabulary, may
from engine.rules.resolve import body, monsters, nerve
from engine.rules.resolve.armour import ac_in, worn
from engine.rules.resolve.declarations import flight, mending, stressing, striking
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import ARMOUR, ATTRIBUTES, title
from engine.script.vocabulary import Sequel, Tag
from engine.story.party import bring_round
from engine.story.phases.foes import foe_at_hand
from engine.story.phases.moves import mover

words = Vocabulary()


@words.name(reads="body")
def hp(play: Play, member: Member) -> int:
    """The hit points left."""
    return play.request(BodyTrack(member))[0]


@words.name(reads="max_body")
def max_hp(play: Play, member: Member) -> int:
    """The hit points when unhurt."""
    return play.request(BodyTrack(member))[1]


@words.name(reads=Measure(high="max_resolve", start="max_resolve"))
def resolve(play: Play, member: Member) -> int:
    """The Resolve left."""
    return sheet_of(member).resolve


@words.name(reads="10 + dexterity - max(0, armour - strength)")
def ac(play: Play, member: Member) -> int:
    """10 + Dexterity, less the armour that Strength does not offset."""
    return ac_in(member, worn(play, member))


@words.name(reads=Measure(high=max(ARMOUR.values())))
def armour(play: Play, member: Member) -> int:
    """What the armour worn takes off each hit, from 0 to 6."""
    return ARMOUR[worn(play, member)]


@words.name(reads="2 * body <= max_body")
def bloodied(play: Play, member: Member) -> bool:
    """Whether the character is at half their hit points or fewer."""
    return body.is_bloodied(play, member)


@words.name(reads="total(has_faith) > 0")
def faith(play: Play) -> bool:
    """Whether a vicar in the party, who can act, has yet to call on Faith."""
    return any(sheet_of(member).faith for member in play.state.able)


def _name_attribute(attribute: str) -> None:
    def score(play: Play, member: Member) -> int:
        return sheet_of(member).score(attribute)

    score.__name__, score.__doc__ = attribute, f"The character's {title(attribute)}, from 1 to 6."
    words.name(reads=Measure(1, 6))(score)


for _attribute in ATTRIBUTES:
    _name_attribute(_attribute)


@words.function(reads=Measure(high=1))
def skilled(play: Play, member: Member, skill: Tag) -> bool:
    """Whether the character has picked the skill."""
    return sheet_of(member).knows(skill)


@words.verb(may=[may.Sends(Blow, {"amount": "n"})])
def injure(play: Play, member: Member, n: int, resist: bool = True) -> None:
    """Deals damage. Armour counts, unless resist=false."""
    play.request(Blow(member, n, resist))


@words.verb(may=striking)
def attack(play: Play, member: Member, bonus: int, extra: int = 0) -> None:
    """In a monster's move, its own attack: d20 + `bonus` against AC, for its damage + `extra`."""
    if (foe := mover(play)) and not member.fate:
        monsters.strike(play, foe, member, bonus, extra)


@words.verb(may=stressing, then=flight)
def stress(play: Play, member: Member, n: int) -> Sequel:
    """Costs Resolve. With 1 to 4 left, the character passes a Willpower check or runs away."""
    return nerve.lose_resolve(play, member, n)


@words.verb(may=[may.Sends(HealBody, {"amount": "max(n, 0)"})])
def heal(play: Play, member: Member, n: int) -> None:
    """Restores hit points, up to the maximum."""
    if n > 0:
        play.request(HealBody(member, n))


@words.verb(may=[may.when("fate != 'dead'", [may.Sets("resolve", "resolve + max(n, 0)")])])
def calm(play: Play, member: Member, n: int) -> None:
    """Restores Resolve, up to the maximum. It does not wake someone who has fainted."""
    nerve.restore_resolve(play, member, n)


@words.verb(may=[may.when("fate == 'fainted'", [may.Revives()])])
def rouse(play: Play, member: Member) -> None:
    """Someone who has fainted comes round, with at least 1 Resolve. The dead stay dead."""
    if member.fate == "fainted":
        bring_round(play, member)


@words.verb(may=[])
def stun(play: Play, member: Member) -> None:
    """In a fight, the character loses their next action."""
    if play.fighting and not member.fate:
        member.loses_action = True


@words.verb(may=mending)
def mend(play: Play, n: int) -> None:
    """The monster that is acting or being attacked, or else the first, regains hit points."""
    if (foe := foe_at_hand(play)) and (gain := min(n, foe.full_health - foe.health)) > 0:
        foe.health += gain
        play.remark(f"{capital(foe.name)} regains {gain}, and has {foe.health}.")
