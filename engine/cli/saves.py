"""`horrorcraft saves`"""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Each line has the save's name, then its adventure, characters, place and time."


def run(arguments: Namespace) -> int:
    from engine.core.text import one_line
    from engine.session.home import saves_folder
    from engine.ui.commands.keeping import save_rows

    rows = save_rows()
    width = max((len(name) for name, _ in rows), default=0)
    for name, facts in rows:
        print(f"{one_line(name):{width}}  {one_line(facts)}")
    if not rows:
        print(f"There are no saves in {saves_folder()} yet.")
    return 0
