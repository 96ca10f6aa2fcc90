"""Being injured: the draw, the choice, and what the kept cards do."""

from collections import Counter

from engine.kit import Handlers, Member, Option, Play, Question, counted
from engine.rules.injury_deck import display, events, piles
from engine.rules.injury_deck.keys import Card, MonsterKeys
from engine.rules.injury_deck.sheet import body_of, change_hp
from engine.story.contract.body import Blow, Hindrances, HurtBody, Wounded
from engine.story.phases.interludes import run_step
from engine.story.play import Shift

handlers = Handlers()


@handlers.resolves(HurtBody)
def draw_and_choose(play: Play, hurt: HurtBody) -> None:
    """One draw for each blow that gets anything through, however much."""
    victim, extra = hurt.blow.victim, _extra_cards(play, hurt.blow)
    body = body_of(victim)
    # A reaction to a draw may wound again, and so deal a hand on top of this one.
    under = len(body.hand)
    shuffled = piles.deal(play, victim, max(1, body.hp + extra))
    if slots := body.hand[under:]:
        hand = [piles.card_in(play, slot) for slot in slots]
        ids, names = [card.id for card in hand], [card.title for card in hand]
        try:
            play.emit(events.CardsDrawn(victim.id, ids, names, body.hp, extra, shuffled))
        except Shift:
            piles.discard_hand(body, under)
            raise
        if victim.fate:
            piles.discard_hand(body, under)
            return
        card = _choose(play, victim, hand)
        piles.keep(body, under + hand.index(card), card)
        piles.discard_hand(body, under)
        _suffer(play, victim, card)
    else:
        play.remark(f"{victim.name} has no card left to draw.")
        change_hp(play, victim, -1)
    play.emit(Wounded(hurt.blow))


def _extra_cards(play: Play, blow: Blow) -> int:
    if blow.foe:
        return play.adventure.book.monsters[blow.foe.kind].part(MonsterKeys).draw
    return blow.extras.get("draw", 0)


def _choose(play: Play, victim: Member, hand: list[Card]) -> Card:
    """The question comes even when there is only one kind of card."""
    kinds = {card.id: card for card in hand}
    hp = body_of(victim).hp
    options = [Option(name, card.title, worth=_worth(card, hp)) for name, card in kinds.items()]
    left = piles.cards_left(play, victim) if play.driver.wants_odds else None
    for option, card in zip(options, kinds.values(), strict=True):
        if left:
            more = left[card] - 1
            stock = f"{more} more left." if more else "The last one."
            option.detail = f"{display.effect_of(card, hp)} {stock}"
    text = f"Which card does {victim.name} keep? ({counted(hp, 'hit point')} left)"
    return kinds[play.choose(Question("card", text, options)).id]


def _worth(card: Card, hp: int) -> float:
    """A hit point is worth three points of penalty, and the last one is worth everything."""
    if hp + card.hp <= 0:
        return -1e6
    return 3 * card.hp - sum(card.penalty.values()) - 0.5 * card.is_scripted


def _suffer(play: Play, victim: Member, card: Card) -> None:
    body, state = body_of(victim), play.state
    totals = {tag: body.penalty(tag) for tag in card.penalty}
    play.emit(events.CardKept(victim.id, card.id, card.title, totals))
    change_hp(play, victim, card.hp)
    if victim in state.able and (card.text or card.is_scripted):
        state.actor = victim.id
        run_step(play, card)


@handlers.hears(Hindrances)
def penalties_add_up(play: Play, roll: Hindrances) -> None:
    lost = Counter[str]()
    for kept in body_of(roll.member).kept:
        for tag, amount in kept.penalty.items():
            if tag in roll.tags:
                lost[kept.name] += amount
    roll.found += lost.items()
