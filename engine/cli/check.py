"""`horrorcraft check`"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from engine.cli.streams import complain

if TYPE_CHECKING:
    from engine.authoring.check.verdict import Verdict


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("adventure", metavar="ADVENTURE", help="a path, or a bundled one's name")
    parser.add_argument(
        "--deep", action="store_true", help="search every state for dead ends and traps"
    )
    parser.add_argument("--json", action="store_true", help="write one JSON object")


def run(arguments: Namespace) -> int:
    import gc

    from engine.authoring.check.verdict import check

    # Nearly all that is made here is kept to the end, so collecting would only take time.
    gc.disable()
    try:
        verdict = check(arguments.adventure, arguments.deep)
    finally:
        gc.freeze()
        gc.enable()
    if arguments.json:
        _write_json(verdict, arguments.deep)
    else:
        _write_text(verdict, arguments.adventure, arguments.deep)
    return 1 if verdict.count("error") else 0


def _write_json(verdict: "Verdict", deep: bool) -> None:
    import json

    report: dict[str, object] = {"problems": [finding.record() for finding in verdict.findings]}
    if deep:
        report |= {"complete": not verdict.shortfall, "states": verdict.states}
        if verdict.shortfall:
            report["reason"] = verdict.shortfall
    print(json.dumps(report))


def _write_text(verdict: "Verdict", name: str, deep: bool) -> None:
    from functools import cache

    from engine.core.text import counted, harmless, listed
    from engine.ui.excerpts import excerpt

    lines = cache(lambda file: verdict.texts.get(file, "").split("\n"))
    for finding in verdict.findings:
        fault = finding.fault
        complain(str(fault))
        if fault.file in verdict.texts and 0 < fault.line <= len(lines(fault.file)):
            complain(excerpt(lines(fault.file)[fault.line - 1], fault.line, fault.column))
    totals = [counted(n, kind) for kind in ("error", "warning") if (n := verdict.count(kind))]
    print(harmless(f"{name}: {listed(totals) or 'no problems found'}."))
    if deep:
        states = f"{verdict.states:,} {'state' if verdict.states == 1 else 'states'}"
        if not verdict.shortfall:
            print(f"The deep check is complete: it searched {states}.")
        elif verdict.states:
            print(harmless(f"The deep check is incomplete, after {states}: {verdict.shortfall}."))
            print("Other faults may lie in what it did not search.")
        else:
            print(harmless(f"The deep check is incomplete: {verdict.shortfall}."))
