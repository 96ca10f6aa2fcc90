"""`horrorcraft playtest`"""

import json
from argparse import Namespace

from engine.authoring.playtest.findings import Findings
from engine.authoring.playtest.mishaps import mishaps
from engine.authoring.playtest.playtester import PlaytestPlan, cases_to_play
from engine.authoring.playtest.workers import cores, play_all
from engine.cli.output import may_overwrite
from engine.cli.streams import warn
from engine.session.profile.home import home
from engine.session.shelf import load_adventure
from engine.session.writing import Kind, write_file
from engine.story.marks import vet_loans
from engine.ui.pages.report import report_page
from engine.ui.playtest_text import mishap_lines, summary
from engine.ui.progress import progress_bar


def run(arguments: Namespace) -> int:
    adventure = load_adventure(arguments.adventure)
    warn(adventure.warnings)
    every = tuple(adventure.rules.difficulties) or ("",)
    plan = PlaytestPlan(
        runs=arguments.runs,
        seed=arguments.seed,
        policy=arguments.policy,
        characters=tuple(arguments.character),
        marks=tuple(arguments.mark),
        cases=cases_to_play(adventure, dict(arguments.secret)),
        difficulties=every if arguments.difficulty == "all" else (arguments.difficulty,),
        most_choices=arguments.max_choices,
    )
    plan.setup(0).vet(adventure)
    vet_loans(adventure, plan.marks)
    report, asks = arguments.report, not arguments.json
    overwrite = bool(report) and may_overwrite(report, Kind.REPORT, arguments.overwrite, asks)
    jobs, brawls = arguments.jobs or cores(), None
    with progress_bar(plan.runs, "games") as progress:
        tally, seconds = play_all(adventure, plan, jobs, progress)
    if plan.policy == "careful" and tally.fights:
        rival = plan.for_brawler()
        with progress_bar(rival.runs, "games by brawler") as progress:
            brawls, _ = play_all(adventure, rival, jobs, progress)
    troubles = mishaps(adventure, plan, tally, home() / "playtests") if tally.troubles else []
    found = Findings(adventure, plan, tally, seconds, troubles, brawls)
    try:
        if report:
            write_file(report, report_page(found), Kind.REPORT, overwrite)
    finally:
        # A report that cannot be written must not cost the results.
        print(json.dumps(found.record()) if arguments.json else summary(found), flush=True)
        warn(mishap_lines(found))
    return 1 if found.failed else 0
