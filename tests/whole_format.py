"""One small adventure that uses stats, varying text, inner choices, storylets and reactions."""

LIGHTHOUSE = """
[vars]
oil = { start = 8, min = 0, max = 10, name = "Lamp oil" }
mood = { start = "calm", values = ["calm", "angry"] }
word = ""
coins = 7
[derived]
dark = "oil == 0"
[clues.log]
name = "The log"
description = [{ lines = "3 May\\n  Fog." }, { if = "word != ''", text = "You said {word}." }]
[triggers.gutter]
on = "stat_changed"
if = "event.var == 'oil' and event.value < 8"
text = "The flame gutters."
[[triggers.gutter.choices]]
label = "Shield the flame"
text = "It steadies at {event.value}."
choices = [{ label = "Breathe" }, { label = "Pray" }]
[[triggers.gutter.choices]]
label = "Let it be"
[scenes.start]
prompt = [
  { sequence = ["You have never been here.", "The lamp room again."] },
  { cycle = ["Tick.", "Tock."] },
  { if = "dark", text = "You see nothing.", else = "You have {coins} coins." },
]
offer = "night"
[[scenes.start.choices]]
label = "Talk to the keeper"
text = "He looks up."
do = "oil -= 1"
[[scenes.start.choices.choices]]
label = "Accuse him"
do = "mood = 'angry'"
choices = [
  { label = "Press him hard", do = "discover('log')" },
  { label = "Back down", if = "mood == 'angry'", do = "mood = 'calm'" },
]
[[scenes.start.choices.choices]]
label = "Pay him"
do = "coins -= 1"
[[scenes.start.choices]]
id = "wait"
label = "Wait"
draw = "night"
[[scenes.start.choices]]
id = "climb"
label = "Climb the rail"
stakes = "A fall would be bad."
check = { skill = "athletics", target = 1, bonus = [{ if = "knows('log')", by = 2, why = "log" }] }
push = { label = "Leap", stakes = "The rocks.", failure.goto = "rocks" }
success.goto = "door"
[scenes.gull]
storylet = { pool = "night", once = true, label = "Watch the gull" }
text = "It has been on the rail for an hour."
choices = [{ label = "Shoo it", return = true }]
[scenes.door]
input = { text = "What is the word?", answers = ["echo"], into = "word" }
success.goto = "stair"
failure.text = "Nothing stirs."
goto = "start"
[scenes.stair]
then = "dawn"
choices = [{ label = "Run" }, { label = "Creep", choices = [{ label = "Left" }, { label = "Right" }] }]
[scenes.rocks]
ending = "defeat"
[scenes.dawn]
ending = "victory"
"""


def edited(*edits):
    """With each pair of an old text and a new one replaced, wherever it is."""
    text = LIGHTHOUSE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text
