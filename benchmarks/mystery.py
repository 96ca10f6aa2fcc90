"""A mystery in an open place, for the deep check: python mystery.py SEED [FAULT]

It has 14 sites round a square, a clock, three secrets of three values, and 50 clues. Each value is
ruled out in three places, one of them with no roll. FAULT is `false-clue`, `claim` or
`unreachable`.
"""

import json
import random
import sys
from itertools import product

SECRETS = {
    "who": ("vicar", "nurse", "miller"),
    "what": ("drowned", "hollow", "choir"),
    "cure": ("salt", "fire", "name"),
}
Table = dict[str, object]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


class _Town:
    def __init__(self, seed: int, sites: int) -> None:
        self.chance = random.Random(seed)
        self.clues: dict[str, Table] = {}
        self.searches: list[list[Table]] = [[] for _ in range(sites)]

    def clue(self, **rules_out: str) -> Table:
        """Gives the line that discovers it, in the cases of which it is true."""
        name = f"c{len(self.clues)}"
        self.clues[name] = {"name": name, **({"rules_out": rules_out} if rules_out else {})}
        is_true = " and ".join(f"{secret} != '{value}'" for secret, value in rules_out.items())
        return {"if": is_true or "true", "do": [f"discover('{name}')"]}

    def search(self, lines: list[Table], rolls: bool, when: str = "true") -> str:
        """Gives the choice's full id. Failure costs time, and not the clue."""
        site = self.chance.randrange(len(self.searches))
        name = f"search{len(self.searches[site])}"
        choice: Table = {"id": name, "label": name, "once": True, "if": when, "do": lines}
        if rolls:
            choice["check"] = {"skill": "search", "target": 1}
            choice["failure"] = {"do": [self.chance.choice(["hour += 1", "madden(1)"])]}
        self.searches[site].append(choice)
        return f"site{site}.{name}"


def mystery(seed: int, fault: str = "", sites: int = 14, clues: int = 50, hours: int = 20) -> str:
    town, claims = _Town(seed, sites), dict[str, Table]()
    pick = town.chance.choice
    leads = [town.clue() for _ in range(8)]
    for at, lead in enumerate(leads):
        town.search([lead], False, f"knows('c{at - 1}')" if at % 2 else "true")
    for secret, values in SECRETS.items():
        sure = [town.search([town.clue(**{secret: value})], False) for value in values]
        for value in values:
            town.search([town.clue(**{secret: value})], True, f"knows('c{pick(range(8))}')")
        # One place where what is found depends on the case.
        town.search([town.clue(**{secret: value}) for value in values], True, "hour > 3")
        looked = " and ".join(
            f"chosen('{x}')" for x in sure[fault == "claim" and secret == "cure" :]
        )
        claims[f"{secret}-can-be-known"] = {
            "always": f"not ({looked}) or possible('{secret}') == 1"
        }
        claims[f"{secret}-is-left"] = {"always": f"possible('{secret}') >= 1"}
        claims[f"{secret}-is-sure"] = {"at": "sure", "always": f"possible('{secret}') == 1"}
    while len(town.clues) < clues:
        about = town.chance.sample(list(SECRETS), pick([0, 1, 2]))
        town.search([town.clue(**{x: pick(SECRETS[x]) for x in about})], pick([True, False]))
    if fault == "false-clue":
        town.search([{"if": "hour > 9 and what == 'choir'", "do": ["discover('c8')"]}], False)
    solved = " and ".join(f"possible('{secret}') < 2" for secret in SECRETS)
    ways: list[Table] = [
        {"id": f"site{n}", "label": "Go", "do": ["hour += 1"], "goto": f"site{n}"}
        for n in range(sites)
    ]
    ways.append({"id": "sure", "label": "Be sure", "if": solved, "goto": "sure"})
    if fault == "unreachable":
        ways.append({"id": "despair", "label": "Despair", "if": "possible('who') == 0"})
    outcomes = {"success": {"goto": "won"}, "failure": {"goto": "lost"}}
    guesses = [
        {"id": "-".join(case), "label": "So", "guess": dict(zip(SECRETS, case, strict=True))}
        | outcomes
        for case in product(*SECRETS.values())
    ]
    back = {"id": "back", "label": "Back", "goto": "square"}
    sections: dict[str, object] = {
        "adventure": {"title": "A mystery", "rules": "horrorcraft", "start": "square"}
        | {"party": ["ada"]},
        "characters": {"ada": {"name": "Ada", "skills": {"search": 3, "sanity": 3}}},
        "vars": {"hour": {"start": 0, "min": 0, "max": hours, "name": "Hour"}},
        "secrets": {
            name: {"question": f"{name}?", "values": {value: value for value in values}}
            for name, values in SECRETS.items()
        },
        "clues": town.clues,
        "scenes": {
            "square": {"goto": [{"if": f"hour >= {hours}", "to": "finale"}], "choices": ways},
            **{f"site{n}": {"choices": [*each, back]} for n, each in enumerate(town.searches)},
            "sure": {"goto": "finale"},
            "finale": {"choices": guesses},
            "won": {"ending": "victory"},
            "lost": {"ending": "defeat"},
        },
        "claims": claims,
    }
    lines = ["format = 1"]
    for section, table in sections.items():
        assert isinstance(table, dict)
        lines += [f"[{section}]", *(f"{key} = {_toml(value)}" for key, value in table.items())]
    return "\n".join(lines)


if __name__ == "__main__":
    print(mystery(int(sys.argv[1]), "".join(sys.argv[2:3])))
