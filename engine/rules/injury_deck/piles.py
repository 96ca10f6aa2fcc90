"""Which cards a character has, and moving them between the deck, the hand and the discards.

No order of cards is stored. `piles` counts every card that the character's decks, skills and items
give, and takes away the hand, the kept cards and the discards. A draw picks from those at random.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.kit import Handlers, HasSkill, Member, Play
from engine.rules.injury_deck.events import CardDiscarded, DeckChanged
from engine.rules.injury_deck.keys import BookKeys, Card, ItemKeys
from engine.rules.injury_deck.sheet import Body, Kept, body_of
from engine.story.contract.events import ItemGained, ItemLost

handlers = Handlers()


def card_in(play: Play, slot: str) -> Card:
    return play.adventure.book.part(BookKeys).cards[slot.rpartition("/")[2]]


def skill_decks(play: Play, member: Member) -> list[str]:
    decks = play.adventure.book.part(BookKeys).decks
    return [
        name
        for name, deck in decks.items()
        if deck.skill and play.request(HasSkill(member, deck.skill))
    ]


def _sets(play: Play, member: Member) -> Iterator[tuple[str, Mapping[str, int]]]:
    """Each set of cards that the character has now, with its source."""
    book = play.adventure.book
    decks, own = book.part(BookKeys).decks, body_of(member).decks
    parts = Counter[str]()
    for name, times in (Counter(own) | Counter(skill_decks(play, member))).items():
        # An edit may have taken away a deck that a saved character was given.
        for part in (name, *decks[name].made_of) if name in decks else ():
            parts[part] += times
    for part, times in parts.items():
        yield "body", {card: times * copies for card, copies in decks[part].cards.items()}
    for item in member.items:
        yield f"item:{item}", book.items[item].part(ItemKeys).cards


def piles(play: Play, member: Member) -> tuple[Counter[str], Counter[str]]:
    """The deck and the discards, counted by slot."""
    body, left = body_of(member), Counter[str]()
    for source, cards in _sets(play, member):
        for card, copies in cards.items():
            left[f"{source}/{card}"] += copies
    for slot in (*body.hand, *(kept.slot for kept in body.kept)):
        left[slot] -= 1
    discards = left & Counter(body.discards)
    return left - discards, discards


def cards_left(play: Play, member: Member) -> Counter[Card]:
    """Every card that is not kept, by kind."""
    deck, discards = piles(play, member)
    left = Counter[Card]()
    for slot, copies in (deck + discards + Counter(body_of(member).hand)).items():
        left[card_in(play, slot)] += copies
    return left


def deal(play: Play, member: Member, count: int) -> bool:
    """Draw up to so many cards into the hand. Says whether the discards had to be shuffled."""
    body, (deck, discards) = body_of(member), piles(play, member)
    size, shuffled = deck.total(), False
    for _ in range(min(count, size + discards.total())):
        if not size:
            deck, size, shuffled = discards, discards.total(), True
            body.discards = {}
        # Any card at random is the top card of a shuffled deck, and a save gives nothing away.
        depth = play.pick(range(size))
        for slot, copies in deck.items():
            if (depth := depth - copies) < 0:
                body.hand.append(slot)
                break
        deck[body.hand[-1]] -= 1
        size -= 1
    return shuffled


def keep(body: Body, at: int, card: Card) -> None:
    """The card at this place in the hand stays in front of the character."""
    body.kept.append(Kept(card.id, card.title, dict(card.penalty), body.hand.pop(at)))


def discard_hand(body: Body, first: int) -> None:
    for slot in body.hand[first:]:
        _discard(body, slot)
    del body.hand[first:]


def put_back(play: Play, member: Member, card: str) -> None:
    body = body_of(member)
    if not member.fate and (kept := next((k for k in body.kept if k.card == card), None)):
        body.kept.remove(kept)
        if kept.slot:
            _discard(body, kept.slot)
        play.emit(CardDiscarded(member.id, card, kept.name))


def _discard(body: Body, slot: str) -> None:
    body.discards[slot] = body.discards.get(slot, 0) + 1


def _cards_of(play: Play, item: str) -> int:
    return sum(play.adventure.book.items[item].part(ItemKeys).cards.values())


@handlers.hears(ItemGained)
def shuffle_in(play: Play, gained: ItemGained) -> None:
    """Several of one item bring one set of cards: nobody hides behind two shields."""
    is_first = play.state.cast[gained.who].items.get(gained.item) == gained.count
    if is_first and (cards := _cards_of(play, gained.item)):
        play.emit(DeckChanged(gained.who, gained.item, gained.name, cards))


@handlers.hears(ItemLost)
def take_back(play: Play, lost: ItemLost) -> None:
    """Its cards leave the deck and the discards. Those that were kept stay."""
    if not (cards := _cards_of(play, lost.item)):
        return
    member, source = play.state.cast[lost.who], f"item:{lost.item}/"
    body = body_of(member)
    body.discards = {slot: n for slot, n in body.discards.items() if not slot.startswith(source)}
    staying = [kept for kept in body.kept if kept.slot.startswith(source)]
    for kept in staying:
        kept.slot = ""
    if (leaving := cards - len(staying)) > 0:
        play.emit(DeckChanged(lost.who, lost.item, lost.name, -leaving))
    if lost.item in member.items:
        play.emit(DeckChanged(lost.who, lost.item, f"{lost.name} (a spare)", cards))
