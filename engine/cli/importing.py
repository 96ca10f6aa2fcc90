"""`horrorcraft import`"""

import os
from argparse import ArgumentParser, Namespace

from engine.cli.streams import complain, warn


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="STORY", help="a Twee 3 file, or Twine 2 HTML")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the adventure to write"
    )
    parser.add_argument("--story", metavar="TITLE", help="which story, in an archive of several")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it is there")


def run(arguments: Namespace) -> int:
    from pathlib import Path

    from engine.cli.seating import confirm
    from engine.core import limits
    from engine.core.faults import Fault, FileFault, WrongCall
    from engine.core.files import read_text
    from engine.core.text import counted, harmless
    from engine.session.stored import write_whole
    from engine.solo.twine import import_story

    source, output = Path(arguments.source), Path(arguments.output)
    warnings: list[Fault] = []
    written, found = import_story(read_text(source, warnings), str(source), arguments.story)
    if os.path.isfile(output):
        if output.samefile(source):
            raise WrongCall("the adventure cannot replace the story; name another file with -o")
        if not arguments.overwrite and not confirm(harmless(f"Replace {output}?")):
            message = "this file is already there; name another, or add --overwrite"
            raise FileFault(Fault(message, str(output), code="exists"))
    write_whole(output, written)
    warnings += found
    warn(warnings[: limits.REPORTED_FAULTS])
    if (more := len(warnings) - limits.REPORTED_FAULTS) > 0:
        complain(f"{source}: and {more:,} more. The adventure's comments have all of the code")
    left = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    print(harmless(f"Wrote {output}{left}."))
    return 0
