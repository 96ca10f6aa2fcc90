"""`horrorcraft freeplay`"""

from argparse import Namespace

from engine.cli.play import begin, set_up
from engine.cli.rulebooks import chosen_rules
from engine.cli.streams import warn
from engine.core import limits
from engine.core.faults import Fault
from engine.solo.freeplay.adventure import free_adventure, read_own
from engine.solo.freeplay.asides import keep_tables
from engine.solo.tables import Overrides


def run(arguments: Namespace) -> None:
    rules, warnings = chosen_rules(arguments.rules), list[Fault]()
    own = read_own(arguments.monsters, warnings)
    own |= keep_tables(arguments.tables, warnings, Overrides(tuple(arguments.overrules or ())))
    warn(warnings)
    # The party is everyone named, and one file may hold several characters.
    setup, notices = set_up(free_adventure(rules, own, limits.PARTY), arguments)
    party_size = min(len(setup.characters) or 1, limits.PARTY)
    begin(free_adventure(rules, own, party_size), setup, notices, arguments)
