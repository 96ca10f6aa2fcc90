"""A playtest's findings, for a terminal."""

from collections.abc import Iterator, Sequence

from engine.authoring.playtest.findings import Findings, Group, Share
from engine.authoring.playtest.mishaps import Mishap
from engine.core.text import counted, harmless, one_line
from engine.ui.columns import bar, columns, rate

_MOST_ROWS = 10
_MOST_NAMES = 30
_MOST_GROUPS = 12


def summary(found: Findings) -> str:
    plan = found.plan
    heading = [
        f"{one_line(found.adventure.title)}: {games(plan.runs)}, {plan.policy}, seed {plan.seed}",
        f"{found.choices_made:,} choices in {found.seconds:.2f} s. Intervals are 95%.",
    ]
    scenes = _names("Scenes never seen", found.unseen_scenes)
    unseen = [scenes, _names("Choices never taken", found.untaken_choices)]
    if found.replies:
        unseen.append(_names("Pushes and inputs never so answered", found.ungiven_replies))
    parts = (heading, _endings(found), _groups(found), _falls(found), [length_words(found)], unseen)
    return harmless("\n\n".join(map("\n".join, parts)))


def interval(share: Share) -> str:
    low, high = share.interval
    return f"{low * 100:.1f}-{high:.1%}"


def games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def group_name(found: Findings, group: Group) -> str:
    return ", ".join(filter(None, (found.party_name(group), group.difficulty)))


def length_words(found: Findings) -> str:
    least, low, median, high, most = map(found.length_at, (0, 0.05, 0.5, 0.95, 1))
    return (
        f"Median {counted(median, 'choice')}; nine games in ten take {low} to {high}; "
        f"shortest {least}, longest {most}."
    )


def how_to_see(mishap: Mishap) -> str:
    if mishap.save:
        then = f", then answer '{mishap.answer}'" if mishap.answer else ""
        return f'to see one: horrorcraft resume "{mishap.save}"{then}'
    level = f" --difficulty {mishap.difficulty}" if mishap.difficulty else ""
    why = mishap.unsaved or "only the commonest faults are saved"
    return f"no save ({why}); one had --seed {mishap.seed}{level}"


def mishap_lines(found: Findings) -> Iterator[str]:
    for mishap in found.mishaps[:_MOST_ROWS]:
        yield f"{mishap.fault} ({games(mishap.runs)})"
        yield f"  {how_to_see(mishap)}"
    if more := len(found.mishaps[_MOST_ROWS:]):
        yield f"and {more:,} more; --json lists them all"


def _endings(found: Findings) -> list[str]:
    overall = found.overall
    rows = [("Ending", "Kind", "Games", "Share", "Interval", "")]
    for name in found.endings:
        share = overall.ending(name)
        figures = (f"{share.count:,}", rate(share.rate), interval(share), bar(share.rate, 20))
        rows.append((name or "(none)", found.kind_of(name), *figures))
    return columns(rows, "<<>>><")


def _groups(found: Findings) -> Iterator[str]:
    groups = found.groups
    rows: list[Sequence[str]] = [("Party", "Games", "Victory", "Interval", "Survival", "Defeat")]
    named = [(group_name(found, group), group) for group in groups[:_MOST_GROUPS]]
    for name, group in [*named, ("All", found.overall)] if groups[1:] else named:
        won = group.kind("victory")
        others = (rate(group.kind(kind).rate) for kind in ("survival", "defeat"))
        rows.append((name, f"{group.runs:,}", rate(won.rate), interval(won), *others))
    yield from columns(rows, "<>>>>>")
    if groups[1:]:
        yield "--report and --json give every ending for every party."


def _falls(found: Findings) -> Iterator[str]:
    falls = found.falls
    if not falls:
        yield "Nobody fell."
        return
    rows = [("Fell in", "To", "Fate", "Times")]
    for fall, count in falls[:_MOST_ROWS]:
        rows.append((fall.scene, found.cause(fall) or "(no fight)", fall.fate, f"{count:,}"))
    if rest := falls[_MOST_ROWS:]:
        rows.append(("(elsewhere)", "", "", f"{sum(count for _, count in rest):,}"))
    yield from columns(rows, "<<<>")


def _names(heading: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES:,} more" if names[_MOST_NAMES:] else ""
    return f"{heading}: {', '.join(names[:_MOST_NAMES]) or 'none'}{more}."
