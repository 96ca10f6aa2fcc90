"""`horrorcraft playtest`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import (
    adventure_argument,
    between,
    chosen_seed,
    output_file,
    overwrite_flag,
    seed_flag,
)
from engine.cli.streams import complain, warn


def arguments(parser: ArgumentParser) -> None:
    add, count = parser.add_argument, between(1, 10**12 - 1)
    adventure_argument(parser)
    add("--runs", type=count, default=1000, metavar="N", help="how many games (1000)")
    seed_flag(parser)
    add("--jobs", type=count, metavar="N", help="how many processes (one for each core)")
    add("--policy", choices=("random", "careful"), default="random", help="how to play (random)")
    add(
        "--character",
        action="append",
        default=[],
        metavar="ID",
        help="who to play; repeat it for a party (any of the ready-made ones)",
    )
    add("--difficulty", default="", metavar="D", help="a difficulty, or 'all' for each in turn")
    add(
        "--max-choices",
        type=count,
        default=2000,
        metavar="N",
        help="give a game up as never ending after so many (2000)",
    )
    add("--json", action="store_true", help="write one JSON object")
    add(
        "--report", type=output_file, metavar="FILE", help="write a web page, with charts and a map"
    )
    overwrite_flag(parser, "--report")


def run(arguments: Namespace) -> int:
    import json

    from engine.authoring.playtest.findings import Findings
    from engine.authoring.playtest.mishaps import mishaps
    from engine.authoring.playtest.playtester import PlaytestPlan
    from engine.authoring.playtest.workers import cores, play_all
    from engine.cli.output import may_overwrite
    from engine.session.profile.home import home
    from engine.session.shelf import load_adventure
    from engine.session.writing import Kind, write_file
    from engine.ui.playtest_text import mishap_lines, summary
    from engine.ui.progress import progress_bar

    adventure = load_adventure(arguments.adventure)
    warn(adventure.warnings)
    every = tuple(adventure.rules.difficulties) or ("",)
    plan = PlaytestPlan(
        runs=arguments.runs,
        seed=chosen_seed(arguments),
        policy=arguments.policy,
        characters=tuple(arguments.character),
        difficulties=every if arguments.difficulty == "all" else (arguments.difficulty,),
        most_choices=arguments.max_choices,
    )
    plan.setup(0).vet(adventure)
    report, asks = arguments.report, not arguments.json
    overwrite = bool(report) and may_overwrite(report, Kind.REPORT, arguments.overwrite, asks)
    with progress_bar(plan.runs, "games") as progress:
        tally, seconds = play_all(adventure, plan, arguments.jobs or cores(), progress)
    troubles = mishaps(adventure, plan, tally, home() / "playtests") if tally.troubles else []
    found = Findings(adventure, plan, tally, seconds, troubles)
    try:
        if report:
            from engine.ui.pages.report import report_page

            write_file(report, report_page(found), Kind.REPORT, overwrite)
    finally:
        # A report that cannot be written must not cost the results.
        print(json.dumps(found.record()) if arguments.json else summary(found), flush=True)
        for line in mishap_lines(found):
            complain(line)
    return 1 if found.failed else 0
