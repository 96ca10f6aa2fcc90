"""Small random adventures, with every feature of the format that can affect where play goes."""

import json
import random

from engine.rules.catalogue import CATALOGUE
from tests.support import PAIRINGS, adventure

_ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower")
_CONDITION = [{"name": "Hurt", "penalty": {"luck": 1}}]
# Pools and hit points are tiny, so that every fall of the dice can be played.
SYSTEMS = {
    "horrorcraft": {
        "character": {"skills": dict.fromkeys(("luck", "toughness", "sanity", "brawling", "athletics", "medicine"), 1)},
        "checks": [
            *({"skill": "luck", "target": target} for target in (0, 1, 1, 1, 2, 4)),
            {"skill": "luck", "against": 1},
            {"skill": "luck", "target": 4, "bonus": "1 if lit else 0"},
        ],
        "monster": {"health": 2, "attack": 1, "speed": 1},
        "lines": ["injure(1)", "injure(3, resist=false)", "madden(2)", "fear(1)", "heal(1)", "calm(1)", "poison(1, 2)"],
        "tests": ["madness > 1", "madness > 2", "injury == 1", "injury_ticks > 0", "successes > 1", "skill('luck') > 1"],
        "fates": ["dying", "dead", "insane"],
        "events": {
            "fear_attack": ["event.dice == 1", "event.target == 'ada'", "event.source == 'it'"],
            "tick_gained": ["event.gauge == 'madness'", "event.ticks > 1"],
            "level_rose": ["event.level == 2", "event.gauge == 'injury'"],
            "threshold_roll": ["event.severity == 'none'", "event.severity == 'severe'", "event.level > 2"],
            "condition_gained": ["event.severity == 'minor'", "event.gauge == 'madness'"],
        },
        "sections": {"conditions": {gauge: {"minor": _CONDITION, "severe": _CONDITION} for gauge in ("injury", "madness")}},
    },
    "resolve": {
        "character": {"class": "knight", "hp": 3, "resolve": 5, "skills": ["melee"], **dict.fromkeys(_ATTRIBUTES, 1)},
        "checks": [{"attribute": "strength", "target": target} for target in (2, 12, 12, 12, 21, 22)],
        "monster": {"hp": 3, "ac": 10, "attack": 0, "damage": "1d2", "initiative": 0},
        "lines": ["injure(2)", "stress(2)", "stress(2, who='all')", "calm(2)", "heal(2)", "rouse(who='all')"],
        "tests": ["resolve < 4", "bloodied", "hp == 3", "strength > 1"],
        "fates": ["dead", "fainted"],
        "events": {
            "hit_points_lost": ["event.left == 0", "event.amount > 1"],
            "bloodied": ["event.who == 'ada'"],
            "resolve_lost": ["event.left < 2", "event.amount == 2"],
            "panicked": ["event.runs", "event.who == 'bo'"],
        },
    },
    "fathach": {
        "character": {"body": 1, "brain": 1, "bag": 1},
        "checks": [{"approach": "body", "target": target} for target in (0, 1, 1, 1, 2)],
        "monster": {},
        "lines": ["scare()", "scare(who='all')", "calm()"],
        "tests": ["scared", "scared_count > 1", "reaction == 'wary'", "suffered('a') > 0"],
        "fates": ["routed"],
        "events": {
            "reacted": ["event.reaction == 'hostile'"],
            "consequence_came_true": ["event.consequence == 'a'"],
            "member_scared": ["event.who == 'ada'"],
            "member_calmed": ["event.who == 'ada'"],
        },
    },
    "injury-deck": {
        "character": {"hp": 2},
        "lines": ["discard('leg')"],
        "tests": ["kept('leg') > 0", "hp < 2"],
        "events": {
            "cards_drawn": ["event.hp < 2"],
            "card_kept": ["event.card == 'leg'"],
            "hit_points_lost": ["event.amount == 1"],
        },
        "sections": {"decks": {"human": {"cards": {"lucky": 1, "leg": 1, "hit": 1}}}},
    },
    "blood-loss": {
        "character": {"stamina": 4},
        "lines": ["injure(0, bleed=1)", "injure(1, bleed=2)", "first_aid(1)", "transfuse(1)"],
        "tests": ["stamina < 3", "bleed > 0"],
        "events": {
            "stamina_lost": ["event.stamina < 2", "event.amount > 1", "event.turns == 0"],
            "bleed_gained": ["event.bleed > 1", "event.points == 1"],
        },
    },
}  # fmt: skip


