"""A pool, an opposed roll and the threshold rolls."""

from collections import Counter

from engine.authoring.odds.tables import Table, chances, part, spread, unsure
from engine.core.dice.pools import at_least, opposed, ways
from engine.core.text import capital, counted
from engine.rules.horrorcraft.pools import SCORES
from engine.rules.horrorcraft.thresholds import SEVERITIES, severity_of, stepped_up

LEVELS = range(2, 13)


def dice_words(dice: int) -> str:
    return counted(dice, "die", "dice")


def plain_and_critical(dice: int) -> list[tuple[int, int]]:
    """For each number of successes, the throws that show no critical face, and those that do."""
    plain = dict(enumerate(ways(SCORES[:-1], dice)))
    counts = enumerate(ways(SCORES, dice))
    return [(plain.get(total, 0), count - plain.get(total, 0)) for total, count in counts]


def pool(dice: int, target: int | None) -> list[Table]:
    counts = ways(SCORES, dice)
    tables = [spread(f"A pool of {dice_words(dice)}", "Successes", chances(counts))]
    if target is not None:
        critical = sum(count for _, count in plain_and_critical(dice)[target:]) / sum(counts)
        rows = [
            ("Pass", unsure(at_least(SCORES, dice, target)) if target else 1.0),
            ("Critical pass", critical),
            ("Fail", part(sum(counts[:target]), sum(counts))),
        ]
        note = "A critical pass counts as a pass too."
        tables.append(Table(f"Against a target of {target}", ("Result", "Chance"), rows, 1, note))
    return tables


def contest(dice: int, against: int) -> list[Table]:
    margins = [0] * (max(SCORES) * (dice + against) + 1)
    for ours, count in enumerate(ways(SCORES, dice)):
        for behind, other in enumerate(reversed(ways(SCORES, against))):
            margins[ours + behind] += count * other
    title = f"{dice_words(dice)} against {against}"
    wins, ties = opposed(SCORES, dice, against)
    rows = [
        ("Win", unsure(wins)),
        ("Tie", ties),
        ("Lose", unsure(opposed(SCORES, against, dice)[0])),
    ]
    note = "Where the author wrote no `tie`, half of the ties are won."
    settled = [("Win, with ties settled", unsure(wins + ties / 2))]
    return [
        spread(title, "Margin", chances(margins), first=-max(SCORES) * against),
        Table("Who wins", ("Result", "Chance"), rows + settled, 1, note),
    ]


def severities(level: int, held: list[str]) -> list[float]:
    """The chance of each of SEVERITIES, with these conditions already on the gauge."""
    counts = Counter[str]()
    for successes, count in enumerate(ways(SCORES, level)):
        counts[stepped_up(severity_of(successes), held)] += count
    return chances([counts[severity] for severity in SEVERITIES])


def threshold(level: int | None, minor: int, severe: int) -> list[Table]:
    held = ["minor"] * minor + ["severe"] * severe
    names = [capital(severity) for severity in SEVERITIES]
    holding = f", holding {minor} minor and {severe} severe" if held else ""
    if level is not None:
        title = f"The threshold roll at level {level}{holding}"
        chance = list(zip(names, severities(level, held), strict=True))
        return [Table(title, ("Result", "Chance"), chance, 1)]
    rows = [(level, *(each := severities(level, held)), sum(each[-2:])) for level in LEVELS]
    title = f"The threshold roll on rising to each level{holding}"
    note = "Out is incapacitated or fatal."
    return [Table(title, ("Level", *names, "Out"), rows, len(names) + 1, note)]
