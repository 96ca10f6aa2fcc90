"""`horrorcraft publish`"""

from argparse import Namespace
from pathlib import Path

from engine.adventure.model import Adventure
from engine.adventure.source.files import MAIN_FILE
from engine.authoring.check.playthroughs import failed_tests
from engine.cli.output import may_overwrite
from engine.cli.streams import complain, warn
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import harmless, one_line
from engine.publishing.download import get_runtime
from engine.publishing.page import web_page, zipped
from engine.publishing.pyodide import read_runtime
from engine.publishing.stories import edition_of
from engine.session.shelf import bundled, find_adventure, load_adventure
from engine.session.writing import Kind, real_path, write_file
from engine.ui.progress import progress_bar


def run(arguments: Namespace) -> None:
    path, folder = arguments.output, arguments.runtime
    if path.suffix.lower() not in (".html", ".htm", ".zip"):
        raise WrongCall(f"end '{path}' in .html, or in .zip for a site that takes one")
    if not (arguments.adventures or arguments.all):
        raise WrongCall("name an adventure to publish, or give --all")
    adventures = _sound([*arguments.adventures, *(bundled().values() if arguments.all else ())])
    edition = edition_of(adventures, arguments.all, one_line(arguments.title))
    overwrite = may_overwrite(path, Kind.PAGE, arguments.overwrite)
    runtime = read_runtime(folder) if folder else get_runtime(complain, progress_bar)
    page = web_page(edition, adventures, runtime)
    data = zipped(page) if path.suffix.lower() == ".zip" else page.encode()
    write_file(path, data, Kind.PAGE, overwrite)
    print(harmless(f"Wrote {path}, {len(data) / 1e6:.1f} MB."))


def _sound(names: list[str | Path]) -> list[Adventure]:
    """Each adventure once. Raises the errors that `check` would find in any of them."""
    adventures: dict[Path, Adventure] = {}
    faults: list[Fault] = []
    for name in names:
        try:
            path = find_adventure(name)
            main = real_path(path / MAIN_FILE if path.is_dir() else path)
            if main not in adventures:
                adventures[main] = load_adventure(path)
                warn(adventures[main].warnings)
                faults += failed_tests(adventures[main])
        except FileFault as error:
            faults += error.faults
    if faults:
        raise FileFault(*faults, Fault("Nothing was published; mend the errors first."))
    return list(adventures.values())
