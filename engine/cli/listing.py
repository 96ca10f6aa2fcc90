"""`horrorcraft list`"""

import json
from argparse import Namespace

from engine.session.shelf import bundled, cover
from engine.ui.columns import columns


def run(arguments: Namespace) -> None:
    covers = {name: cover(path) for name, path in bundled().items()}
    if arguments.json:
        entries = [{"id": k, "title": v["title"], "rules": v["rules"]} for k, v in covers.items()]
        print(json.dumps(entries))
        return
    rows = []
    for name, about in covers.items():
        rules = about["rules"] if isinstance(about["rules"], str) else " + ".join(about["rules"])
        length = f", {about['minutes']} min" if "minutes" in about else ""
        rows.append((name, about["title"], f"{rules}{length}"))
    print("\n".join(columns(rows, "<<<")))
