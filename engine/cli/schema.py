"""`horrorcraft schema`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import rules_flag


def arguments(parser: ArgumentParser) -> None:
    rules_flag(parser, default="all of them")


def run(arguments: Namespace) -> int:
    import json

    from engine.analysis.schema import adventure_schema
    from engine.cli.rulebooks import chosen_rules
    from engine.rules.catalogue import CATALOGUE

    modules = chosen_rules(arguments.rules).modules[1:] if arguments.rules else CATALOGUE.modules()
    print(json.dumps(adventure_schema(modules), indent=2))
    return 0
