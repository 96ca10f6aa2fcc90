"""The injury deck: a wound is a hand of cards, of which the victim must keep one."""

from pathlib import Path

from engine.adventure.entities import Character, Item, Monster
from engine.adventure.freeplay_terms import WoundTerms
from engine.adventure.model import Book
from engine.adventure.rulebook import RuleModule
from engine.rules.injury_deck import display, drawing, hit_points, keys, piles
from engine.rules.injury_deck.declarations import DECLARATIONS
from engine.rules.injury_deck.sheet import Body
from engine.rules.injury_deck.topics import TOPICS
from engine.rules.injury_deck.vetting import vet
from engine.rules.injury_deck.words import words

RULES = RuleModule(
    name="injury-deck",
    title="the injury deck",
    role="wounds",
    handlers=[file.handlers for file in (hit_points, piles, drawing, display)],
    words=words,
    keys={
        Book: keys.BookKeys,
        Character: keys.CharacterKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[Body],
    fates={"dead": "You have been lucky for as long as there was any luck left to have."},
    topics=TOPICS,
    declares=DECLARATIONS,
    built_in=Path(__file__).with_name("basic.toml"),
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=WoundTerms("draw", least=-10, grades=(1, 0, -1)),
    vet=vet,
)
