"""Exact odds for the `odds` command, from the rules' own numbers. Every throw is counted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from engine.core.dice.pools import at_least, opposed, ways
from engine.core.text import capital
from engine.kit import counted
from engine.rules.horrorcraft import actions, pools, thresholds
from engine.story.contract.odds import Argument, OddsTable, OddsTables, Spread, share, unsure

LEVELS = range(2, 13)


def dice_words(dice: int) -> str:
    return counted(dice, "die", "dice")


def chances(counts: Sequence[int]) -> list[float]:
    throws = sum(counts)
    return [share(count, throws) for count in counts]


def plain_and_critical(dice: int) -> list[tuple[int, int]]:
    """For each number of successes, the throws that show no critical face, and those that do."""
    plain = dict(enumerate(ways(pools.SCORES[:-1], dice)))
    counts = enumerate(ways(pools.SCORES, dice))
    return [(plain.get(total, 0), count - plain.get(total, 0)) for total, count in counts]


def pool(
    dice: Annotated[int, Argument("how many are rolled", 0, 100)],
    target: Annotated[int | None, Argument("the successes needed", 0, 1000)] = None,
) -> OddsTables:
    """a Horrorcraft pool, alone or against a target"""
    counts = ways(pools.SCORES, dice)
    tables: OddsTables = [Spread(f"A pool of {dice_words(dice)}", "Successes", chances(counts))]
    if target is not None:
        critical = sum(count for _, count in plain_and_critical(dice)[target:]) / sum(counts)
        rows = [
            ("Pass", unsure(at_least(pools.SCORES, dice, target)) if target else 1.0),
            ("Critical pass", critical),
            ("Fail", share(sum(counts[:target]), sum(counts))),
        ]
        title, note = f"Against a target of {target}", "A critical pass counts as a pass too."
        tables.append(OddsTable(title, ("Result", "Chance"), rows, 1, note))
    return tables


def contest(
    dice: Annotated[int, Argument("the character's", 0, 100)],
    against: Annotated[int, Argument("the opponent's", 0, 100)],
) -> OddsTables:
    """one Horrorcraft pool against another"""
    margins = [0] * (max(pools.SCORES) * (dice + against) + 1)
    for ours, count in enumerate(ways(pools.SCORES, dice)):
        for behind, other in enumerate(reversed(ways(pools.SCORES, against))):
            margins[ours + behind] += count * other
    title = f"{dice_words(dice)} against {against}"
    wins, ties = opposed(pools.SCORES, dice, against)
    losses, _ = opposed(pools.SCORES, against, dice)
    rows = [("Win", unsure(wins)), ("Tie", ties), ("Lose", unsure(losses))]
    note = "Where the author wrote no `tie`, half of the ties are won."
    settled = [("Win, with ties settled", unsure(wins + ties / 2))]
    return [
        Spread(title, "Margin", chances(margins), first=-max(pools.SCORES) * against),
        OddsTable("Who wins", ("Result", "Chance"), rows + settled, 1, note),
    ]


def severities(level: int, held: list[str]) -> list[float]:
    """The chance of each of SEVERITIES, with these conditions already on the gauge."""
    counts = Counter[str]()
    for successes, count in enumerate(ways(pools.SCORES, level)):
        counts[thresholds.stepped_up(thresholds.severity_of(successes), held)] += count
    return chances([counts[severity] for severity in thresholds.SEVERITIES])


def threshold(
    level: Annotated[int | None, Argument("only this new level", 1, 100)] = None,
    *,
    minor: Annotated[int, Argument("minor conditions already held", 0, 100)] = 0,
    severe: Annotated[int, Argument("severe conditions already held", 0, 100)] = 0,
) -> OddsTables:
    """the threshold roll at each level of Injury or Madness"""
    held = ["minor"] * minor + ["severe"] * severe
    names = [capital(severity) for severity in thresholds.SEVERITIES]
    holding = f", holding {minor} minor and {severe} severe" if held else ""
    if level is not None:
        title = f"The threshold roll at level {level}{holding}"
        chance = list(zip(names, severities(level, held), strict=True))
        return [OddsTable(title, ("Result", "Chance"), chance, 1)]
    rows = [(level, *(each := severities(level, held)), sum(each[-2:])) for level in LEVELS]
    title = f"The threshold roll on rising to each level{holding}"
    note = "Out is incapacitated or fatal."
    return [OddsTable(title, ("Level", *names, "Out"), rows, len(names) + 1, note)]


@cache
def _one_shot(dice: int, guard: int) -> dict[tuple[int, bool], float]:
    """The chance of each number of successes getting through, and of that being a critical hit."""
    counts: dict[tuple[int, bool], int] = defaultdict(int)
    for successes, throws in enumerate(plain_and_critical(dice)):
        for cancelled, guards in enumerate(ways(pools.SCORES, guard)):
            through = max(successes - cancelled, 0)
            counts[through, False] += throws[0] * guards
            counts[through, through > 0] += throws[1] * guards
    total = sum(counts.values())
    return {shot: count / total for shot, count in counts.items() if count}


def fire(
    shots: int, dice: int, damage: int, guard: int, wounds: int, health: int | None
) -> tuple[list[float], float]:
    """The chance of each amount of damage, and the mean rounds spent.

    It follows the chance of each (damage, wounds) from shot to shot, since a critical hit makes
    the later ones easier. A single shot is aimed, and shots stop when the target dies.
    """
    dice += actions.AIM_BONUS if shots == 1 else 0
    states, rounds = {(0, wounds): 1.0}, 0.0
    for _ in range(shots):
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (dealt, crits), chance in states.items():
            if dealt == health:
                after[dealt, crits] += chance
                continue
            rounds += chance
            for (through, critical), odds in _one_shot(dice + crits, guard).items():
                total = dealt + (through and through + damage)
                state = min(total, health or total), min(crits + critical, actions.MOST_WOUNDS)
                after[state] += chance * odds
        states = after
    exactly = [0.0] * (max(dealt for dealt, _ in states) + 1)
    for (dealt, _), chance in states.items():
        exactly[dealt] += chance
    return exactly, rounds


def volley(
    dice: Annotated[int, Argument("the shooter's skill", 1, 30)],
    *,
    damage: Annotated[int, Argument("the gun's damage (0)", 0, 30)] = 0,
    defense: Annotated[int, Argument("the monster's defense (0)", 0, 30)] = 0,
    toughness: Annotated[int, Argument("the monster's toughness (0)", 0, 30)] = 0,
    wounds: Annotated[int, Argument("the monster's wounds so far (0)", 0, actions.MOST_WOUNDS)] = 0,
    health: Annotated[int | None, Argument("its health, for the chance to kill", 1, 1000)] = None,
    shots: Annotated[int, Argument("the largest volley (3)", 2, 10)] = 3,
) -> OddsTables:
    """one aimed shot against a volley"""
    spreads, rows = list[Spread](), list[Sequence[str | float]]()
    for fired in range(1, shots + 1):
        # Toughness cancels what defense leaves, which comes to the same as one pool of both.
        exactly, rounds = fire(fired, dice, damage, defense + toughness, wounds, health)
        spread = Spread("One aimed shot" if fired == 1 else f"{fired} shots", "Damage", exactly)
        figures = (f"{value:.2f}" for value in (spread.mean, rounds, spread.mean / rounds))
        kills = [unsure(sum(exactly[health:], 0.0))] if health else []
        spreads.append(spread)
        rows.append((spread.title, *figures, unsure(sum(exactly[1:])), *kills))
    headings = ["Action", "Damage", "Rounds", "Each round", "Hits", *(["Kills"] if health else [])]
    guard = f"defense {defense} and toughness {toughness}"
    title = f"{dice_words(dice)} and {damage:+} damage, against {guard}"
    note = "Damage and rounds are means."
    note += f" No damage is counted past the target's {health} health." if health else ""
    return [*spreads, OddsTable(title, headings, rows, note=note)]


ROLLS = {"pool": pool, "opposed": contest, "threshold": threshold, "volley": volley}
