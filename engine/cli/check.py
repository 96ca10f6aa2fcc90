"""`horrorcraft check`"""

import gc
import json
from argparse import Namespace
from functools import cache

from engine.authoring.check.finding import Finding
from engine.authoring.proof.budget import Budget
from engine.authoring.verdict import Verdict, check
from engine.cli.streams import complain, for_shell
from engine.core import limits
from engine.core.text import counted, harmless, listed
from engine.ui.excerpts import excerpt
from engine.ui.progress import status_line

_INCOMPLETE, _INTERRUPTED = 3, 130


def run(arguments: Namespace) -> int:
    # Most of what a check makes is kept to the end, so collecting often would only take time.
    usual = gc.get_threshold()
    gc.set_threshold(500_000 if arguments.deep else 0)
    try:
        with status_line() as show:
            verdict = check(arguments.adventure, arguments.deep, Budget(limits.DEEP_SECONDS, show))
    finally:
        gc.freeze()
        gc.set_threshold(*usual)
    if arguments.json:
        _write_json(verdict, arguments.deep)
    else:
        _write_text(verdict, arguments.adventure, arguments.deep)
    if verdict.interrupted:
        return _INTERRUPTED
    return 1 if verdict.count("error") else _INCOMPLETE if verdict.shortfall else 0


def _write_json(verdict: Verdict, deep: bool) -> None:
    report: dict[str, object] = {"problems": [finding.record() for finding in verdict.findings]}
    if deep:
        report |= {"complete": not verdict.shortfall, "states": verdict.states}
        if verdict.shortfall:
            report["reason"] = verdict.shortfall
    print(json.dumps(report))


def _write_text(verdict: Verdict, name: str, deep: bool) -> None:
    lines = cache(lambda file: verdict.texts.get(file, "").split("\n"))
    for finding in verdict.findings:
        fault = finding.fault
        complain(str(fault))
        if fault.file in verdict.texts and 0 < fault.line <= len(lines(fault.file)):
            complain(excerpt(lines(fault.file)[fault.line - 1], fault.line, fault.column))
        if finding.seed is not None and fault.code != "unreachable":
            complain(f"  To open that game: {_opening(name, finding)}")
    totals = [counted(n, kind) for kind in ("error", "warning") if (n := verdict.count(kind))]
    otherwise = "not proved sound" if verdict.shortfall else "no problems found"
    print(harmless(f"{name}: {listed(totals) or otherwise}."))
    if deep and verdict.shortfall:
        print(harmless(f"The deep check is incomplete: {verdict.shortfall}."))
    elif deep:
        digits = len(str(verdict.states)) - 1
        states = f"{verdict.states:,}" if digits < 12 else f"over 10^{digits}"
        print(f"The deep check is complete. States covered: {states}.")


def _opening(name: str, finding: Finding) -> str:
    flags = {"seed": str(finding.seed), "dice": " ".join(map(str, finding.dice))}
    flags["route"] = " > ".join(finding.route or ())
    given = (f"--{flag} {for_shell(value)}" for flag, value in flags.items() if value)
    marks = (f"--mark {for_shell(mark)}" for mark in finding.marks)
    case = (f"--secret {for_shell('='.join(pair))}" for pair in finding.secrets.items())
    return " ".join(["horrorcraft play", for_shell(name), "--no-save", *marks, *case, *given])
