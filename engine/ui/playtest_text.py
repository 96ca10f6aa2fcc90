"""A playtest's findings, for a terminal."""

from collections.abc import Iterator, Sequence

from engine.adventure.secrets import case_name
from engine.authoring.playtest.fights import LONG, Fought
from engine.authoring.playtest.findings import Findings, Group
from engine.authoring.playtest.mishaps import Mishap
from engine.authoring.playtest.shares import Share, quantile
from engine.core.text import counted, harmless, one_line
from engine.ui.columns import bar, columns, rate

_MOST_ROWS = 10
_MOST_NAMES = 30
_MOST_GROUPS = 12
_MOST_CASES = 30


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
    tables = (_endings(found), _groups(found), *_cases(found), _falls(found), *_fights(found))
    parts = (heading, *tables, [length_words(found)], unseen)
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
    case = "".join(f" --secret {name}={value}" for name, value in mishap.secrets.items())
    why = mishap.unsaved or "only the commonest faults are saved"
    return f"no save ({why}); one had --seed {mishap.seed}{level}{case}"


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


def _shares(heading: str, named: list[tuple[str, Group]]) -> list[str]:
    rows: list[Sequence[str]] = [(heading, "Games", "Victory", "Interval", "Survival", "Defeat")]
    for name, group in named:
        won = group.kind("victory")
        others = (rate(group.kind(kind).rate) for kind in ("survival", "defeat"))
        rows.append((name, f"{group.runs:,}", rate(won.rate), interval(won), *others))
    return columns(rows, "<>>>>>")


def _groups(found: Findings) -> Iterator[str]:
    groups = found.groups
    named = [(group_name(found, group), group) for group in groups[:_MOST_GROUPS]]
    yield from _shares("Party", [*named, ("All", found.overall)] if groups[1:] else named)
    if groups[1:]:
        yield "--report and --json give every ending for every party."


def case_tables(found: Findings) -> dict[str, list[Group]]:
    """By their headings. With one secret, its values are the cases."""
    values = found.values if len(found.adventure.book.secrets) > 1 else []
    return {name: each for name, each in (("Secret", values), ("Case", found.cases)) if each}


def _cases(found: Findings) -> Iterator[list[str]]:
    for heading, groups in case_tables(found).items():
        notes = []
        if groups[_MOST_CASES:]:
            ranked = sorted(groups, key=lambda group: group.kind("victory").rate)
            groups = ranked[: _MOST_CASES // 2] + ranked[-_MOST_CASES // 2 :]
            notes = [f"These are the hardest and easiest of {len(ranked):,}; --json gives all."]
        yield _shares(heading, [(case_name(group.secrets), group) for group in groups]) + notes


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


def _fights(found: Findings) -> Iterator[list[str]]:
    """Those with warnings are the last to be left out."""
    fights = found.fights
    shown = sorted(fights, key=lambda fought: not fought.warnings)[:_MOST_ROWS]
    for fought in (fought for fought in fights if fought in shown):
        rows = [("", found.plan.policy, "brawler" if fought.brawler else "")]
        rows += fight_rows(fought)
        lines = [*columns(rows, "<>>"), *fight_notes(found, fought)]
        lines += [f"Warning: {words}" for words in fight_warnings(fought)]
        yield [f"The fight in {fought.scene}", *(f"  {line}" for line in lines)]
    if more := len(fights) - len(shown):
        yield [f"--report and --json give {counted(more, 'more fight')}."]


def fight_rows(fought: Fought) -> list[tuple[str, str, str]]:
    """Each figure's name, its value, and the brawler's if there is one."""
    rival = _figures(fought.brawler, is_full=True) if fought.brawler else {}
    return [(name, value, rival.get(name, "")) for name, value in _figures(fought).items()]


def _figures(fought: Fought, is_full: bool = False) -> dict[str, str]:
    rounds = (quantile(fought.rounds, part) for part in (0.5, 0.95, 1))
    figures = {"Times fought": f"{fought.runs:,}", "Came through": rate(fought.came_through.rate)}
    if is_full or fought.through["fled"]:
        figures["Came through without fleeing"] = rate(fought.stood.rate)
    # Where the story nearly always goes on to another fight, this would only count the dead.
    if fought.endings and (is_full or 2 * fought.endings.total() > fought.runs):
        figures["Game won, if its last fight"] = rate(fought.won_after.rate)
    figures["Harm, out of 100"] = f"{fought.mean_harm:.0f}"
    if is_full or max(fought.rounds):
        figures["Rounds: median, 95%, most"] = ", ".join(map(str, rounds))
        figures[f"Over {LONG} rounds"] = rate(fought.long.rate)
    return figures


def fight_notes(found: Findings, fought: Fought) -> Iterator[str]:
    runs, items = fought.runs, found.adventure.book.items
    ranked = sorted(fought.outcomes.items(), key=lambda pair: (-pair[1], pair[0]))
    yield f"Outcomes: {', '.join(f'{name} {rate(count / runs)}' for name, count in ranked)}."
    changes = [(name, change, 1) for name, change in fought.gauge_costs.items()]
    changes += [(items[name].name, -used, 2) for name, used in fought.each(fought.items).items()]
    # What is too small to show would read as -0.0.
    costs = [f"{name} {by:+.{places}f}" for name, by, places in changes if round(by, places)]
    yield f"Mean cost: {one_line(', '.join(costs)) or 'nothing'}."
    if fought.falls:
        yield f"Falls: {', '.join(f'{fate} {n:,}' for fate, n in sorted(fought.falls.items()))}."
    action, turns = fought.longest_forced
    if turns > 1:
        yield f"Longest run of one forced action: {action}, {turns} turns."


def fight_warnings(fought: Fought) -> Iterator[str]:
    if fought.drags:
        yield f"it drags. {rate(fought.long.rate)} of these fights last over {LONG} rounds."
    if fought.holds_no_decision:
        yield "it holds no decision. Only attacking does as well as careful play."


def _names(heading: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES:,} more" if names[_MOST_NAMES:] else ""
    return f"{heading}: {', '.join(names[:_MOST_NAMES]) or 'none'}{more}."
