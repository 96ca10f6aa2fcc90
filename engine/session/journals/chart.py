"""The gauges over the course of a game, drawn in SVG: a panel for each, a line for each member."""

import math

from engine.core import limits
from engine.core.axes import round_step
from engine.session.journals.marks import safe
from engine.session.saves.history import History

# A gauge's value after each turn, for the turns in which its owner was in the party.
Line = dict[int, float]

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 590, 10, 110
_COLOURS = 6


def chart(history: History) -> str:
    panels: dict[str, dict[str, Line]] = {}
    for at, turn in enumerate(history.turns):
        for who, gauges in turn.gauges.items():
            for gauge, value in gauges.items():
                if abs(value) <= limits.INTEGER:
                    panels.setdefault(gauge, {}).setdefault(who, {})[at] = value
    if not panels:
        return ""
    party = dict.fromkeys(who for lines in panels.values() for who in lines)
    colours = {who: f"c{at % _COLOURS}" for at, who in enumerate(party)}
    fights, last = _fights(history), max(len(history.turns) - 1, 1)
    key = [f'<span class="key {c}">{safe(who)}</span>' for who, c in colours.items()]
    key += ['<span class="key fight">Encounter</span>'] if fights else []
    figures = "".join(_panel(name, lines, colours, fights, last) for name, lines in panels.items())
    return (
        f'<section class="chart"><h2>Gauges, answer by answer</h2>{figures}'
        f'<p class="keys">{" ".join(key)}</p></section>'
    )


def _fights(history: History) -> list[tuple[int, int]]:
    """The turn in which each fight began, and the one in which it ended."""
    fights: list[tuple[int, int]] = []
    for at, turn in enumerate(history.turns):
        for event in turn.events:
            if event["event"] == "fight_began":
                fights.append((at, len(history.turns) - 1))
            elif event["event"] == "fight_ended" and fights:
                fights[-1] = (fights[-1][0], at)
    return fights


def _panel(
    gauge: str,
    lines: dict[str, Line],
    colours: dict[str, str],
    fights: list[tuple[int, int]],
    last: int,
) -> str:
    values = [value for line in lines.values() for value in line.values()]
    levels = _ticks(min(0, *values), max(1, *values), 4)

    def x(turn: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * max(turn, 0) / last, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    parts = [
        f'<rect class="fight" x="{x(began - 0.5)}" y="{_TOP}" height="{_BOTTOM - _TOP}" '
        f'width="{x(min(ended + 0.5, last)) - x(began - 0.5):.1f}"/>'
        for began, ended in fights
    ]
    for level in levels:
        parts.append(f'<path class="grid" d="M{_LEFT} {y(level)}H{_RIGHT}"/>')
        parts.append(f'<text class="level" x="{_LEFT - 8}" y="{y(level)}">{level}</text>')
    for turn in _ticks(0, last, 10):
        if turn <= last:
            parts.append(f'<text class="turn" x="{x(turn)}" y="{_BOTTOM + 18}">{turn}</text>')
    for who, line in lines.items():
        steps, end = [], max(line)
        for turn, value in line.items():
            if turn - 1 not in line:
                steps.append(f"M{x(turn)} {y(value)}")
            elif value != line[turn - 1] or turn + 1 not in line:
                steps.append(f"H{x(turn)}V{y(value)}")
        parts.append(
            f'<g class="{colours[who]}"><title>{safe(who)}</title>'
            f'<path class="line" d="{"".join(steps)}"/>'
            f'<circle cx="{x(end)}" cy="{y(line[end])}" r="3.5"/></g>'
        )
    told = "; ".join(
        f"{who} from {line[min(line)]:g} to {line[max(line)]:g}" for who, line in lines.items()
    )
    return (
        f"<figure><figcaption>{safe(gauge)}</figcaption>"
        f'<svg viewBox="0 0 600 136" role="img" aria-label="{safe(f"{gauge}: {told}")}">'
        f"{''.join(parts)}</svg></figure>"
    )


def _ticks(low: float, high: float, most: int) -> range:
    """Round numbers from at or below `low` to at or above `high`, in about `most` steps."""
    step = round_step((high - low) / most)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
