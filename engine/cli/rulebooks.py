"""The rules that `--rules` names."""

import re
from collections.abc import Sequence

from engine.adventure.rulebook import BadRules, Rulebook
from engine.core.faults import WrongCall
from engine.rules.catalogue import CATALOGUE


def chosen_rules(words: Sequence[str] | None) -> Rulebook:
    """The names may be apart, or joined by commas or plus signs."""
    try:
        return CATALOGUE.rulebook(re.findall(r"[^\s,+]+", " ".join(words or ["horrorcraft"])))
    except BadRules as error:
        raise WrongCall(str(error)) from None
