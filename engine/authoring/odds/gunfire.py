"""One aimed shot against a volley, in which a critical hit makes the later shots easier."""

from collections import defaultdict
from functools import cache

from attrs import frozen

from engine.authoring.odds.horrorcraft import dice_words, plain_and_critical
from engine.authoring.odds.tables import Cell, Table, mean, spread, unsure
from engine.core.dice.pools import ways
from engine.rules.horrorcraft.attacks import AIM_BONUS, MOST_WOUNDS
from engine.rules.horrorcraft.pools import SCORES


@frozen(kw_only=True)
class Shooting:
    dice: int
    damage: int = 0
    defense: int = 0
    toughness: int = 0
    wounds: int = 0
    # None for a target that never dies.
    health: int | None = None


@frozen
class Result:
    # The chance of each amount of damage. None is counted past the target's health.
    damage: list[float]
    rounds: float


@cache
def _one_shot(dice: int, guard: int) -> dict[tuple[int, bool], float]:
    """The chance of each number of successes getting through, and of that being a critical hit."""
    counts: dict[tuple[int, bool], int] = defaultdict(int)
    for successes, throws in enumerate(plain_and_critical(dice)):
        for cancelled, guards in enumerate(ways(SCORES, guard)):
            through = max(successes - cancelled, 0)
            counts[through, False] += throws[0] * guards
            counts[through, through > 0] += throws[1] * guards
    total = sum(counts.values())
    return {shot: count / total for shot, count in counts.items() if count}


def fire(shooting: Shooting, shots: int) -> Result:
    """A single shot is aimed. Shots stop when the target dies."""
    dice = shooting.dice + (AIM_BONUS if shots == 1 else 0)
    # Toughness cancels what defense leaves, which comes to the same as one pool of both.
    guard, health = shooting.defense + shooting.toughness, shooting.health
    states, rounds = {(0, shooting.wounds): 1.0}, 0.0
    for _ in range(shots):
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (dealt, wounds), chance in states.items():
            if dealt == health:
                after[dealt, wounds] += chance
                continue
            rounds += chance
            for (through, critical), odds in _one_shot(dice + wounds, guard).items():
                total = dealt + (through and through + shooting.damage)
                state = min(total, health or total), min(wounds + critical, MOST_WOUNDS)
                after[state] += chance * odds
        states = after
    damage = [0.0] * (max(dealt for dealt, _ in states) + 1)
    for (dealt, _), chance in states.items():
        damage[dealt] += chance
    return Result(damage, rounds)


def volley(shooting: Shooting, most_shots: int) -> list[Table]:
    health, tables = shooting.health, []
    rows: list[list[Cell]] = []
    for shots in range(1, most_shots + 1):
        name, result = "One aimed shot" if shots == 1 else f"{shots} shots", fire(shooting, shots)
        tables.append(spread(name, "Damage", result.damage))
        dealt, hits = mean(result.damage), unsure(sum(result.damage[1:]))
        figures = (f"{value:.2f}" for value in (dealt, result.rounds, dealt / result.rounds))
        rows.append([name, *figures, hits])
        if health:
            rows[-1].append(unsure(sum(result.damage[health:], 0.0)))
    headings = ["Action", "Damage", "Rounds", "Each round", "Hits", *(["Kills"] if health else [])]
    title = (
        f"{dice_words(shooting.dice)} and {shooting.damage:+} damage, "
        f"against defense {shooting.defense} and toughness {shooting.toughness}"
    )
    note = "Damage and rounds are means."
    note += f" No damage is counted past the target's {health} health." if health else ""
    return [*tables, Table(title, headings, rows, note=note)]
