"""A small adventure for an author to start from.

The story is one template, with a line such as `$monster` wherever rules add keys. Each module's
starter has its lines under a heading such as `[monster]`. They are copied as text, with comments.
"""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import tomli_w

from engine.adventure.rulebook import Rulebook, RuleModule
from engine.authoring.schema import adventure_schema
from engine.core.faults import WrongCall
from engine.core.files import read_text
from engine.core.text import listed, one_line

_TEMPLATE = Path(__file__).with_name("starter.toml.in")
SCHEMA_FILE = "adventure.schema.json"
_SLOT = re.compile(r"^\$([a-z]+)\n", re.MULTILINE)
_HEADING = re.compile(r"^\[(\w+)\]\s*\n", re.MULTILINE)


def starter(title: str, rules: Rulebook) -> str:
    template = _TEMPLATE.read_text("utf-8")
    slots = dict.fromkeys(_SLOT.findall(template), "")
    for module in rules.modules[1:]:
        for slot, lines in _sections(module):
            if slot not in slots:
                known = listed(f"[{each}]" for each in slots)
                raise WrongCall(f"{module.starter} has [{slot}], but a starter has only {known}")
            slots[slot] += f"{lines.strip()}\n"
    named = rules.names[0] if len(rules.names) == 1 else rules.names
    # The title is put in last, so that nothing in it is taken for part of the template.
    text = _SLOT.sub(lambda slot: slots[slot[1]], template).replace("$RULES", json.dumps(named))
    return text.replace("$TITLE\n", tomli_w.dumps({"title": one_line(title)}))


def _sections(module: RuleModule) -> Iterable[tuple[str, str]]:
    # A wound module that has no keys has nothing to add.
    if not module.starter and (module.keys or module.role != "wounds"):
        raise WrongCall(f"there is no starter for '{module.name}'; copy one of its own examples")
    _, *pieces = _HEADING.split(read_text(module.starter, []) if module.starter else "")
    return zip(pieces[::2], pieces[1::2], strict=True)


def schema_text(modules: Sequence[RuleModule]) -> str:
    return json.dumps(adventure_schema(modules), indent=2) + "\n"
