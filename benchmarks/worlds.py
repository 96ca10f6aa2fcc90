"""Open worlds of four shapes, for the deep check: python worlds.py SHAPE PLACES SEED [trap]

Each has roads that go both ways, and can always be finished. With `trap`, one choice can spoil it.
"""

import json
import random
import sys
from collections.abc import Callable
from itertools import pairwise


class World:
    def __init__(self, places: int, seed: int, on_the_road: str = "") -> None:
        self.chance, self.places = random.Random(seed), range(places)
        self.vars: dict[str, object] = {}
        self.items: list[str] = []
        self.companions: list[str] = []
        self._choices: list[list[str]] = [[] for _ in self.places]
        roads = {(self.chance.randrange(n), n) for n in self.places[1:]}
        roads |= {
            (min(ends := self.chance.sample(self.places, 2)), max(ends)) for _ in self.places[::2]
        }
        for a, b in sorted(roads):
            for here, there in ((a, b), (b, a)):
                self.offer(
                    f"to-p{there}", "", *filter(None, [on_the_road]), at=here, goto=f"p{there}"
                )

    def offer(self, name: str, when: str, *do: str, at: int | None = None, **more: object) -> None:
        keys = {"id": name, "label": name, "if": when or "true", "do": do, **more}
        written = ", ".join(f"{key} = {json.dumps(value)}" for key, value in keys.items())
        self._choices[self.chance.choice(self.places) if at is None else at].append(
            f"{{ {written} }}"
        )

    def some(self, among: list[str]) -> list[str]:
        """None, one or two of the latest dozen."""
        return self.chance.sample(among[-12:], min(len(among), self.chance.choice((0, 1, 1, 2))))

    def toml(self) -> str:
        scenes = (
            f"[scenes.p{n}]\nchoices = [\n" + ",\n".join(c) + "\n]"
            for n, c in enumerate(self._choices)
        )
        return "\n".join(
            [
                'format = 1\n[adventure]\ntitle = "A world"\nrules = "horrorcraft"\nstart = "p0"',
                'party = ["ada"]\n[vars]',
                *(f"{name} = {json.dumps(value)}" for name, value in self.vars.items()),
                *(f'[characters.{who}]\nname = "{who}"' for who in ("ada", *self.companions)),
                *(f'[items.{item}]\nname = "{item}"' for item in self.items),
                *scenes,
                '[scenes.home]\nending = "victory"',
            ]
        )


def market(places: int, seed: int, trap: bool) -> World:
    """Money is earned without limit, and spent on goods that unlock other goods."""
    world = World(places, seed)
    world.vars = {"coins": 10, "hired": True}
    for n in range(places):
        price, needs = world.chance.randint(3, 60), [f"has('{x}')" for x in world.some(world.items)]
        when = " and ".join([f"coins >= {price}", f"not has('g{n}')", *needs])
        world.offer(f"buy-{n}", when, f"coins -= {price}", f"give('g{n}')")
        world.items.append(f"g{n}")
    for n in range(4):
        world.offer(f"work-{n}", "hired", f"coins += roll('1d{2 * n + 4}')")
    world.offer("drink", "coins >= 2", "coins -= 2")
    if trap:
        world.offer("insult", "has('g3')", "hired = false")
    goods = " and ".join(f"has('{item}')" for item in world.items[-5:])
    world.offer("sail", f"coins >= 100 and {goods}", goto="home")
    return world


def almanac(places: int, seed: int, trap: bool) -> World:
    """The hours and the weekdays come round, and each person keeps their own times."""
    world = World(places, seed, "hour += 1")
    world.vars = {"hour": 8, "welcome": True}
    met: list[str] = []
    for n in range(places):
        world.offer(f"wait-{n}", "", "hour += 1", at=n)
    for n in range(2 * places):
        opens, day = world.chance.randrange(20), world.chance.randrange(7)
        times = [
            f"{opens} <= hour % 24 < {opens + 4}",
            *[f"hour // 24 % 7 == {day}"] * (n % 5 == 0),
        ]
        world.offer(
            f"meet-{n}", " and ".join([f"not m{n}", *times, *world.some(met)]), f"m{n} = true"
        )
        met.append(f"m{n}")
    world.vars |= dict.fromkeys(met, False)
    if trap:
        world.offer("ring", "hour % 24 == 3 and m5", "welcome = false")
    world.offer("wed", " and ".join(["welcome", "hour % 24 == 12", *met[-5:]]), goto="home")
    return world


def bazaar(places: int, seed: int, trap: bool) -> World:
    """Five wares are each traded up through a chain, and can be traded back."""
    world, length = World(places, seed), max(places // 5, 2)
    for chain in range(5):
        wares = [f"w{chain}-{n}" for n in range(length)]
        world.items += wares
        world.offer(f"find-{chain}", "", f"give('{wares[0]}')", once=True)
        for cheap, dear in pairwise(wares):
            for old, new in ((cheap, dear), (dear, cheap)):
                world.offer(f"{old}-for-{new}", f"has('{old}')", f"lose('{old}')", f"give('{new}')")
    if trap:
        world.offer("eat", "has('w2-1')", "lose('w2-1')")
    world.offer("crown", " and ".join(f"has('w{n}-{length - 1}')" for n in range(5)), goto="home")
    return world


def expedition(places: int, seed: int, trap: bool) -> World:
    """Three companions come and go, with what they carry, and some tasks need them apart."""
    world = World(places, seed)
    world.companions, world.items = ["bo", "cy", "di"], ["rope"]
    done: list[str] = []
    for who in world.companions:
        world.offer(f"fetch-{who}", f"not in_party('{who}') and not sulks_{who}", f"join('{who}')")
        world.offer(f"post-{who}", f"in_party('{who}')", f"leave('{who}')")
        world.vars[f"sulks_{who}"] = False
    world.offer("lend-rope", "in_party('cy')", "give('rope', who='cy')", once=True)
    for n in range(places):
        near, far = world.chance.sample(world.companions, 2)
        needs = [f"in_party('{near}')", f"not in_party('{far}')", *world.some(done)]
        world.offer(f"task-{n}", " and ".join([f"not t{n}", *needs]), f"t{n} = true")
        done.append(f"t{n}")
    world.vars |= dict.fromkeys(done, False)
    if trap:
        world.offer("quarrel", "in_party('cy') and t2", "leave('cy')", "sulks_cy = true")
    world.offer("climb", " and ".join(["has('rope')", *done[-5:]]), goto="home")
    return world


SHAPES: dict[str, Callable[[int, int, bool], World]] = {
    shape.__name__: shape for shape in (market, almanac, bazaar, expedition)
}

if __name__ == "__main__":
    print(SHAPES[sys.argv[1]](int(sys.argv[2]), int(sys.argv[3]), "trap" in sys.argv).toml())
