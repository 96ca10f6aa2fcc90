"""Blood loss's events."""

from engine.kit import AboutMember, State, counted, event


@event
class StaminaLost(AboutMember):
    tone = "harm"
    amount: int
    stamina: int
    # The turns of bleeding that took it. None did if it is a wound's own damage.
    turns: int

    def sentence(self, name: str) -> str:
        left = f"and has {self.stamina or 'none'} left"
        if not self.turns:
            return f"{name} loses {self.amount} stamina, {left}."
        time = f" over {self.turns} turns" if self.turns > 1 else ""
        return f"{name} bleeds away {self.amount} stamina{time}, {left}."

    def in_short(self) -> str:
        cause = " from bleeding" if self.turns else ""
        return f"-{self.amount} stamina{cause}, now {self.stamina}."


@event
class StaminaRestored(AboutMember):
    tone = "boon"
    amount: int
    stamina: int

    def sentence(self, name: str) -> str:
        return f"{name} regains {self.amount} stamina, and has {self.stamina}."


@event
class BleedGained(AboutMember):
    tone = "harm"
    points: int
    bleed: int

    def sentence(self, name: str) -> str:
        if self.points == self.bleed:
            return f"{name} is bleeding: {counted(self.bleed, 'point')}."
        return f"{name} is bleeding faster: {self.bleed} points."

    def in_short(self) -> str:
        return f"Bleeding {self.bleed}."


@event
class BleedStopped(AboutMember):
    tone = "boon"
    points: int
    bleed: int

    def sentence(self, name: str) -> str:
        how = f"slows to {counted(self.bleed, 'point')}" if self.bleed else "is stopped"
        return f"{name}'s bleeding {how}."


@event
class BleedForecast(AboutMember):
    """What will come of a character's wounds if the aftermath ends now."""

    stamina: int
    bleed: int
    # The stamina that will be left.
    left: int
    # For the dying: the turns that they have, and the bleed points to stop if they are to live.
    dies_in: int | None
    must_stop: int | None
    # For a survivor: the rest that a full recovery will take.
    hours: int | None

    def briefly(self, state: State) -> None:
        """It is a warning to be read in full, and no part of the roll before it."""

    def sentence(self, name: str) -> str:
        if self.dies_in and self.must_stop:
            turns, points = counted(self.dies_in, "turn"), counted(self.bleed, "bleed point")
            cure = f"Stopping {self.must_stop} of the {points}" if self.bleed > 1 else "Stopping it"
            return f"Untreated, {name} will bleed to death in {turns}. {cure} would be enough."
        rest = f"{counted(self.hours or 0, 'hour')} of rest to recover"
        if not self.bleed:
            return f"{name} is not bleeding, has {self.stamina} stamina, and needs {rest}."
        fall = f"from {self.stamina} stamina to {self.left} in {counted(self.bleed, 'turn')}"
        return f"Untreated, {name} will bleed {fall}, and then need {rest}."