# For each event that a story can hear under any rules, the tests of its fields.
EVENTS = {
    "scene_entered": ["event.scene == 's0'", "event.scene != 'start'"],
    "check_made": ["event.outcome == 'failure'", "event.who == 'bo'"],
    "clue_discovered": ["event.clue == 'name'"],
    "item_gained": ["event.count == 1"],
    "item_lost": ["event.count > 1", "event.item == 'key'", "event.who == 'ada'"],
    "stat_changed": ["event.var == 'gold' and event.value > event.was", "event.var == 'lit' and event.value"],
    "member_out": ["event.who == 'ada'", "event.fate == 'departed'", "event.fate != 'stalemate'"],
    "phase_changed": ["event.phase == 'aftermath'", "event.phase != 'exploration'"],
    "round_began": ["event.round > 1"],
    "monster_attack": ["event.monster == 'it'", "event.target == 'ada'"],
    "foe_wounded": ["health('it') < 2", "event.health > 0", "event.damage > 1"],
    "foe_slain": ["true"],
    "mark_gained": ["event.mark == 'scar'", "event.who == 'ada'"],
}  # fmt: skip


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


class Author:
    """Each story draws on a few of the features, so that it stays small enough to play out."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.rules = self.pick([*PAIRINGS, ["horrorcraft"], ["horrorcraft"], ["resolve"]])
        self.system = {**SYSTEMS[self.rules[0]]}
        for key, more in SYSTEMS[self.rules[1]].items() if self.rules[1:] else ():
            old = self.system.get(key, {})
            self.system[key] = old | more if isinstance(more, dict) else old + more
        self.scenes = ["start", *(f"s{n}" for n in range(self.chance.randint(1, 3)))]
        features = {"gauges": 0.5, "fights": 0.3, "calls": 0.4, "triggers": 0.3, "parties": 0.3}
        features |= {"items": 0.3, "claims": 0.3, "faults": 0.1}
        features |= {"inner": 0.3, "pushes": 0.2, "inputs": 0.2, "storylets": 0.25}
        features |= {"reactions": 0.4, "stats": 0.3}
        features |= {"words": 0.15}
        self.features = {name for name, chance in features.items() if self.sometimes(chance)}
        # It has its own chance, so that the other seeds keep their stories.
        self.features |= {"secrets"} if random.Random(f"secrets {seed}").random() < 0.3 else set()
        # There are only so many numbers for steps with inner choices.
        self.inner = iter(range(1, 4))
        self.topics = self.chance.sample(list(self._topics(0)), 3)

    def sometimes(self, chance, feature=None):
        return (feature is None or feature in self.features) and self.chance.random() < chance

    def _topics(self, n):
        """For each part of the state, the tests of it and the lines that change it."""
        scene = self.pick(self.scenes)
        return {
            "clock": (
                [f"clock {sign} {n}" for sign in (">=", "<", "==", "!=")] + ["clock % 2 == 1"],
                [{"if": "clock < 4", "do": "clock += 1"}, "clock = (clock + 1) % 3"],
            ),
            "gold": (
                [f"gold >= {n}", f"gold == {n}", "gold > die", f"gold * 2 - 1 > {n}"],
                ["gold = min(gold + 1, 3)", "gold = max(0, gold - 1)", "gold = die", "die = roll('1d3')", "die = random(3, 1)"],
            ),
            "lit": (["lit", "knows('name')"], ["lit = true", "lit = not lit", "discover('name')"]),
            "key": (
                ["has('key')", f"count('key') > {n}"],
                [{"if": "count('key') < 2", "do": "give('key')"}, "lose('key')", "lose('key', 2)"],
            ),
            "marks": (["marked('scar')", "marked('debt')"], ["mark('scar')", "mark('scar', who='all')"]),
            "mood": (["mood == 'grim'"], ["mood = table('moods')", "mood = 'calm'"]),
            "place": (
                [f"visited('{scene}') > {n}", f"chosen('{scene}.c0')", f"here == '{scene}'"],
                ["say('A pause.')"],
            ),
        }  # fmt: skip

    def condition(self):
        tests = self._topics(self.chance.randint(0, 2))[self.pick(self.topics)][0]
        if self.sometimes(0.4, "secrets"):
            tests = ["host == 'elm'", "host == 'oak'", "host == 'grim'", "cure == 'salt'"]
            tests += ["possible('host') == 1", "possible('host') > 2", "possible('cure') < 2"]
            tests += ["possible('host') == 0", "host == mood"]
        elif self.sometimes(0.25, "gauges"):
            tests = self.system["tests"]
        elif self.sometimes(0.25, "parties"):
            tests = ["in_party('bo')", "able('bo')", "actor == 'bo'", "able('ada')"]
        elif self.sometimes(0.3, "inputs"):
            tests = ["word == 'echo'", "word == 'oak'", "die == 2"]
        elif self.sometimes(0.2, "stats"):
            tests = ["rich", "rich == lit"]
        elif self.sometimes(0.1, "faults"):
            tests = ["2 // gold > 1"]
        test = self.pick(["", "not "]) + self.pick(tests)
        joined = self.sometimes(0.2)
        return f"{test} {self.pick(['and', 'or'])} {self.condition()}" if joined else test

    def line(self, harmless=False):
        if self.sometimes(0.12):
            return {"if": self.condition(), "do": [self.line(harmless)]}
        if self.sometimes(0.3, "secrets"):
            fair = {"hem": "host != 'elm'", "alibi": "host == 'elm' and cure != 'salt'"}
            fair["hymn"] = "host != 'grim'"
            clue = self.pick(list(fair))
            test = fair[clue] if self.sometimes(0.75) else self.condition()
            return {"if": test, "do": [f"discover('{clue}')"]}
        if not harmless and self.sometimes(0.25, "gauges"):
            return self.pick(self.system["lines"])
        if self.sometimes(0.25, "parties"):
            return self.pick(
                ["join('bo')", "join('bo')", "leave('bo')", "leave('ada')", "join('ada')"]
            )
        if self.sometimes(0.25, "stats"):
            return self.pick(["gold += 2", "gold -= 1", "lit = rich"])
        return self.pick(self._topics(0)[self.pick(self.topics)][1])

    def words(self):
        """Text that divides by zero when the gold is gone, or that does not."""
        return self.pick(["Plain.", "Plain.", "{6 // gold} each."])

    def text(self):
        either = {"if": self.condition(), "text": self.words(), "else": self.words()}
        way = self.pick(["sequence", "cycle", "shuffle"])
        return self.pick([self.words(), [either], [{way: [self.words(), self.words()]}]])

    def goto(self, scenes):
        if self.sometimes(0.7):
            return self.pick(scenes)
        routes = [{"if": self.condition(), "to": self.pick(scenes)}]
        return routes + [{"to": self.pick(scenes)}] * self.sometimes(0.6)

    def step(self, leads=0.6, checks=0.15, harmless=False):
        step = {"text": self.text()} if self.sometimes(0.3, "words") else {}
        if self.sometimes(0.6):
            step["do"] = [self.line(harmless) for _ in range(self.chance.randint(1, 2))]
        if self.sometimes(checks):
            step["check"] = self.pick(self.system["checks"]) | (
                {"who": "bo"} if self.sometimes(0.2, "parties") else {}
            )
            if self.sometimes(0.5, "words"):
                reasons = [{"if": self.condition(), "by": self.pick([1, -1]), "why": self.words()}]
                step["check"]["bonus"] = reasons + [{"by": "1 // gold"}] * self.sometimes(0.3)
            outcomes = ["success", "failure", *["critical"] * self.sometimes(0.2)]
            step |= {outcome: self.step(0.4, 0, harmless) for outcome in outcomes}
            if self.sometimes(0.6, "pushes"):
                step["push"] = {"failure": self.step(0.4, 0, harmless)}
                step["push"] |= {"stakes": self.words()} if "words" in self.features else {}
        elif checks and self.sometimes(0.25, "inputs"):
            inputs = [
                {"answers": ["Echo"]},
                {"into": "word"},
                {"answers": ["Echo"], "into": "word"},
            ]
            step["input"] = {"text": "?", **self.pick([*inputs, {"answers": [2], "into": "die"}])}
            step |= {outcome: self.step(0.4, 0, harmless) for outcome in ("success", "failure")}
        elif checks and self.sometimes(0.25, "secrets"):
            step["guess"] = self.pick([{"host": "grim"}, {"host": "elm", "cure": "fire"}])
            step |= {outcome: self.step(0.6, 0, harmless) for outcome in ("success", "failure")}
        if self.sometimes(0.2, "inner") and (number := next(self.inner, None)):
            inner = (self.step(0.3, checks, harmless) for _ in range(2))
            step["choices"] = [self.choice(f"{number}-{n}", one) for n, one in enumerate(inner)]
        if self.sometimes(0.15, "calls"):
            step["call"] = "aside"
        elif self.sometimes(0.3, "storylets"):
            step["draw"] = "night"
        if self.sometimes(leads):
            step["goto"] = self.goto([*self.scenes, "won", "lost"])
        return step

    def choice(self, number, step):
        choice = {"id": f"c{number}", "label": "Go", **step}
        for key, chance in (("if", 0.3), ("requires", 0.1)):
            if self.sometimes(chance):
                choice[key] = self.condition()
        if "requires" in choice and self.sometimes(0.5, "faults"):
            choice["locked"] = "{6 // gold}"
        if self.sometimes(0.2, "words"):
            choice["stakes"] = self.words()
        return choice | {"once": self.sometimes(0.3), "fallback": self.sometimes(0.1)}

    def interlude(self):
        return self.step(0.2, 0, harmless=True)

    def move(self, number):
        move = self.interlude() | {
            "id": f"m{number}",
            "tell": "!",
            "cooldown": self.pick([0, 0, 1, 2]),
        }
        move |= {"do": ["attack(1)"]} if self.sometimes(0.4) else {}
        move |= {"if": self.condition()} if self.sometimes(0.3) else {}
        stop = self.pick(
            [{"do": ["cancel()", self.line()]}, {"do": ["wound(1)"]}, self.interlude()]
        )
        return move | {"counters": [self.choice(f"x{number}", stop)] * self.sometimes(0.8)}

    def fight(self):
        """The encounter, and its monster."""
        monster = {"name": "It", **self.system["monster"]}
        fight = {"monsters": ["it"] * self.pick([1, 1, 1, 2]), "ambush": self.sometimes(0.2)}
        fight["choices"] = [
            self.choice(0, self.interlude() | {"do": [self.pick([self.line(), "wound(1)"])]})
        ]
        ways, extras = ["fled", "defeat"], [(fight, "each_round", {})]
        if self.rules[0] == "fathach":
            ways, extras = ["spared", "talk", "avoided", "defeat"], []
            monster["consequences"] = [{"id": "a", "text": "Woe", "cost": 1, "do": [self.line()]}]
        elif self.rules[0] == "resolve":
            cue = self.pick(["hit", "turn", "struck", "death"])
            extras.append((monster, "special", {"name": "Woe", "on": cue}))
        else:
            extras += [(monster, "special", {"name": "Woe"}), (monster, "critical", {})]
        if self.rules[0] != "fathach" and self.sometimes(0.6):
            monster["moves"] = [self.move(n) for n in range(self.chance.randint(1, 2))]
            monster["immune"] = self.sometimes(0.3)
        for table, key, keys in extras:
            if self.sometimes(0.35):
                table[key] = keys | self.interlude()
        for way in ["victory", *(way for way in ways if self.sometimes(0.6))]:
            fight[way] = {"do": [self.line(), "revive()"], "goto": self.pick([*self.scenes, "won"])}
        return fight, monster

    def reaction(self):
        events = EVENTS | self.system["events"]
        among = self.system["events"] if self.sometimes(0.5, "gauges") else events
        on = self.pick([name for name in among if name in CATALOGUE.rulebook(self.rules).events])
        step = self.step(0.3, 0.1, harmless=self.sometimes(0.7)) | {
            "on": on,
            "once": self.sometimes(0.5),
        }
        if self.sometimes(0.7):
            step["if"] = self.pick([*events[on], self.condition()])
        lines = [{"if": self.pick(events[on]), "do": [self.line(harmless=True)]}]
        lines += ["drive_off('it')", "wound(1)", "advantage(1)"] * ("fights" in self.features)
        lines += ["cancel()"] * 3 * (on in ("fear_attack", "monster_attack"))
        return step | {"do": [*step.get("do", []), self.pick(lines)]}

    def storylet(self, number):
        terms = {"pool": "night", "once": self.sometimes(0.5), "priority": self.pick([0, 0, 1])}
        terms |= {"if": self.condition()} if self.sometimes(0.4) else {}
        terms |= {"label": "Look"} if not number or self.sometimes(0.5) else {}
        way = {"return": True} if self.sometimes(0.8) else {"goto": self.pick(["s0", "won"])}
        return {"storylet": terms, "do": [self.line()], **way}

    def sections(self):
        scenes = {name: {"ending": "victory"} for name in ("won", "lost")}
        for at, name in enumerate(self.scenes):
            scenes[name] = {"do": [self.line(harmless=not at)] * self.sometimes(0.4)}
            # Only forwards, so that few games go round without a question.
            if self.sometimes(0.2):
                scenes[name]["goto"] = [
                    {"if": self.condition(), "to": self.pick([*self.scenes[at + 1 :], "won"])}
                ]
            scenes[name]["choices"] = [
                self.choice(n, self.step()) for n in range(self.chance.randint(1, 4))
            ]
            if self.rules[0] == "resolve" and self.sometimes(0.3, "gauges"):
                scenes[name]["panic"] = self.interlude()
            if self.sometimes(0.2, "inner"):
                scenes[name]["then"] = self.goto(self.scenes)
            if self.sometimes(0.2, "storylets"):
                scenes[name]["offer"] = "night"
        if "storylets" in self.features:
            scenes |= {f"n{n}": self.storylet(n) for n in range(self.chance.randint(1, 3))}
        back = [self.choice(n, {"do": [self.line()], "return": True}) for n in range(2)]
        scenes["aside"] = {"choices": back + [self.choice(2, {"goto": "s0"})] * self.sometimes(0.3)}
        scenes["rescued"] = {
            "do": ["revive()", self.line(harmless=True)],
            "goto": self.pick([*self.scenes, "lost"]),
        }
        sections = {
            "vars": {"clock": 0, "gold": 1, "die": 0, "lit": False, "mood": "calm", "word": ""},
            "derived": {"rich": "gold > 1"},
            "items": {"key": {"name": "Key"}},
            "clues": {
                "name": {
                    "name": "The name",
                    **({"description": self.text()} if "words" in self.features else {}),
                }
            },
            "marks": {"scar": {"name": "A scar"}},
            "tables": {"moods": {"rows": ["calm", "grim"]}},
            "characters.bo": {"name": "Bo", "items": ["key"], **self.system["character"]},
            "scenes": scenes,
            **self.system.get("sections", {}),
        }
        sections["vars"]["die"] = {"start": 0, "min": 0, "max": 3}
        if "secrets" in self.features:
            sections["secrets"] = {
                "host": {"question": "Who?", "values": {"elm": "E", "oak": "O", "grim": "G"}},
                "cure": {"question": "How?", "values": {"salt": "S", "fire": "F"}},
            }
            sections["clues"] |= {
                "hem": {"name": "Hem", "rules_out": {"host": ["elm"]}},
                "alibi": {"name": "Alibi", "rules_out": {"host": ["oak", "grim"], "cure": "salt"}},
                "hymn": {"name": "Hymn", "rules_out": {"host": ["grim"]}},
            }
        if self.features & {"stats", "reactions"}:
            sections["vars"] |= {
                "gold": {"start": 1, "min": 0, "max": 3, "name": "Gold"},
                "lit": {"start": False, "name": "Lit", "if": "clock < 2"},
                "mood": {"start": "calm", "values": ["calm", "grim"]},
            }
        if "fights" in self.features and self.rules[0] != "fathach":
            sections["characters.bo"]["auto"] = self.sometimes(0.3)
        if "items" in self.features:
            sections["items"]["key"]["use"] = self.step(0.2, 0) | {"consumed": self.sometimes(0.7)}
        if "fights" in self.features:
            fight, monster = self.fight()
            scenes["s0"], sections["monsters"] = {"encounter": fight}, {"it": monster}
        else:
            sections["monsters"] = {"it": {"name": "It", **self.system["monster"]}}
        if "injury-deck" in self.rules and self.sometimes(0.4):
            sections["cards"] = {"lucky": self.interlude()}
        if "triggers" in self.features:
            sections["triggers"] = {
                f"t{n}": self.step(0.4, 0) | {"if": self.condition(), "once": self.sometimes(0.6)}
                for n in range(self.chance.randint(1, 2))
            }
        for n in range(self.chance.randint(1, 3) * ("reactions" in self.features)):
            sections.setdefault("triggers", {})[f"r{n}"] = self.reaction()
        if "claims" in self.features:
            at = {"at": self.pick([*self.scenes, "won"])} if self.sometimes(0.7) else {}
            sections["claims"] = {"so": {"always": self.condition().replace("2 // ", ""), **at}}
        return sections

    def adventure(self):
        """Raises FileFault for the few that the loader refuses."""
        self.body = "\n".join(
            "\n".join([f"[{section}]", *(f"{k} = {toml(v)}" for k, v in table.items())])
            for section, table in self.sections().items()
        )
        fates = {fate: "rescued" for fate in self.system["fates"] if self.sometimes(0.4)}
        ada = "\n".join(f"{key} = {toml(value)}" for key, value in self.system["character"].items())
        party = '["ada", "bo"]' if self.sometimes(0.4, "parties") else '["ada"]'
        return adventure(
            self.body, rules=self.rules, about=f"fates = {toml(fates)}", ada=ada, party=party
        )
