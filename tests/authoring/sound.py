"""A sound adventure to plant faults in, and a way to check one."""

from engine.adventure.source.files import Sources
from engine.authoring.verdict import check_sources

SOUND = """\
format = 1

[adventure]
title = "The Ice House"
rules = "horrorcraft"
start = "yard"
party = ["ada"]

[vars]
hour = 0

[characters.ada]
name = "Ada"
skills = { medicine = 5, stealth = 4 }

[items.key]
name = "key"

[clues.frost]
name = "The frost is on the inside"

[monsters.ghoul]
name = "ghoul"
health = 3
attack = 2

[scenes.yard]
text = "It is {hour} o'clock."

[[scenes.yard.choices]]
id = "search"
label = "Search the woodpile"
once = true
do = ["give('key')", "hour += 1"]

[[scenes.yard.choices]]
id = "unlock"
label = "Unlock the door"
if = "has('key')"
goto = "hall"

[scenes.hall]
do = ["discover('frost')"]

[[scenes.hall.choices]]
id = "creep"
label = "Creep downstairs"
check = { skill = "stealth", target = 2 }
success.goto = "cellar"
failure.goto = "stairs"

[[scenes.hall.choices]]
id = "back"
label = "Go back"
goto = "yard"

[scenes.stairs.encounter]
monsters = ["ghoul"]
victory.goto = "cellar"
fled.goto = "hall"

[scenes.cellar]
choices = [{ id = "climb", label = "Climb out", goto = "dawn" }]

[scenes.dawn]
ending = "victory"
"""
MARK = "  # here"


def planted(*edits):
    """The sound adventure with each old piece replaced by the new one after it."""
    text = SOUND
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def marked_line(text):
    return text.count("\n", 0, text.index(MARK)) + 1


def checked(text, deep=False):
    return check_sources(Sources({"test.toml": text}), deep=deep)
