"""Everything that changes in a game, as plain data that can be copied and saved."""

from typing import ClassVar, TypeVar

from attrs import Factory, define, field

from engine.core.dice.chance import Stream

Value = int | bool | str
# An `order` that does nothing, so that the story only reacts to how things now stand.
SETTLE = "(settle)"


class Sheet:
    """What one rule module remembers about a character, a foe, a fight or the game.

    Subclass it with attrs. The fields are saved under `key`, so a new one needs a default.
    """

    __slots__ = ()
    key: ClassVar[str]
    # The fields of a character's sheet that are keyed by item id, and follow a renamed item.
    by_item: ClassVar[tuple[str, ...]] = ()
    # Whether a sheet of the game is about the last check. A reaction's check leaves it as it was.
    of_last_check: ClassVar[bool] = False

    def misfit(self) -> str:
        """What is wrong with the values that a save gave it, or nothing."""
        return ""


S = TypeVar("S", bound=Sheet)


@define(kw_only=True)
class HasSheets:
    sheets: dict[str, Sheet] = Factory(dict)

    def sheet(self, kind: type[S]) -> S:
        return self.sheets[kind.key]  # type: ignore[return-value]

    def sheet_or_blank(self, kind: type[S]) -> S:
        """The blank is not attached."""
        return self.sheet(kind) if kind.key in self.sheets else kind()

    def add(self, sheet: Sheet) -> None:
        self.sheets[sheet.key] = sheet


@define
class HeldMark:
    """It has its own words, since it outlasts the adventure that defined it."""

    name: str
    description: str = ""


@define
class Chapter:
    """One adventure in a character's history."""

    adventure: str
    ending: str = ""
    outcome: str = ""
    date: str = ""
    game: str = ""


@define(kw_only=True)
class Member(HasSheets):
    """A character who is, or has been, in the party."""

    id: str
    name: str
    background: str = ""
    items: dict[str, int] = Factory(dict)
    # Why they are out. Empty while they can act.
    fate: str = ""
    seen: list[str] = Factory(list)
    loses_action: bool = False
    # Their own skill for each that the adventure calls something else. It never changes, so it
    # is left out of the repr, from which a fight's fingerprint is made.
    matches: dict[str, str] = field(factory=dict, repr=False)
    # Left out of the repr too, so that the fingerprints in older saves still hold.
    marks: dict[str, HeldMark] = field(factory=dict, repr=False)
    is_auto: bool = field(default=False, repr=False)
    history: list[Chapter] = field(factory=list, repr=False)

    def skill_for(self, skill: str) -> str:
        return self.matches.get(skill, skill)


@define(kw_only=True)
class Foe(HasSheets):
    """One monster in a fight."""

    id: str
    kind: str
    name: str
    health: int
    full_health: int
    # Its move for this round, whether a counter has stopped that, and the rounds for which each
    # other is resting. A monster that only changes its moves is getting nowhere, so the repr, from
    # which a fight's fingerprint is made, leaves them out.
    move: str = field(default="", repr=False)
    is_stopped: bool = field(default=False, repr=False)
    cooling: dict[str, int] = field(factory=dict, repr=False)


@define(kw_only=True)
class Fight(HasSheets):
    scene: str
    foes: list[Foe] = Factory(list)
    round: int = 0
    # Who has yet to act this round: "party:ID" and "foe:ID".
    waiting: list[str] = Factory(list)
    # Who is acting or being attacked, and the foe that they face.
    member: str = ""
    foe: str = ""
    fled: list[str] = Factory(list)
    # The dice or points that each character has in hand for their next check or attack.
    advantage: dict[str, int] = Factory(dict)
    # The party as it was before, for counting the cost.
    gauges_before: dict[str, dict[str, str]] = Factory(dict)
    items_before: dict[str, int] = Factory(dict)
    fingerprint: int = 0
    idle_rounds: int = 0

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.health > 0]


@define(kw_only=True)
class Aftermath:
    # The story goes on to the scene `going`, or else with the rest of the step at `step`.
    going: str = ""
    step: str = ""
    checked: bool = False
    treated: list[str] = Factory(list)


@define(kw_only=True)
class Call:
    """Where to come back to when a called scene returns."""

    scene: str
    step: str
    going: str = ""
    previous: str = ""


@define(kw_only=True)
class State(HasSheets):
    phase: str = "start"
    difficulty: str = ""
    scene: str = ""
    previous: str = ""
    vars: dict[str, Value] = Factory(dict)
    # The truth of this game, which never changes.
    secrets: dict[str, str] = Factory(dict)
    visits: dict[str, int] = Factory(dict)
    chosen: dict[str, bool] = Factory(dict)
    fired: list[str] = Factory(list)
    clues: list[str] = Factory(list)
    calls: list[Call] = Factory(list)
    # The address of the step whose inner choices are being asked.
    asking: str = ""
    # How often each varying passage has been shown.
    shown: dict[str, int] = Factory(dict)
    # What each reaction last read of its event, under "trigger.field".
    heard: dict[str, Value] = Factory(dict)
    # For each reaction that has yet to lead on, the address of the step to go on with.
    postponed: dict[str, str] = Factory(dict)
    cast: dict[str, Member] = Factory(dict)
    party: list[str] = Factory(list)
    actor: str = ""
    fight: Fight | None = None
    aftermath: Aftermath | None = None
    # Set by a rule that needs an aftermath without a fight, as bleeding does.
    aftermath_due: bool = False
    # A statement to run, or a scene to go to, before anything is asked. They are for debugging.
    order: str = ""
    jump: str = ""
    last_fate: str = ""
    ending: str = ""
    dice: Stream
    picks: Stream
    wording: Stream
    # Faces to use before the seed's, and whether the player rolls the rest.
    faces: list[int] = Factory(list)
    asks_dice: bool = False

    @property
    def members(self) -> list[Member]:
        return [self.cast[who] for who in self.party]

    @property
    def able(self) -> list[Member]:
        able = []
        for who in self.party:
            if not self.cast[who].fate:
                able.append(self.cast[who])
        return able

    def name_of(self, who: str) -> str:
        return self.cast[who].name

    def count(self, item: str) -> int:
        count = 0
        for who in self.party:
            count += self.cast[who].items.get(item, 0)
        return count
