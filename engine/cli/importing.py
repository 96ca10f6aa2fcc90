"""`horrorcraft import`"""

import os
from argparse import Namespace
from pathlib import Path

from engine.authoring.twine import import_story
from engine.cli.output import deliver
from engine.cli.streams import complain, warn
from engine.core import limits
from engine.core.faults import Fault, WrongCall
from engine.core.files import read_text
from engine.core.text import counted, harmless


def run(arguments: Namespace) -> None:
    source, output = Path(arguments.source), Path(arguments.output)
    warnings: list[Fault] = []
    written, found = import_story(read_text(source, warnings), str(source), arguments.story)
    if os.path.isfile(output) and output.samefile(source):
        raise WrongCall("the adventure cannot replace the story; name another file with -o")
    deliver(written, output, None, arguments.overwrite)
    warnings += found
    warn(warnings[: limits.REPORTED_FAULTS])
    if (more := len(warnings) - limits.REPORTED_FAULTS) > 0:
        complain(f"{source}: and {more:,} more. The adventure's comments have all of the code")
    left = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    print(harmless(f"Wrote {output}{left}."))
