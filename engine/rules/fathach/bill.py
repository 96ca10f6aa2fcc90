"""The bill for a fight: what there is to pay for, and what each thing costs.

Items give free successes by tag. One cost may have several tags, and several costs one tag, so
`share_out` finds a maximum flow: earlier purchases are moved to other items where that frees one
up. The order of buying therefore never changes the total.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter
from engine.core.text import lowered
from engine.kit import Foe, Play, event
from engine.rules.fathach.keys import KILL, Consequence, EncounterKeys, ItemKeys, MonsterKeys

# A cost and its tags.
Want = tuple[int, Collection[str]]
# Each want in turn draws on an allowance, and the next want gives up its share of that one.
Shuffle = list[tuple[int, int]]
# Any monster dies for this.
_KILL_COST = 1


@event
class Allowance:
    """What one kind of item gives towards one tag, once in a fight."""

    name: str
    tag: str
    successes: int


def allowances(play: Play) -> list[Allowance]:
    """Whoever has been routed took their gear with them."""
    carried = Counter[str]()
    for member in play.state.able:
        carried.update(member.items)
    items = play.adventure.book.items
    return [
        Allowance(items[item].name, tag, successes * count)
        for item, count in carried.items()
        for tag, successes in items[item].part(ItemKeys).free.items()
    ]


def share_out(wants: Sequence[Want], gear: Sequence[Allowance]) -> list[Counter[int]]:
    """For each want, the successes that it takes from each allowance. Earlier wants come first."""
    left = [allowance.successes for allowance in gear]
    taken = [Counter[int]() for _ in wants]
    for at, (cost, _) in enumerate(wants):
        while cost and (shuffle := _find_spare(at, wants, gear, taken, left)):
            given_up = [(want, source) for (_, source), (want, _) in pairwise(shuffle)]
            spare = shuffle[-1][1]
            moved = min(cost, left[spare], *(taken[want][source] for want, source in given_up))
            for want, source in shuffle:
                taken[want][source] += moved
            for want, source in given_up:
                taken[want][source] -= moved
            left[spare] -= moved
            cost -= moved
    return taken


def _find_spare(
    first: int,
    wants: Sequence[Want],
    gear: Sequence[Allowance],
    taken: list[Counter[int]],
    left: list[int],
) -> Shuffle:
    """The shortest shuffle that ends at an allowance with something left, if there is one."""
    tried: set[int] = set()
    queue: list[tuple[int, Shuffle]] = [(first, [])]
    for want, so_far in queue:
        for source, allowance in enumerate(gear):
            if source not in tried and allowance.tag in wants[want][1]:
                tried.add(source)
                shuffle = [*so_far, (want, source)]
                if left[source]:
                    return shuffle
                queue += [(other, shuffle) for other, its in enumerate(taken) if its[source]]
    return []


@event
class Charge:
    """One line of the bill: a monster's death, or preventing a consequence."""

    subject: Foe | Consequence
    name: str
    tags: tuple[str, ...]
    full_cost: int
    # Each preparation that counts, and what it takes off.
    reductions: list[tuple[str, int]]

    @property
    def cost(self) -> int:
        """After preparation, and before free successes."""
        return max(self.full_cost - sum(by for _, by in self.reductions), 0)

    @property
    def label(self) -> str:
        return f"Kill {lowered(self.name)}" if isinstance(self.subject, Foe) else self.name


def consequences_of(
    adventure: Adventure, encounter: Encounter, monsters: Iterable[str]
) -> dict[str, Consequence]:
    """The same id counts once: the encounter's own if it has one, or else the first monster's."""
    found: dict[str, Consequence] = {}
    for kind in monsters:
        for consequence in adventure.book.monsters[kind].part(MonsterKeys).consequences:
            found.setdefault(consequence.id, consequence)
    return found | {own.id: own for own in encounter.part(EncounterKeys).consequences}


class Bill:
    def __init__(self, play: Play) -> None:
        reductions: dict[str, list[tuple[str, int]]] = {}
        for done in play.encounter.part(EncounterKeys).prepared:
            if (done.when is None or done.when.run(play)) and (by := done.by.run(play)):
                why = done.text.render(play).rstrip(".") if done.text else "preparation"
                reductions.setdefault(done.consequence, []).append((why, by))
        self.kills = [
            Charge(foe, foe.name, (KILL,), _KILL_COST, reductions.get(KILL, []))
            for foe in play.fight.standing
        ]
        kinds = [foe.kind for foe in play.fight.standing]
        self.consequences = [
            Charge(
                each,
                each.label.render(play),
                each.tags,
                max(each.cost.run(play), 0),
                reductions.get(name, []),
            )
            for name, each in consequences_of(play.adventure, play.encounter, kinds).items()
        ]
        self.charges = self.kills + self.consequences
        self._gear = allowances(play)

    def total(self, charges: Sequence[Charge]) -> int:
        """The rolled successes that these need together."""
        free = sum(share.total() for share in self._shares(charges))
        return sum(charge.cost for charge in charges) - free

    def price(self, charge: Charge, bought: Sequence[Charge] = ()) -> int:
        """The rolled successes that one more purchase needs."""
        return charge.cost - self._shares([*bought, charge])[-1].total()

    def covered(self, bought: Sequence[Charge]) -> list[Charge]:
        """The consequences that the free successes left over prevent, the first listed first."""
        covered: list[Charge] = []
        for charge in self.consequences:
            if charge.cost and charge not in bought and not self.price(charge, [*bought, *covered]):
                covered.append(charge)
        return covered

    def working(self, charge: Charge, bought: Sequence[Charge] = ()) -> str:
        """The price, with what preparation and items took off it."""
        share = self._shares([*bought, charge])[-1]
        free = [(self._gear[source].name, n) for source, n in share.items() if n]
        changes = [f"{why} {-by:+}" for why, by in (*charge.reductions, *free)]
        price = charge.cost - share.total()
        return f"{price} (was {charge.full_cost}; {', '.join(changes)})" if changes else str(price)

    def _shares(self, charges: Sequence[Charge]) -> list[Counter[int]]:
        return share_out([(charge.cost, charge.tags) for charge in charges], self._gear)
