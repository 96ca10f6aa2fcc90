"""`horrorcraft schema`"""

import json
from argparse import Namespace

from engine.authoring.schema import adventure_schema
from engine.cli.output import deliver
from engine.cli.rulebooks import chosen_rules
from engine.rules.catalogue import CATALOGUE
from engine.session.writing import Kind


def run(arguments: Namespace) -> int:
    modules = chosen_rules(arguments.rules).modules[1:] if arguments.rules else CATALOGUE.modules()
    text = json.dumps(adventure_schema(modules), indent=2) + "\n"
    deliver(text, arguments.output, Kind.SCHEMA, arguments.overwrite)
    return 0
