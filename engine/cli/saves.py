"""`horrorcraft saves`"""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Each line has the save's name, then its adventure, characters, place and time."


def run(arguments: Namespace) -> int:
    from engine.core.text import harmless
    from engine.session.profile.home import saves_folder
    from engine.ui.columns import columns
    from engine.ui.commands.keeping import save_rows

    rows = save_rows()
    print(
        "\n".join(columns(rows, "<<")) or harmless(f"There are no saves in {saves_folder()} yet.")
    )
    return 0
