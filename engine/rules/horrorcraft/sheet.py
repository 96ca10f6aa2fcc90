"""What Horrorcraft remembers about a character and about a monster."""

from attrs import Factory, define

from engine.kit import Member, Sheet

INJURY = "injury"
MADNESS = "madness"


@define
class Track:
    level: int = 1
    ticks: int = 0


@define
class Condition:
    """Keeps its own effects, so that editing the table does not change a saved game."""

    name: str
    gauge: str
    severity: str
    penalty: dict[str, int] = Factory(dict)
    whispers: list[str] = Factory(list)


@define
class Investigator(Sheet):
    key = "horrorcraft"
    by_item = ("fired",)
    skills: dict[str, int] = Factory(dict)
    # Each flaw's name, and its tags.
    flaws: dict[str, list[str]] = Factory(dict)
    xp: int = 0
    injury: Track = Factory(Track)
    madness: Track = Factory(Track)
    # One for each threshold result, so a name can repeat. conditions.held() gives each once.
    conditions: list[Condition] = Factory(list)
    # Rounds fired from each gun. Counting these lets every gun start loaded.
    fired: dict[str, int] = Factory(dict)
    poison_ticks: int = 0
    poison_turns: int = 0
    # The foe that has hold of them, and its dice.
    held_by: str = ""
    hold: int = 0

    def track(self, gauge: str) -> Track:
        return self.injury if gauge == INJURY else self.madness


@define
class Roll(Sheet):
    """What a pool showed. The state keeps the last check's."""

    key = "horrorcraft-check"
    of_last_check = True
    successes: int = 0
    criticals: int = 0


@define
class Wounds(Sheet):
    """The critical wounds on a monster."""

    key = "horrorcraft-wounds"
    count: int = 0


def sheet_of(member: Member) -> Investigator:
    # Not member.sheet(), since this is called for every choice.
    return member.sheets["horrorcraft"]  # type: ignore[return-value]
