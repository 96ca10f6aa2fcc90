"""`horrorcraft import`"""

import os
from argparse import Namespace
from pathlib import Path

from engine.authoring.twine import import_files
from engine.authoring.twine.summary import summary
from engine.cli.output import deliver
from engine.cli.streams import complain, warn
from engine.core import limits
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.files import read_text
from engine.core.text import harmless
from engine.session.shelf import load_texts

_TWEE = (".twee", ".tw", ".twee2", ".tw2")


def run(arguments: Namespace) -> None:
    source, output = Path(arguments.source), Path(arguments.output)
    warnings: list[Fault] = []
    files = _twee_files(source) if os.path.isdir(source) else [source]
    if os.path.isfile(output) and any(os.path.isfile(x) and output.samefile(x) for x in files):
        raise WrongCall("the adventure cannot replace the story; name another file with -o")
    imported = import_files(_texts(files, warnings), str(source), arguments.story)
    adventure = load_texts({output.name or "story.toml": imported.toml})
    deliver(imported.toml, output, None, arguments.overwrite)
    for line in [*summary(imported, adventure), f"Wrote {output}."]:
        print(harmless(line), flush=True)
    warnings += imported.warnings
    warn(warnings[: limits.REPORTED_FAULTS])
    if (more := len(warnings) - limits.REPORTED_FAULTS) > 0:
        complain(f"{source}: and {more:,} more")


def _twee_files(folder: Path) -> list[Path]:
    """With the story's scripts. Hidden ones, such as an editor's copies, are left out."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [x for x in folders if not x.startswith(".") and x != "node_modules"]
        found += [
            Path(parent, x) for x in names if x[0] != "." and x.lower().endswith((*_TWEE, ".js"))
        ]
    if not any(file.suffix.lower() in _TWEE for file in found):
        raise FileFault(Fault("this folder has no .twee or .tw file", str(folder), code="twine"))
    return sorted(found)


def _texts(files: list[Path], warnings: list[Fault]) -> dict[str, str]:
    texts, size = {}, 0
    for file in files:
        texts[str(file)] = text = read_text(file, warnings)
        if (size := size + len(text)) > limits.FILE_BYTES:
            message = (
                f"the story's files are over the size limit of {limits.FILE_BYTES // 2**20} MB"
            )
            raise FileFault(Fault(message, str(file), code="limit"))
    return texts
