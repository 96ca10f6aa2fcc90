"""A small adventure for an author to start from, under any of the bundled rules."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import tomli_w

from engine.adventure.rulebook import Rulebook
from engine.authoring.schema import adventure_schema
from engine.core.faults import WrongCall
from engine.core.text import one_line

_HERE = Path(__file__).parent
SCHEMA_FILE = "adventure.schema.json"
# A line that is only for some rules starts with their names, as in "<resolve|fathach> ".
_ONLY_FOR = re.compile(r"<([\w|-]+)> ?")


def starter(title: str, rules: Rulebook) -> str:
    template = (_HERE / "adventure.toml.in").read_text("utf-8")
    if strangers := [name for name in rules.names if not re.search(f"[<|]{name}[|>]", template)]:
        raise WrongCall(f"there is no starter for '{strangers[0]}'; copy one of its own examples")
    named = rules.names[0] if len(rules.names) == 1 else rules.names
    # The title is put in last, so that nothing in it is taken for part of the template.
    text = "".join(_lines_for(template, rules.names)).replace("$RULES", json.dumps(named))
    return text.replace("$TITLE\n", tomli_w.dumps({"title": one_line(title)}))


def _lines_for(template: str, names: Sequence[str]) -> list[str]:
    lines = []
    for line in template.splitlines(keepends=True):
        mark = _ONLY_FOR.match(line)
        if not mark or set(mark[1].split("|")) & set(names):
            lines.append(line[mark.end() :] if mark else line)
    return lines


def schema_text(rules: Rulebook) -> str:
    return json.dumps(adventure_schema(rules.modules[1:]), indent=2) + "\n"
