"""Small random adventures."""

import json
import random
from typing import ClassVar

from tests.support import adventure


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


class Author:
    """Writes the body of an adventure. Nothing in it does harm, so every guess can come true."""

    check: ClassVar = {"skill": "luck", "target": 1}

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.scenes = ["start", *(f"s{n}" for n in range(self.chance.randint(2, 4)))]
        self.has_company = self.sometimes(0.2)

    def sometimes(self, chance):
        return self.chance.random() < chance

    def condition(self):
        pick, n = self.chance.choice, self.chance.randint(0, 2)
        tests = [
            f"clock {pick(['>=', '<', '==', '!='])} {n}",
            f"gold {pick(['>=', '<', '=='])} {n}",
            f"die {pick(['>', '<=', '=='])} {n}",
            *("lit", "has('key')", f"count('key') > {n}", "knows('name')", "mood == 'grim'"),
            f"visited('{pick(self.scenes)}') > {n}",
            f"chosen('{pick(self.scenes)}.c0')",
            f"here == '{pick(self.scenes)}'",
            *(["in_party('bo')", "able('bo')", "actor == 'bo'"] * self.has_company),
        ]
        test = pick(["", "not "]) + pick(tests)
        return f"{test} {pick(['and', 'or'])} {self.condition()}" if self.sometimes(0.2) else test

    def line(self):
        if self.sometimes(0.15):
            return {"if": self.condition(), "do": [self.line()]}
        return self.chance.choice(
            [
                {"if": "clock < 4", "do": "clock += 1"},
                {"if": "count('key') < 2", "do": "give('key')"},
                *("gold = min(gold + 1, 3)", "gold = max(0, gold - 1)", "gold = die"),
                *("die = roll('1d3')", "die = 0", "lit = true", "lit = not lit", "lose('key')"),
                *("discover('name')", "mood = table('moods')", "mood = 'calm'"),
                *(["join('bo')", "leave('bo')"] * 2 * self.has_company),
            ]
        )

    def goto(self, scenes):
        if self.sometimes(0.7):
            return self.chance.choice(scenes)
        routes = [{"if": self.condition(), "to": self.chance.choice(scenes)}]
        return routes + [{"to": self.chance.choice(scenes)}] * self.sometimes(0.6)

    def step(self, leads=0.6, checks=0.15):
        step = {}
        if self.sometimes(0.6):
            step["do"] = [self.line() for _ in range(self.chance.randint(1, 2))]
        if self.sometimes(checks):
            step["check"] = self.check
            step |= {"success": self.step(0.4, 0), "failure": self.step(0.4, 0)}
        if self.sometimes(0.06):
            step["call"] = "aside"
        if self.sometimes(leads):
            step["goto"] = self.goto([*self.scenes, "won", "lost"])
        return step

    def choice(self, number, step):
        choice = {"id": f"c{number}", "label": "Go", **step}
        for key, chance in (("if", 0.3), ("requires", 0.1)):
            if self.sometimes(chance):
                choice[key] = self.condition()
        return choice | {"once": self.sometimes(0.3), "fallback": self.sometimes(0.1)}

    def sections(self):
        scenes = {name: {"ending": "victory"} for name in ("won", "lost")}
        for at, name in enumerate(self.scenes):
            scenes[name] = {"do": [self.line()] * self.sometimes(0.4)}
            # Only forwards, so that no game goes round without a question.
            if self.sometimes(0.2):
                onward = self.chance.choice([*self.scenes[at + 1 :], "won"])
                scenes[name]["goto"] = [{"if": self.condition(), "to": onward}]
            count = self.chance.randint(1, 4)
            scenes[name]["choices"] = [self.choice(n, self.step()) for n in range(count)]
        back = [self.choice(n, {"do": [self.line()], "return": True}) for n in range(2)]
        back += [self.choice(2, {"goto": self.goto(self.scenes)})] * self.sometimes(0.5)
        scenes["aside"] = {"choices": back}
        key = {"name": "Key"}
        if self.sometimes(0.3):
            key["use"] = {
                "consumed": self.sometimes(0.5),
                "do": [self.line()] * self.sometimes(0.6),
            }
        sections = {
            "vars": {"clock": 0, "gold": 1, "die": 0, "lit": False, "mood": "calm"},
            "items": {"key": key},
            "clues": {"name": {"name": "The name"}},
            "tables": {"moods": {"rows": ["calm", "grim"]}},
            "characters.bo": {"name": "Bo", "items": ["key"], "skills": {"luck": 1}},
            "scenes": scenes,
        }
        if self.sometimes(0.3):
            trigger = {"if": self.condition(), "once": self.sometimes(0.6), "do": [self.line()]}
            if self.sometimes(0.5):
                trigger["goto"] = self.goto(self.scenes)
            sections["triggers"] = {"bell": trigger}
        return sections

    def body(self):
        return "\n".join(
            "\n".join([f"[{section}]", *(f"{k} = {toml(v)}" for k, v in table.items())])
            for section, table in self.sections().items()
        )


