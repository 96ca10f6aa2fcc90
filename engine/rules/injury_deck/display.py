"""How cards and hit points read: on a card, the status bar, the sheet and the inventory."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb

from engine.core.text import percent
from engine.kit import Handlers, Member, Play, counted
from engine.rules.injury_deck.events import penalty_text
from engine.rules.injury_deck.keys import BookKeys, Card, ItemKeys
from engine.rules.injury_deck.piles import card_in, cards_left, piles, skill_decks
from engine.rules.injury_deck.sheet import body_of
from engine.story.contract.requests import DescribeItem, DescribeSheet, Gauge, ReadBody

handlers = Handlers()


def effect_of(card: Card, hp: int) -> str:
    """What keeping the card would do to someone with so many hit points."""
    effects = [penalty_text(card.penalty)] if card.penalty else []
    if card.hp:
        effects.insert(0, f"{'+' if card.hp > 0 else '-'}{counted(abs(card.hp), 'hit point')}")
    if effects:
        effect = f"{', '.join(effects)}.{' Fatal.' if hp + card.hp <= 0 else ''}"
    elif card.is_scripted:
        effect = "" if card.description else "Something else happens."
    else:
        effect = "No harm."
    return f"{effect} {card.description}".strip()


def _tally(counts: Iterable[tuple[str, int]]) -> str:
    total = Counter[str]()
    for name, count in counts:
        total[name] += count
    return ", ".join(f"{name} {count}" for name, count in total.items() if count) or "none"


def _penalties(member: Member) -> str:
    body = body_of(member)
    return penalty_text({tag: body.penalty(tag) for kept in body.kept for tag in kept.penalty})


def chance_of_no_escape(play: Play, member: Member) -> float:
    """That every card in the next plain draw costs a hit point. The discards may come into it."""
    wanted, chance = body_of(member).hp, Fraction(1)
    for pile in piles(play, member):
        costly = sum(copies for slot, copies in pile.items() if card_in(play, slot).hp < 0)
        drawn = min(wanted, pile.total())
        chance *= Fraction(comb(costly, drawn), comb(pile.total(), drawn))
        wanted -= drawn
    return float(chance)


@handlers.resolves(ReadBody)
def read_gauges(play: Play, request: ReadBody) -> list[Gauge]:
    body = body_of(request.member)
    hp, most, left = body.hp, body.most, cards_left(play, request.member).total()
    reading = ", ".join(filter(None, (counted(left, "card"), _penalties(request.member))))
    return [
        Gauge("HP", f"{hp} of {most}", f"{hp}/{most}", hp, most, hp, 1 - hp / most),
        Gauge("Deck", reading, str(left), left, max(left + len(body.kept), 1), left, 0),
    ]


@handlers.hears(DescribeSheet)
def describe_cards(play: Play, page: DescribeSheet) -> None:
    member, lines, body = page.member, page.lines, body_of(page.member)
    decks = play.adventure.book.part(BookKeys).decks
    sources = [
        decks[name].name or name
        for name in dict.fromkeys([*body.decks, *skill_decks(play, member)])
        if name in decks
    ]
    items = (play.adventure.book.items[name] for name in member.items)
    sources += [item.name for item in items if item.part(ItemKeys).cards]
    lines.append(("Cards from", ", ".join(sources) or "nothing"))
    lines.append(("Cards kept", _tally((kept.name, 1) for kept in body.kept)))
    if body.hand:
        lines.append(("In hand", _tally((card_in(play, slot).title, 1) for slot in body.hand)))
    for heading, pile in zip(("To draw", "Discards"), piles(play, member), strict=True):
        lines.append((heading, _tally((card_in(play, s).title, n) for s, n in pile.items())))
    if body.hp and not body.hand:
        chance = percent(chance_of_no_escape(play, member))
        lines.append(("Next draw", f"{chance} that every card in it costs hit points"))


@handlers.hears(DescribeItem)
def describe_item(play: Play, entry: DescribeItem) -> None:
    book = play.adventure.book
    if cards := book.items[entry.item].part(ItemKeys).cards:
        known = book.part(BookKeys).cards
        entry.notes.append(f"cards: {_tally((known[c].title, n) for c, n in cards.items())}")
