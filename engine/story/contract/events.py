"""The facts of the story, whatever the rules."""

from typing import Annotated

from attrs import field

from engine.adventure.entities import Character
from engine.adventure.reactions import Fate
from engine.core.events import Brief, Event, Record, Request, Told, event
from engine.core.state import Member, State
from engine.core.text import capital, counted, listed
from engine.script.vocabulary import ClueId, ItemId, MonsterId, SceneId


@event
class SceneEntered(Told):
    tone = "story"
    scene: SceneId
    title: str

    def describe(self, state: State) -> str:
        return self.title


@event
class ChoiceMade(Event):
    """A choice in exploration has run, up to its call and goto."""


@event
class CheckMade(Told):
    """The verdict on a roll."""

    tone = "roll"
    who: str
    outcome: Annotated[str, ("success", "critical", "failure", "tie")]
    score: str

    def describe(self, state: State) -> str:
        verdict = "Critical success" if self.outcome == "critical" else capital(self.outcome)
        return f"{verdict}: {self.score}."

    def briefly(self, state: State) -> Brief:
        return Brief()


@event
class Mustered(Event):
    """A character enters play for the first time. Each rule module adds its sheet.

    A sheet must hold all that play needs: a player's own character is not in the adventure.
    """

    member: Member
    character: Character


@event
class MemberJoined(Told):
    tone = "boon"
    who: str

    def describe(self, state: State) -> str:
        member = state.cast[self.who]
        if state.scene:
            return f"{member.name} joins the party."
        background = f" ({member.background.rstrip('.')})" if member.background else ""
        return f"You play {member.name}{background}."


@event
class MemberLeft(Told):
    who: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} leaves the party."


@event
class MemberOut(Told):
    tone = "harm"
    who: str
    fate: Fate

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} is out: {self.fate}."

    def briefly(self, state: State) -> Brief:
        return Brief(state.name_of(self.who), f"Out: {self.fate}.")


@event
class MemberRevived(Told):
    """Listeners leave the character with at least 1 of whatever ran out."""

    tone = "boon"
    who: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} can act again."


@event
class ItemGained(Told):
    tone = "boon"
    who: str
    item: ItemId
    name: str
    count: int

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} gains: {amount(self.name, self.count)}."


@event
class ItemLost(Told):
    who: str
    item: ItemId
    name: str
    count: int

    def describe(self, state: State) -> str:
        who, what = state.name_of(self.who), amount(self.name, self.count)
        left = state.cast[self.who].items.get(self.item, 0)
        return (
            f"{who} parts with: {what} ({left} left)." if left else f"{who} no longer has: {what}."
        )


@event
class ClueDiscovered(Told):
    tone = "boon"
    clue: ClueId
    name: str
    description: str

    def describe(self, state: State) -> str:
        return f"Clue: {self.name.rstrip('.')}. {self.description}".strip()


@event
class FightBegan(Told):
    tone = "harm"
    foes: list[str]
    ambush: bool

    def describe(self, state: State) -> str:
        return f"{'Ambush' if self.ambush else 'Encounter'}: {listed(self.foes)}."


@event
class FirstSight(Event):
    """A character faces a kind of monster that they have not seen before."""

    member: Member
    monster: str


@event
class RoundBegan(Told):
    round: int

    def describe(self, state: State) -> str:
        return f"Round {self.round}."


@event
class RoundEnded(Event):
    """Everyone has acted, and `each_round` has run."""


@event
class ActionLost(Told):
    tone = "harm"
    who: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} cannot act this round."


@event
class MemberFled(Told):
    who: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} gets away."

    def briefly(self, state: State) -> Brief:
        return Brief(state.name_of(self.who))


@event
class MonsterCloses(Told, Request[None]):
    """A monster's attack is about to be made."""

    tone, can_be_cancelled = "harm", True
    monster: MonsterId
    target: str
    foe: str
    # The move that takes its place, if there is one.
    move: str = ""

    @classmethod
    def spelling(cls) -> str:
        return "monster_attack"


@event
class MoveTold(Told):
    """A monster has picked its move for the round. The author's tell follows."""

    foe: str
    name: str
    monster: MonsterId
    move: str


@event
class MoveStopped(Told):
    tone = "boon"
    foe: str
    name: str
    move: str

    def describe(self, state: State) -> str:
        return f"{capital(self.name)} is stopped for this round."

    def briefly(self, state: State) -> Brief:
        return Brief(capital(self.name))


@event
class FoeLeft(Told):
    tone = "boon"
    foe: str
    name: str

    def describe(self, state: State) -> str:
        return f"{capital(self.name)} is driven off."


@event
class AdvantageGained(Told):
    who: str
    amount: int

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} has {self.amount:+} on the next check or attack."

    def briefly(self, state: State) -> Brief:
        return Brief(state.name_of(self.who))


@event
class AboutFoe(Told):
    tone = "boon"
    foe: str
    name: str
    # Its kind is for reactions, and stays out of the record.
    monster: MonsterId = field(default="", kw_only=True)

    def record(self, state: State) -> Record:
        return {k: value for k, value in Told.record(self, state).items() if k != "monster"}


@event
class FoeWounded(AboutFoe):
    damage: int
    health: int

    def describe(self, state: State) -> str:
        left = f", and has {self.health} left" if self.health else ""
        return f"{capital(self.name)} takes {self.damage} damage{left}."

    def briefly(self, state: State) -> Brief:
        left = f", {self.health} left" if self.health else ""
        return Brief(capital(self.name), f"{self.damage} damage{left}.")


@event
class FoeSlain(AboutFoe):
    def describe(self, state: State) -> str:
        return f"{capital(self.name)} is finished."

    def briefly(self, state: State) -> Brief:
        return Brief(capital(self.name), "Finished.")


@event
class FightEnded(Told):
    # "victory", "fled", "defeat", "left" (by a goto), or a rule system's own.
    outcome: str
    rounds: int

    def describe(self, state: State) -> str:
        how = {"victory": "won", "defeat": "lost"}.get(self.outcome, "over")
        # Talk, or slipping away: the story's own words come next, and say it better.
        if how == "over" and not self.rounds:
            return ""
        after = f" after {counted(self.rounds, 'round')}" if self.rounds > 1 else ""
        return f"The encounter is {how}{after}."


@event
class CostCounted(Told):
    costs: list[str]

    def describe(self, state: State) -> str:
        fight = state.fight
        no_blows = fight and not fight.round and len(fight.standing) == len(fight.foes)
        if no_blows and not self.costs:
            return ""
        return f"The cost: {'; '.join(self.costs) or 'nothing'}."


@event
class TakingStock(Event):
    """An aftermath question comes next."""


@event
class AftermathEnding(Event):
    """The party is about to move on."""


@event
class GameEnded(Told):
    tone = "story"
    ending: str
    # "victory", "survival" or "defeat".
    kind: str
    title: str

    def describe(self, state: State) -> str:
        return f"{the_end(self.title)} ({self.kind})."


def the_end(title: str) -> str:
    return f"The end: {title}" if title else "The end"


def amount(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"
