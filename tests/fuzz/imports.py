"""Fuzz targets for other people's tables and Twine stories."""

from collections.abc import Callable

from engine.authoring.twine import import_story
from engine.core.dice.chance import Stream
from engine.core.faults import HorrorcraftError
from engine.core.files import decode
from engine.session.shelf import load_texts
from engine.solo.tables import parse_tables
from tests.fuzz.playing import shown

# The first byte of a table's input picks its kind of file.
_KINDS = ("a.csv", "a.tsv", "a.md", "a.json", "a.txt", "a.toml")
EXAMPLES = {
    "table": [
        b'\x00Omens\nd6;Omen\n1-2;"Frost; thin"\n3 to 5;Bells\n6+;Rain\n',
        b'\x01Min\tMax\tOmen\n1\t50\t"Help," she says\n51\t00\tBells\n',
        b"\x02| dice: 1d2 | A |\n|---|---|\n| 1 | x |\n| 2 | `dice: [[a#^b]]` |\n^a\n\n- y\n- z\n^b\n",
        b'\x03{"datasworn_version":"0.1.0","oracles":{"c":{"_id":"c","contents":{"t":{"_id":"t",'
        b'"type":"oracle_rollable","dice":"1d2","rows":[{"roll":{"min":1,"max":1},"text":"[x](id:y)"},'
        b'{"min":2,"max":2,"text":"y","template":{"text":"{{text>t}}"},'
        b'"oracle_rolls":[{"oracle":null,"number_of_rolls":2}]}]}}}}}',
        b"\x04# Omens\n1-3 Rats\n4-6 Bats\n",
        b"\x05[tables.t]\nrows = ['a', { text = \"{roll('d4')}\", weight = 2 }]\n",
    ],
    "twine": [
        b':: StoryData\n{"start":"A","format":"Harlowe"}\n\n:: A [tag] {"size":"1"}\n'
        b"//Hi// {x} (set: $a to 1) <<if $a>> [[B]] [[go|B]] [[on->B]] [[B<-back]]\n\n:: B\nEnd.\n",
        b':: Start\n(set: $a to (a: "x"), $n to it + 1)(if: $a contains "x" and $n > 2)[A $n]<h|'
        b'(else:)[(link: "b")[(replace: ?h)[(either: "c", "*d*")](goto: (history:)\'s last)]]\n'
        b'(click: "A")[(display: "B")](for: each _i, ...$a)[_i]\n:: B [footer]\n{[[Start]]}\n',
        b':: Start\n<<set $p to {a: [1, 2], b: "x" + random(2)}>><<switch $p.a[0]>><<case 1>>$p.b'
        b'<<default>><<w 1>><</switch>><span id="s"><<link "a">><<replace "#s">><<back>><</replace>>'
        b'<</link>></span><<textbox "$n" "">>[[Start][$i.push($n)]]\n'
        b':: W [widget]\n<<widget "w">><<if ndef $q>><<= _args[0] / 2>><</if>><</widget>>\n',
        b'<tw-storydata name="S" startnode="1" format="Chapbook"><tw-passagedata pid="1" name="A" '
        b'tags="">[note]\nx &amp; &lt;b&gt;y [[B]]</tw-passagedata><tw-passagedata pid="2" name="B">'
        b"End.</tw-passagedata></tw-storydata>",
    ],
}


def table(data: bytes) -> None:
    file, stream = _KINDS[sum(data[:1]) % len(_KINDS)], Stream.of(1, "fuzz")
    try:
        tables = parse_tables(decode(data[1:], file, []), file)
        results = [tables.roll(name, stream) for name in tables.ids[:5] * 3]
    except HorrorcraftError:
        return
    shown("\n".join(results))


def twine(data: bytes) -> None:
    try:
        written = import_story(decode(data, "a.twee", []), "a.twee").toml
    except HorrorcraftError:
        return
    # Whatever imports must load.
    load_texts({"a.toml": written})


TARGETS: dict[str, Callable[[bytes], None]] = {"table": table, "twine": twine}
