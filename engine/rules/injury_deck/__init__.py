"""The injury deck: a wound is a hand of cards, of which the victim must keep one."""

from pathlib import Path

from engine.adventure.model import Book
from engine.kit import Character, Item, Monster, RuleModule, WoundTerms
from engine.rules.injury_deck import display, drawing, events, keys, piles, sheet
from engine.rules.injury_deck.declarations import DECLARATIONS
from engine.rules.injury_deck.words import words

TOPICS = {
    "wounds": "In this game the injury deck decides what a wound does, in place of whatever the "
    "other topics say about Injury or damage to you. Toughness or armour still comes first. Any "
    "blow that gets past it, however big, is one draw. You have at most 5 hit points, and die at "
    "0. A monster's special attack strikes when a blow that makes you draw showed a 6.",
    "cards": "When you are hurt, draw a card for each hit point that you have left. Some blows "
    "add cards and the worst take some away, but never the last. Choose one and keep it for good, "
    "even if it does nothing. The rest are discarded. Every lucky escape that you keep is one "
    "that you cannot draw later, when your hand is smaller.",
    "deck": "Each character has their own deck. A human's has 6 lucky escapes, 3 leg wounds, 3 "
    "arm wounds and 8 hits. When it runs out the discards are shuffled into a new one. With no "
    "card left at all, a blow costs 1 hit point. Type 'sheet' to count what is left.",
    "penalties": "A leg wound is -1 to fleeing and to checks of movement. An arm wound is -1 to "
    "close attacks and to checks of strength. They add up, and healing does not take them off.",
    "equipment": "Some items and skills add cards to your deck. A shield adds five that block, and "
    "one that blocks and breaks it. Lose the item, and its cards leave the deck and the discards.",
    "healing": "Healing, and treatment after a fight, restore hit points and so make your next "
    "draw larger. The cards that you have kept stay, unless the story or an item mends one.",
}

RULES = RuleModule(
    name="injury-deck",
    title="the injury deck",
    role="wounds",
    handlers=[file.handlers for file in (sheet, piles, drawing, display)],
    words=words,
    keys={
        Book: keys.BookKeys,
        Character: keys.CharacterKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[sheet.Body],
    events=[events.CardsDrawn, events.CardKept, events.HitPointsLost],
    fates={"dead": "You have been lucky for as long as there was any luck left to have."},
    topics=TOPICS,
    declares=DECLARATIONS,
    built_in=Path(__file__).with_name("basic.toml"),
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=WoundTerms("draw", least=-10, grades=(1, 0, -1)),
    vet=keys.validate,
)
