"""Random stories are played by a plain reading of their code, and as imported. Both must agree."""

import random
import re

import pytest

from tests.authoring.twine.stories import Imported

PAGES = ["Start", "P1", "P2"]
HARLOWE = {
    "set": "(set: ${0} to (${1} + {2}) % 3)",
    "print": " v${0} ",
    "if": "(if: ${0} is {1})[ {2} ](else-if: ${3} > 0)[ {4} ](else:)[ {5} ]",
    "link": "[[L{0}->{1}]]",
    "reveal": '(link: "L{0}")[ {1} ]',
    "goto": '(if: ${0} is {1})[(goto: "End")]',
}
SUGARCUBE = {
    "set": "<<set ${0} to (${1} + {2}) % 3>>",
    "print": " v${0} ",
    "if": "<<if ${0} is {1}>> {2} <<elseif ${3} gt 0>> {4} <<else>> {5} <</if>>",
    "link": "[[L{0}->{1}]]",
    "reveal": '<<linkreplace "L{0}">> {1} <</linkreplace>>',
    "goto": '<<if ${0} is {1}>><<goto "End">><</if>>',
}


def invented(chance, depth=0):
    def node():
        a, b, n, tag = *chance.choices("ab", k=2), chance.randrange(3), chance.randrange(10**6)
        kinds = (
            ["words"] * 3
            + ["set", "set", "print", "print", "link"]
            + ["if", "if", "reveal"] * (depth < 3)
        )
        match chance.choice(kinds if chance.random() < 0.97 else ["goto"]):
            case "words":
                return "words", f" W{tag} " + chance.choice(["", "\n"])
            case "if":
                yes, maybe, no = (invented(chance, depth + 1) for _ in range(3))
                return "if", a, n, yes, b, maybe, no
            case "reveal":
                return "reveal", tag, [("words", "W0 "), *invented(chance, depth + 1)]
            case kind:
                return kind, *{
                    "set": (a, b, n),
                    "print": (a,),
                    "link": (tag, chance.choice(PAGES)),
                    "goto": (a, n),
                }[kind]

    return [node() for _ in range(chance.randint(0, 7 - 2 * depth))]


def written(body, forms):
    parts = (
        (kind, [written(x, forms) if isinstance(x, list) else x for x in args])
        for kind, *args in body
    )
    return "".join(forms.get(kind, "{0}").format(*args) for kind, args in parts)


class Reader:
    def __init__(self, pages):
        self.pages, self.vars = pages, {"a": 0, "b": 0}
        self.click(("link", 0, "Start"))

    def click(self, link):
        self.words, self.has_left = [], False
        if link[0] == "link":
            self.links = {}
        self.links.pop(f"L{link[1]}", None)
        self.run(self.pages[link[2]] if link[0] == "link" else link[2])
        if self.has_left:
            self.words, self.links = ["W1"], {}

    def run(self, body):
        for node in body:
            match node:
                case "words", words:
                    self.words += words.split()
                case "print", name:
                    self.words.append(f"v{self.vars[name]}")
                case "set", name, other, more:
                    self.vars[name] = (self.vars[other] + more) % 3
                case "if", name, wanted, yes, other, maybe, no:
                    self.run(
                        yes if self.vars[name] == wanted else maybe if self.vars[other] else no
                    )
                case "goto", name, wanted:
                    self.has_left |= self.vars[name] == wanted
                case _:
                    self.links[f"L{node[1]}"] = node


def agree(seed):
    chance = random.Random(seed)
    format, forms, first = chance.choice(
        [
            ("Harlowe", HARLOWE, ":: Init [startup]\n(set: $a to 0, $b to 0)"),
            ("SugarCube", SUGARCUBE, ":: StoryInit\n<<set $a to 0, $b to 0>>"),
        ]
    )
    pages = {name: invented(chance) for name in PAGES}
    text = "".join(f":: {name}\n{written(body, forms)}\n" for name, body in pages.items())
    # With an ending of its own, no link to the start is taken for a restart.
    done = Imported(f':: StoryData\n{{"format": "{format}"}}\n{text}:: End\nW1\n{first}')
    reader = Reader(pages)
    for _ in range(25):
        shown = [word for word in re.findall(r"[WvL]\d+", " ".join(done.prose)) if word[0] != "L"]
        assert (shown, sorted(done.labels)) == (reader.words, sorted(reader.links)), text
        if not reader.links:
            break
        label = chance.choice(done.labels)
        done.click(label)
        reader.click(reader.links[label])


@pytest.mark.parametrize("seed", range(30))
def test_the_same_words_and_links_come_in_the_same_order(seed):
    agree(seed)
