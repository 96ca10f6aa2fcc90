"""Horrorcraft: rules-light cosmic horror, with pools of d6 and two gauges."""

from pathlib import Path

from engine.adventure.model import Book
from engine.kit import Character, Check, Item, Monster, RuleModule
from engine.rules.horrorcraft import (
    actions,
    advice,
    characters,
    conditions,
    events,
    gauges,
    guns,
    keys,
    monsters,
    pools,
    sheet,
    skills,
    specials,
    thresholds,
)
from engine.rules.horrorcraft.declarations import DECLARATIONS
from engine.rules.horrorcraft.freeplay import TERMS
from engine.rules.horrorcraft.words import words

TOPICS = {
    "rolls": "You roll a pool of d6: a skill's dice, or 3 if untrained. A 4 or 5 is one success. "
    "A 6 is a critical, and is three. A check passes when the successes reach its target, and a "
    "pass that shows a 6 is a critical pass. Circumstances add or remove dice, but never the last.",
    "opposed": "You roll, then the opponent does, and more successes wins. Where the story has "
    "no use for a tie, it is settled at even odds.",
    "flaws": "A flaw drops your pool to 1 die in its situations. "
    "Neither a bonus nor Madness helps.",
    "ticks": "Harm arrives as ticks. Toughness resists Injury and Sanity resists Madness: each "
    "success cancels a tick. When the ticks reach your level they are spent, the level rises, and "
    "the rest carry over. Healing removes ticks, but never lowers a level.",
    "threshold": "Each time a gauge rises you roll as many dice as its new level, and want to "
    "roll badly. The dice score as usual: 3 to 5 points bring a minor condition, 6 to 8 a severe "
    "one, 9 to 11 put you out, and 12 or more are the end of you. With two conditions of the "
    "rolled severity already on that gauge, the result is the next one up.",
    "conditions": "Conditions cost you actions or dice, or make the story unreliable. Minor ones "
    "pass when an aftermath ends or when you rest. Severe ones stay until the story cures them. "
    "One that you suffer again costs no more dice, but counts again towards a worse result.",
    "madness": "Madness rises like Injury, but has its uses. In a check about the horrors or the "
    "world beyond, your Madness level is the pool if it is larger than your skill.",
    "fear": "The first time you see a kind of monster it rolls its fear dice, and what they "
    "score is Madness ticks. A greater horror does it again every round.",
    "fights": "Each round you act, then each monster attacks. The monster's defense, and then its "
    "toughness, cancel your successes. If any get through, they and your weapon's damage hurt it. "
    "A hit that shows a 6 wounds it: each wound gives later attacks +1 die, up to +3.",
    "guns": "A turn is one aimed shot with +2 dice, or a volley of two or three plain shots. Each "
    "shot uses a round, and they stop when the target dies. In a fight, reloading takes a turn.",
    "specials": "When a monster's attack raises your Injury and the threshold roll shows a 6, its "
    "special attack strikes. Poison deals ticks every round and every choice until it runs out or "
    "is treated. A grapple allows only close attacks or breaking free, "
    "but the holder cannot defend.",
    "fleeing": "Where there is somewhere to run, roll Athletics against the fastest monster. Only "
    "a win escapes. In a party, each character has to get away.",
    "aftermath": "After a fight each hurt character can be treated once: Medicine successes "
    "remove Injury ticks, and three end a poison. You can also reload and spend XP.",
    "xp": "A skill's next die costs as much XP as it has dice now: 3 for the fourth, 4 for the "
    "fifth. A new character has 20 XP, and 3 more for each of up to two flaws.",
    "difficulty": "An eased gauge needs 2 more ticks for each level. 'action' eases Madness, "
    "'psychological' eases Injury, and 'balanced' eases neither.",
}

# Listeners hear in this order.
_FILES = (
    *(characters, pools, gauges, thresholds, conditions, monsters, specials),
    *(actions, guns, skills, advice),
)

RULES = RuleModule(
    name="horrorcraft",
    title="Horrorcraft",
    role="system",
    handlers=[file.handlers for file in _FILES],
    words=words,
    keys={
        Book: keys.BookKeys,
        Character: keys.CharacterKeys,
        Check: keys.CheckKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[sheet.Investigator, sheet.Roll, sheet.Wounds],
    events=[
        events.FearAttack,
        events.TickGained,
        events.LevelRose,
        events.ThresholdRoll,
        events.ConditionGained,
    ],
    fates={
        "dying": "You mean to get up. You go on meaning to for some time, while the cold comes in.",
        "dead": "It is quicker than you expected, and you are not there for the end of it.",
        "insane": "They find you in the morning, unhurt and very willing to explain. "
        "Nobody can bear to listen for long.",
        "lost": "Your mind goes out to look at it more closely, and does not come back. "
        "What is left is quiet, and no trouble to anyone.",
    },
    difficulties={
        "balanced": "Neither gauge is eased.",
        "action": "Madness rises more slowly.",
        "psychological": "Injury rises more slowly.",
    },
    skills=skills.SKILLS,
    skills_of=skills.dice_by_skill,
    skills_in=skills.every_mention,
    takes_wound_module=True,
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
)
