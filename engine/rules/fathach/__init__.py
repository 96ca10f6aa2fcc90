"""Fathach: exploration and talk, where a fight is one roll and what matters is its price."""

from pathlib import Path

from engine.adventure.steps import Encounter
from engine.kit import Character, Check, Item, Monster, RuleModule
from engine.rules.fathach import (
    checks,
    consequences,
    events,
    keys,
    meeting,
    nerve,
    sheet,
    validation,
)
from engine.rules.fathach.declarations import DECLARATIONS
from engine.rules.fathach.freeplay import TERMS
from engine.rules.fathach.words import words
from engine.story.contract.events import MonsterCloses, RoundBegan

TOPICS = {
    "approaches": "Everyone has dice in Body (strength, weapons), Brain (reason, magic) and Bag "
    "(reflexes, items), usually 2 in each.",
    "rolls": "You roll a pool of d6, and each 5 or 6 is one success. A check is one character's "
    "approach, and passes when the successes reach its target.",
    "reactions": "A creature that you meet rolls 2d6: up to 4 it is hostile, to 7 wary, to 10 "
    "curious, and above that friendly. A hostile one forces a fight. With any other you may talk "
    "or avoid it, where the story allows, or start the fight yourself.",
    "surprise": "Attacking by surprise adds one die to the pool, unless the creature is wary.",
    "fights": "A fight is one roll. Each character picks an approach, and all their dice are "
    "rolled together. Anyone who does something else with their turn adds none. The chances shown "
    "suppose that those still to pick will take the approach in which they have most dice.",
    "spending": "You spend the fight's successes. Any monster dies for 1. Each consequence comes "
    "true unless you pay its whole cost, and you may leave the monster alive to afford something "
    "else. Nothing happens until you say 'done', and successes left over are lost.",
    "refund": "On the spending screen, 'refund' takes back your latest purchase. Type it again "
    "for the one before. It works in an ironman game too.",
    "preparation": "What you did earlier can lower a cost. A consequence that falls to 0 is "
    "prevented without your buying it.",
    "gear": "Some items give free successes towards one kind of cost, such as fire, once in each "
    "fight. They are used before rolled ones. A consequence that they bring to 0 is prevented "
    "without your buying it, unless you spend them on something else.",
    "scared": "A Scared character adds no dice to a fight, but can still make checks. If a "
    "hostile creature forces a fight, they are routed: they leave, and their gear stops counting. "
    "It lasts until the story calms them.",
}

RULES = RuleModule(
    name="fathach",
    title="Fathach",
    role="system",
    handlers=[file.handlers for file in (sheet, checks, nerve, meeting, consequences, validation)],
    words=words,
    keys={
        Character: keys.CharacterKeys,
        Check: keys.CheckKeys,
        Encounter: keys.EncounterKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[sheet.Delver, sheet.Meeting, sheet.Expedition],
    events=[events.Reacted, events.ConsequenceCameTrue, events.MemberScared, events.MemberCalmed],
    lacks_events=[RoundBegan, MonsterCloses],
    fates={
        nerve.ROUTED: "Nobody gives the order. You are simply running, all of you, and you do not "
        "stop until there is sky overhead. Whatever you came for is still down there."
    },
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
    vet=validation.validate,
)
