"""Everything that is wrong with an adventure, or looks it."""

from collections.abc import Iterable
from pathlib import Path

from attrs import Factory, define, evolve

from engine.adventure.loader import load
from engine.adventure.model import Adventure
from engine.adventure.source.files import Sources, gather
from engine.authoring.check import fights, lints, prose, secrets
from engine.authoring.check.finding import Finding
from engine.authoring.check.outline import is_authors
from engine.authoring.check.playthroughs import failed_tests
from engine.authoring.check.targets import unmeetable_targets, unplayed
from engine.authoring.proof.budget import Budget
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.rules.catalogue import CATALOGUE
from engine.session.shelf import find_adventure
from engine.story.contract.advice import Advising

_ADVISERS = (
    lints.work_left,
    lints.unreachable_scenes,
    lints.parts_that_never_run,
    lints.returns_with_no_call,
    lints.pushes_that_stay,
    lints.ids_that_are_numbers,
    lints.idle_vars,
    lints.things_never_got,
    lints.idle_marks,
    secrets.idle_secrets,
    secrets.telling_odds,
    secrets.telling_ids,
    fights.idle_counters,
    fights.unwinnable_fights,
    fights.fight_verbs_at_peace,
    prose.text_before_do,
    prose.braces_shown,
    unmeetable_targets,
)


@define
class Verdict:
    findings: list[Finding]
    # The text of each file, by the name that its faults give.
    texts: dict[str, str] = Factory(dict)
    # Of a deep check: the states searched, and why that is not all of them.
    states: int = 0
    shortfall: str = ""
    interrupted: bool = False

    def count(self, severity: str) -> int:
        return sum(finding.fault.severity == severity for finding in self.findings)


def check(name: str | Path, deep: bool = False, budget: Budget | None = None) -> Verdict:
    """Check a file, a folder or a bundled adventure."""
    try:
        sources, faults = gather(find_adventure(name))
    except FileFault as error:
        return _refusal(error.faults, _reread(error.faults))
    return check_sources(sources, faults, deep, budget)


def check_sources(
    sources: Sources, faults: Iterable[Fault] = (), deep: bool = False, budget: Budget | None = None
) -> Verdict:
    try:
        adventure = load(sources, CATALOGUE, faults)
    except FileFault as error:
        return _refusal(dict.fromkeys([*error.faults, *sources.warnings]), _texts(sources))
    verdict = Verdict([Finding(fault) for fault in warnings(adventure)], _texts(sources))
    verdict.findings += map(Finding, failed_tests(adventure))
    if deep:
        _search(adventure, budget or Budget(limits.DEEP_SECONDS), verdict)
    order = {name: at for at, name in enumerate(verdict.texts)}
    verdict.findings.sort(key=lambda f: (order.get(f.fault.file, 0), f.fault.line, f.fault.column))
    return verdict


def _search(adventure: Adventure, budget: Budget, verdict: Verdict) -> None:
    # A plain check has no need of the decision diagrams' library.
    from engine.authoring.proof.prove import prove

    searched = prove(adventure, budget)
    verdict.states, verdict.shortfall = searched.states, searched.shortfall
    verdict.interrupted = searched.interrupted
    found = {_where(finding.fault): finding for finding in searched.findings}
    # Where both checks find a thing, the plain one can say why, and the deep one how to get there.
    for at, finding in enumerate(verdict.findings):
        if twin := found.pop(_where(finding.fault), None):
            verdict.findings[at] = evolve(twin, fault=finding.fault)
            searched.findings.remove(twin)
    verdict.findings += searched.findings


def _where(fault: Fault) -> tuple[str, int, int, str]:
    return fault.file, fault.line, fault.column, fault.code


def warnings(adventure: Adventure) -> list[Fault]:
    advice = Advising([])
    for advise in _ADVISERS:
        advise(adventure, advice)
    unplayed(adventure).emit(advice)
    problems = [p for p in dict.fromkeys(advice.problems) if is_authors(adventure, p.path)]
    return [*adventure.warnings, *map(adventure.sources.locate, problems[: limits.REPORTED_FAULTS])]


def _refusal(faults: Iterable[Fault], texts: dict[str, str]) -> Verdict:
    findings = [Finding(fault) for fault in faults]
    return Verdict(findings, texts, shortfall="the errors must be mended first")


def _texts(sources: Sources) -> dict[str, str]:
    return {sources.shown(name): text for name, text in sources.texts.items()}


def _reread(faults: Iterable[Fault]) -> dict[str, str]:
    """A main file that does not parse leaves no Sources behind."""
    try:
        return {fault.file: read_text(Path(fault.file), []) for fault in faults if fault.line}
    except FileFault:
        return {}
