"""`horrorcraft saves`"""

from argparse import Namespace

from engine.controller.commands.saving import save_rows
from engine.core.text import harmless
from engine.session.folder_store import FolderStore
from engine.session.profile.home import saves_folder
from engine.ui.columns import columns


def run(arguments: Namespace) -> None:
    lines = columns(save_rows(FolderStore()), "<<")
    print("\n".join(lines) or harmless(f"There are no saves in {saves_folder()} yet."))
