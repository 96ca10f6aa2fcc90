"""`horrorcraft list`"""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write a JSON list")


def run(arguments: Namespace) -> int:
    import json

    from engine.session.shelf import bundled, cover

    covers = {name: cover(path) for name, path in bundled().items()}
    if arguments.json:
        entries = [{"id": k, "title": v["title"], "rules": v["rules"]} for k, v in covers.items()]
        print(json.dumps(entries))
        return 0
    names = max(map(len, covers), default=0)
    titles = max((len(about["title"]) for about in covers.values()), default=0)
    for name, about in covers.items():
        rules = about["rules"] if isinstance(about["rules"], str) else " + ".join(about["rules"])
        length = f", {about['minutes']} min" if "minutes" in about else ""
        print(f"{name:{names}}  {about['title']:{titles}}  {rules}{length}")
    return 0
