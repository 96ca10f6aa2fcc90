"""A file as people really save it gives the same game, or a message with the cause and the cure."""

import codecs
import re
from unicodedata import normalize

import pytest

from engine import FileFault, load_adventure, start_game
from engine.core.files import read_text

CLEAN = """\
format = 1

[adventure]
title = "Café Noël"
rules = ["horrorcraft"]
start = "entrée"
party = ["zoé"]
warnings = ["cold"]

[vars]
année = 1
wet = false

[characters.zoé]
name = "Zoé"
skills = { mécanique = 5 }
flaws = [{ name = "Slow", tags = ["swimming"] }]
items = ["clé"]

[items.clé]
name = "clé"

[monsters.ghoul]
name = "ghoul"
health = 2
attack = 1
defense = 2

[scenes.entrée]
text = [\"\"\"
It is year {année}.
“Après vous”, “merci”.

A second paragraph.\"\"\"]
do = ["année += 1"]

[[scenes.entrée.choices]]
label = "Réparer"
once = true
if = "année == 2 and has('clé') and skill('mécanique') == 5 and not wet"
check = { skill = "mécanique", target = 1, tags = ["dry"] }
goto = "cave"

[scenes.cave.encounter]
monsters = ["ghoul"]
victory.goto = "fin"

[scenes.fin]
ending = "victory"
"""


