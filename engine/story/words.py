"""The names, functions and verbs that every adventure has."""

from engine.core.dice.notation import Dice
from engine.core.events import Narration
from engine.core.state import Member
from engine.script.declarations import Cancels, Gives, Joins, Leaves, Measure, Revives, Takes
from engine.script.vocabulary import (
    BUILT_IN,
    CharacterId,
    ChoiceId,
    ClueId,
    ItemId,
    MonsterId,
    Prose,
    SceneId,
    SecretId,
    TableId,
    Vocabulary,
)
from engine.story import party
from engine.story.contract.declarations import discovering, driving_off, gaining_advantage, wounding
from engine.story.contract.events import AdvantageGained, FoeLeft, MoveStopped
from engine.story.inventory import give_item, take_item
from engine.story.phases.foes import foe_at_hand, wound_foe
from engine.story.play import Play
from engine.story.secrets import still_possible
from engine.story.steps.text import tell_clue
from engine.story.tables import RollOnTable

words = Vocabulary()


@words.name(reads=BUILT_IN)
def name(play: Play, member: Member) -> str:
    """The acting character's name."""
    return member.name


@words.name(reads=BUILT_IN)
def actor(play: Play, member: Member) -> str:
    """The acting character's id."""
    return member.id


@words.name(reads=BUILT_IN)
def here(play: Play) -> str:
    """The current scene's id."""
    return play.state.scene


@words.name(reads=Measure())
def round_(play: Play) -> int:
    """The round of the current fight, or 0 outside one."""
    return play.state.fight.round if play.state.fight else 0


@words.function(reads="count(item) > 0")
def has(play: Play, item: ItemId) -> bool:
    """Whether anyone in the party carries the item."""
    return play.state.count(item) > 0


@words.function(reads=BUILT_IN)
def count(play: Play, item: ItemId) -> int:
    """How many of the item the party carries."""
    return play.state.count(item)


@words.function(reads=Measure(high=1))
def knows(play: Play, clue: ClueId) -> bool:
    """Whether the clue has been discovered."""
    return clue in play.state.clues


@words.function(reads=BUILT_IN)
def possible(play: Play, secret: SecretId) -> int:
    """How many of the secret's values no known clue rules out."""
    return len(still_possible(play.adventure, play.state.clues, secret))


@words.function(reads=Measure())
def visited(play: Play, scene: SceneId) -> int:
    """How many times the scene has been entered, this time included."""
    return play.state.visits.get(scene, 0)


@words.function(reads=Measure(high=1))
def chosen(play: Play, choice: ChoiceId) -> bool:
    """Whether the choice, written as 'scene.choice', has ever been picked. In its own check
    only earlier picks count, so the check can tell a retry from a first try."""
    return choice in play.state.chosen


@words.function(reads=BUILT_IN)
def in_party(play: Play, who: CharacterId) -> bool:
    """Whether the character is in the party."""
    return who in play.state.party


@words.function(reads=BUILT_IN)
def able(play: Play, who: CharacterId) -> bool:
    """Whether the character is in the party and can act."""
    return who in play.state.party and not play.state.cast[who].fate


@words.function(reads=BUILT_IN, rolls=True)
def roll(play: Play, dice: Dice) -> int:
    """Rolls dice such as '2d6+1' and gives the total."""
    return play.roll_showing(dice, "Roll")[0]


@words.function(reads=BUILT_IN, rolls=True)
def random(play: Play, low: int, high: int) -> int:
    """Picks a whole number from one to the other, unseen by the player."""
    return play.pick(range(min(low, high), max(low, high) + 1))


@words.function(reads=BUILT_IN, rolls=True)
def table(play: Play, id: TableId) -> str:
    """Picks a row of one of the adventure's tables and gives its text."""
    return play.request(RollOnTable(id))


@words.verb(may=[Gives("item", "n")])
def give(play: Play, member: Member, item: ItemId, n: int = 1) -> None:
    """The character gains the item."""
    give_item(play, member, item, n)


@words.verb(may=[Takes("item", "n")])
def lose(play: Play, member: Member, item: ItemId, n: int = 1) -> None:
    """The party loses the item: the acting character's first, then anyone's."""
    take_item(play, member, item, n)


@words.verb(may=discovering)
def discover(play: Play, clue: ClueId) -> None:
    """The player learns the clue, and is told so the first time."""
    if clue not in play.state.clues:
        play.state.clues.append(clue)
        tell_clue(play, clue)


@words.verb(may=[])
def say(play: Play, text: Prose) -> None:
    """Shows a paragraph at this point in `do`."""
    if paragraph := text.render(play):
        play.emit(Narration(paragraph, text.spans(play)))


@words.verb(may=wounding)
def wound(play: Play, n: int, monster: MonsterId = "") -> None:
    """Deals damage, with no defence, to a living monster of that kind, or of any if none is
    named. It prefers the one being attacked, and does nothing outside a fight."""
    if foe := foe_at_hand(play, monster):
        wound_foe(play, foe, n)


@words.function(reads=BUILT_IN)
def health(play: Play, monster: MonsterId) -> int:
    """The health of the first monster of that kind that is still in the fight, or 0."""
    foes = play.fight.standing if play.fighting else ()
    return next((foe.health for foe in foes if foe.kind == monster), 0)


@words.verb(may=driving_off)
def drive_off(play: Play, monster: MonsterId) -> None:
    """A monster of that kind leaves the fight. If it was the last, the fight is won."""
    if foe := foe_at_hand(play, monster):
        foe.health = 0
        play.emit(FoeLeft(foe.id, foe.name))


@words.verb(may=gaining_advantage)
def advantage(play: Play, member: Member, n: int) -> None:
    """Adds `n` dice, or points, to the character's next check or attack in this fight."""
    if play.fighting and n:
        play.fight.advantage[member.id] = total = play.advantage(member) + n
        play.emit(AdvantageGained(member.id, total))


@words.verb(may=[Cancels()])
def cancel(play: Play) -> None:
    """In a reaction, stops the fear attack or the monster's attack that set it off. In a
    counter, stops the move."""
    if play.reacting:
        play.reacting[-1].cancels = True
    elif (foe := play.countered) and foe.health and not foe.is_stopped:
        foe.is_stopped = True
        play.emit(MoveStopped(foe.id, foe.name, foe.move))


@words.verb(may=[Joins("who")])
def join(play: Play, who: CharacterId) -> None:
    """The character joins the party. One who left comes back as they were."""
    if who in play.state.cast:
        party.admit(play, play.state.cast[who])
    else:
        party.muster(play, play.adventure.book.characters[who])


@words.verb(may=[Leaves("who")])
def leave(play: Play, who: CharacterId) -> None:
    """The character leaves the party, with what they carry."""
    party.dismiss(play, who)


@words.verb(may=[Revives()])
def revive(play: Play, member: Member) -> None:
    """A character who is out can act again."""
    party.bring_round(play, member)
