"""`horrorcraft` alone"""

from argparse import Namespace

from engine.cli.launch import keeper_for, launch, open_console
from engine.cli.resume import reopen, resume
from engine.cli.streams import at_terminal
from engine.controller.menu import pick_game
from engine.core.faults import FileFault
from engine.session.folder_store import FolderStore
from engine.session.notices import fault_notice, info
from engine.session.profile.home import live_first, saves_folder
from engine.session.profile.settings import read_settings


def run(arguments: Namespace) -> None:
    console = open_console(read_settings(), arguments.plain_menu)
    about = "Solo tabletop one-shots. 'horrorcraft --help' lists the other commands."
    console.tell([info("menu", "Horrorcraft", [("", about)])])
    while True:
        saves = {path.stem: about for path, about in live_first() if about}
        try:
            picked = console.converse(pick_game(FolderStore(), saves, at_terminal()))
            if not isinstance(picked, str):
                break
            reopened = reopen(saves_folder() / f"{picked}.toml", arguments)
        except FileFault as error:
            console.tell([fault_notice(str(error))])
        else:
            resume(*reopened, arguments, console)
            return
    launch(picked, keeper_for(picked, arguments), picked.events, arguments, console)
