"""Free successes from items, shared out so that none is wasted.

One cost may have several tags, and several costs one tag. Earlier purchases are moved to other
items where that frees one up, so the order of buying never changes the total.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from engine.core.events import event
from engine.rules.fathach.keys import ItemKeys
from engine.story.play import Play

# A cost and its tags.
Want = tuple[int, Collection[str]]
# Each want in turn draws on an allowance, and the next want gives up its share of that one.
Shuffle = list[tuple[int, int]]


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
