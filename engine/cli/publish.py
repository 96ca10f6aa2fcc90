"""`horrorcraft publish`"""

from argparse import Namespace

from engine.publishing.page import web_page
from engine.publishing.pyodide import cache_folder, read_runtime
from engine.publishing.stories import edition_of
from engine.session.shelf import bundled, load_adventure
from engine.session.writing import write_file


def run(arguments: Namespace) -> None:
    names = [*arguments.adventures, *(bundled().values() if arguments.all else ())]
    adventures = [load_adventure(name) for name in names]
    edition = edition_of(adventures, arguments.all, arguments.title)
    page = web_page(edition, adventures, read_runtime(arguments.runtime or cache_folder()))
    write_file(arguments.output, page, overwrite=True)