def saved(folder, data, name="story.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def played(path):
    """Every event and question of one game."""
    game = start_game(load_adventure(path), seed=3)
    seen = list(game.events)
    while game.question:
        offered = game.question["options"]
        seen += [game.question, *game.answer(offered[0]["id"] if offered else "At sea")]
    assert seen[-1]["event"] == "game_ended"
    return seen


def edited(*edits, text=CLEAN):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def escaped(text):
    """With each accent apart from its letter, and written as TOML's escape."""
    quoted = re.sub(
        r"(?m)(?<=[.])(entrée|zoé|clé)(?=[].])|^année|mécanique(?= =)", r'"\g<0>"', text
    )
    return normalize("NFD", quoted).replace("\u0301", "\\u0301").replace("\u0308", "\\u0308")


WINDOWS = CLEAN.replace("\n", "\r\n")
SAME = {
    "BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": WINDOWS,
    "BOM and CRLF": codecs.BOM_UTF8 + WINDOWS.encode(),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + WINDOWS.encode("utf-16-le"),
    "UTF-16 LE with no mark": WINDOWS.encode("utf-16-le"),
    "UTF-16 BE with no mark": CLEAN.encode("utf-16-be"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "tabs": re.sub(r"(?m)^(\S+) = ", r"\1\t=\t", CLEAN).replace("\n", "\n\t"),
    "tabs in an expression": edited("année == 2 and", "année\t==\t2\tand"),
    "no last newline": CLEAN.rstrip(),
    "decomposed accents": normalize("NFD", CLEAN),
    "some accents decomposed": edited('start = "entrée"', normalize("NFD", 'start = "entrée"')),
    "accents as escapes": escaped(CLEAN),
    "lone strings": re.sub(r'(?s)= \[("[^"]*"|""".*?""")\]', r"= \1", CLEAN),
    "defence": edited("defense", "defence"),
    "a skill's case on the sheet": edited("{ mécanique", "{ Mécanique"),
    "a skill's case in a check": edited('skill = "mécanique"', 'skill = "MÉCANIQUE"'),
    "a skill's case in an expression": edited("skill('mécanique')", "skill('Mécanique')"),
}


@pytest.mark.parametrize("form", SAME)
def test_it_gives_the_same_game_as_a_clean_file(tmp_path, form):
    path = saved(tmp_path, SAME[form], "other.toml")
    assert path.read_bytes() != CLEAN.encode()
    assert played(path) == played(saved(tmp_path, CLEAN))
    assert load_adventure(path).warnings == []


@pytest.mark.parametrize("word", ["氷室", "подвал", "तहख़ाना", "قبو", "지하실"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_ids_and_text_may_be_in_any_script(tmp_path, word, form):
    text = edited("cave", word, "Réparer", word, "année", f"{word}_1")
    events = played(saved(tmp_path, normalize(form, text)))
    word = normalize("NFC", word)
    assert word in [event.get("scene") for event in events]
    assert [(o["id"], o["text"]) for o in next(e for e in events if "options" in e)["options"]] == [
        (word, word)
    ]


def test_spaces_and_accents_in_paths_and_a_different_form_in_each_file(tmp_path):
    main, rest = CLEAN.split("[scenes.cave")
    main = main.replace("[vars]", 'include = "act one/la fin é*.toml"\n[vars]')
    folder = tmp_path / "My Adventures" / "café noël"
    saved(folder, codecs.BOM_UTF8 + main.encode(), "adventure.toml")
    saved(folder, f"[scenes.cave{rest}".encode("utf-16"), normalize("NFD", "act one/la fin é.toml"))
    assert played(folder) == played(saved(tmp_path, CLEAN))


RESOLVE = """\
format = 1
[adventure]
title = "The ford"
rules = "resolve"
start = "ford"
party = "ada"
[characters.ada]
name = "Ada"
class = "knight"
strength = 3
dexterity = 3
constitution = 3
intelligence = 3
perception = 3
willpower = 3
skills = ["melee"]
armour = "chainmail"
[monsters.wolf]
name = "wolf"
hp = 9
ac = 8
attack = 3
damage = "1d6"
initiative = 0
armour = 2
[scenes.ford]
check = { skill = "melee", target = 10 }
encounter = { monsters = "wolf", victory.goto = "bank" }
[scenes.bank]
ending = "victory"
"""


@pytest.mark.parametrize(
    "edits", [("armour", "armor"), ('["melee"]', '"Melee"', '"melee"', '"MELEE"')]
)
def test_spellings_under_other_rules(tmp_path, edits):
    other = saved(tmp_path, edited(*edits, text=RESOLVE), "other.toml")
    assert played(other) == played(saved(tmp_path, RESOLVE))


def test_windows_1252_is_read_with_a_warning(tmp_path):
    path = saved(tmp_path, WINDOWS.encode("cp1252"), "other.toml")
    assert played(path) == played(saved(tmp_path, CLEAN))
    (warning,) = load_adventure(path).warnings
    assert (warning.line, warning.severity) == (4, "warning")
    assert "Windows-1252" in warning.message


CURLY = "curly quotes", "type straight ones"
BRACKETS = "[[scenes.entrée.choices]]", "double brackets"
EQUALS = "'=' sets a var", "write '=='"
SECOND = '\nlabel = "Wait"\n[scenes.cave'
HEADER = "[scenes.entrée.choices]"
# The edits, something on the line of the fault, and what the message must say.
REFUSED = [
    (('"Zoé"', "“Zoé”"), "“Zoé”", CURLY),
    (('"Zoé"', "‘Zoé’"), "‘Zoé’", CURLY),
    (('"Zoé"', '"Zoé”'), "Zoé”", CURLY),
    (('"Zoé"', '"Zoé” # the cook'), "Zoé”", CURLY),
    (('"Slow"', '"Slow”'), "Slow”", CURLY),
    (('["cold"]', '["cold”, “dark"]'), "cold”", CURLY),
    (('paragraph."""', "paragraph.”””"), "”””", CURLY),
    (("[items.clé]", "[items.“clé”]"), "“clé”", CURLY),
    (("has('clé')", "has(‘clé’)"), "‘clé’", CURLY),
    (("[scenes.fin]", "[scenes.entrée] # again"), "# again", ("defined twice", ":29", "rename")),
    (
        ("[scenes.fin]", '[scenes."entre\\u0301e"]\n[scenes.fin]'),
        "[scenes.entrée]",
        ("defined twice", "keep one"),
    ),
    ((f"[{HEADER}]", HEADER), HEADER, BRACKETS),
    (("[scenes.cave", f"{HEADER} # 2{SECOND}"), "# 2", BRACKETS),
    ((f"[{HEADER}]", HEADER, "[scenes.cave", f"{HEADER} # 2{SECOND}"), "# 2", BRACKETS),
    (("année == 2", "année = 2"), "année = 2", EQUALS),
    (("{année}", "{1 if année = 1 else 2}"), "{1 if", EQUALS),
    (("année += 1", "année = 2 if wet = false else 3"), "else 3", EQUALS),
    (("once = true", 'once = "false"'), "once", ("true or false", "write false without quotes")),
    (("wet = false", 'wet = "false"'), "wet =", ("only a word", "write false without quotes")),
    (("not wet", "wet == 'false'"), "wet ==", ("only a word", "take no quotes")),
    (("defense = 2", "defense = 2\ndefence = 3"), "defence", ("the same key", "keep one")),
    (("= 5 }", "= 5, MÉCANIQUE = 4 }"), "MÉCANIQUE", ("given twice",)),
    (("once = true", "onse = true"), "onse", ("unknown key", "did you mean 'once'")),
    (("format = 1", "```toml\nformat = 1"), "```", ("Markdown", "delete it")),
    (("format = 1", "{\\rtf1 format = 1"), "rtf", ("rich text", "plain text")),
    (("health = 2", "health: 2"), "health", ("'=', not ':'",)),
    (("health = 2", "health =\xa02"), "health", ("special space", "plain one")),
    (("[scenes.fin]", "[scenes.the end]"), "the end", ("a space", "'-'")),
    (("[scenes.fin]", "\ufeff[scenes.fin]"), "[scenes.fin]", ("invisible", "U+FEFF")),
]


@pytest.mark.parametrize(("edits", "on_the_line", "words"), REFUSED)
def test_a_slip_gets_its_cause_its_line_and_its_cure(tmp_path, edits, on_the_line, words):
    text = edited(*edits)
    with pytest.raises(FileFault) as caught:
        load_adventure(saved(tmp_path, text.replace("\n", "\r\n")))
    (fault,) = caught.value.faults
    assert fault.line == text.count("\n", 0, text.index(on_the_line)) + 1
    assert [word for word in words if word not in fault.message] == []


def test_curly_quotes_in_prose_are_not_blamed_for_another_slip(tmp_path):
    with pytest.raises(FileFault, match="a comma or a closing bracket is missing"):
        load_adventure(saved(tmp_path, edited('"Slow", tags', '"“Slow”, they say" tags')))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["£5", "½ × ¼", "ÀÉÎÕÜ", "“Hi” …", "charset=cp1252 é", ""])
def test_short_or_odd_text_is_read_as_it_was_written(tmp_path, text, encoding):
    assert read_text(saved(tmp_path, text.encode(encoding)), []) == text


@pytest.mark.parametrize("data", [b"\x89PNG\0\0", b"a = '\x81'"])
def test_what_cannot_be_decoded_is_refused_with_the_cure(tmp_path, data):
    with pytest.raises(FileFault, match="save it as UTF-8"):
        load_adventure(saved(tmp_path, data))
