"""What Tuppence remembers about a character."""

from typing import Any

from engine.kit import (
    BuildCharacter,
    CarryOver,
    DescribeSheet,
    Handlers,
    HasSkill,
    Mustered,
    Option,
    Play,
    Question,
    Sheet,
    define,
)
from tuppence.keys import CharacterKeys

HEARTS = 6
handlers = Handlers()


@define
class Hero(Sheet):
    key = "tuppence"
    pluck: int = 1
    hurt: int = 0

    @property
    def most(self) -> int:
        """The bold have fewer hearts."""
        return HEARTS - self.pluck


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    mustered.member.add(Hero(pluck=mustered.character.part(CharacterKeys).pluck))


@handlers.hears(DescribeSheet)
def describe(play: Play, page: DescribeSheet) -> None:
    page.lines.append(("Pluck", f"+{page.member.sheet(Hero).pluck}"))


@handlers.resolves(HasSkill)
def there_are_no_skills(play: Play, request: HasSkill) -> bool:
    return False


@handlers.resolves(BuildCharacter)
def build(play: Play, request: BuildCharacter) -> dict[str, Any]:
    options = [Option(f"pluck {n}", f"Pluck +{n}, {Hero(n).most} hearts") for n in range(4)]
    picked = play.choose(Question("build", f"How bold is {request.name}?", options))
    return {"pluck": options.index(picked)}


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    leaving.table["pluck"] = leaving.member.sheet(Hero).pluck