_RESOLVE = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower")
SYSTEMS = {
    "horrorcraft": {
        "character": {"skills": {"toughness": 1, "sanity": 1}},
        "check": {"skill": "luck", "target": 2},
        "monster": {"health": 4, "attack": 6, "fear": 2},
        "lines": ["injure(9)", "madden(9)", "poison(6, 3)", "heal(1)"],
        "tests": ["madness > 2", "successes > 1"],
        "fates": ["dying", "dead", "insane"],
    },
    "resolve": {
        "character": {"class": "vicar", "hp": 5, "resolve": 6, **dict.fromkeys(_RESOLVE, 2)},
        "check": {"attribute": "strength", "target": 12},
        "monster": {"hp": 4, "ac": 10, "attack": 4, "damage": "1d4", "initiative": 0, "stress": 2},
        "lines": ["injure(3)", "stress(2)", "stress(2, who='all')", "calm(2)", "rouse(who='all')"],
        "tests": ["resolve < 4", "bloodied"],
        "fates": ["dead", "fainted"],
    },
    "fathach": {
        "character": {},
        "check": {"approach": "body", "target": 1},
        "monster": {},
        "lines": ["scare()", "scare(who='all')", "calm()"],
        "tests": ["scared", "reaction == 'wary'"],
        "fates": ["routed"],
    },
}


class CruelAuthor(Author):
    """Adds fights, harm, gauges and fates, under any rules."""

    def __init__(self, seed, rules):
        super().__init__(seed)
        self.rules, self.system = rules, SYSTEMS[rules[0]]
        self.check, self.has_company = self.system["check"], self.sometimes(0.5)

    def condition(self):
        return (
            self.chance.choice(self.system["tests"])
            if self.sometimes(0.15)
            else super().condition()
        )

    def line(self):
        return self.chance.choice(self.system["lines"]) if self.sometimes(0.3) else super().line()

    def interlude(self):
        return {"do": [super().line()], "goto": ["s0"] * self.sometimes(0.2)}

    def sections(self):
        sections, pick = super().sections(), self.chance.choice
        scenes, monster = sections["scenes"], {"name": "It", **self.system["monster"]}
        ways = ["victory", "fled", "defeat"]
        fight = {"monsters": ["it"], "choices": [self.choice(0, self.interlude())]}
        if self.rules[0] == "fathach":
            ways = ["victory", "spared", "talk", "avoided", "defeat"]
            costs = [{"id": name, "text": "Woe", "cost": 1, "do": [self.line()]} for name in "abc"]
            monster["consequences"], fight["consequences"] = costs[:2], costs[1:]
        else:
            fight["each_round"] = self.interlude()
        if self.rules[0] == "horrorcraft":
            monster |= {
                "special": {"name": "Woe", **self.interlude()},
                "critical": self.interlude(),
            }
        if self.rules[0] == "resolve":
            scenes[pick(self.scenes)]["panic"] = self.interlude()
        if "injury-deck" in self.rules:
            sections["cards"] = {"lucky": self.interlude()}
        for way in ways[: len(ways) - self.sometimes(0.5)]:
            fight[way] = {"do": [self.line(), "revive()"], "goto": pick(self.scenes)}
        scenes["s1"] = {"encounter": fight}
        scenes["rescued"] = {"do": ["revive()", super().line()], "goto": pick(self.scenes)}
        sections["characters.bo"] = {"name": "Bo", "items": ["key"], **self.system["character"]}
        return sections | {"monsters": {"it": monster}}

    def adventure(self):
        fates = {fate: "rescued" for fate in self.system["fates"] if self.sometimes(0.4)}
        ada = "\n".join(f"{key} = {toml(value)}" for key, value in self.system["character"].items())
        return adventure(self.body(), rules=self.rules, about=f"fates = {toml(fates)}", ada=ada)
