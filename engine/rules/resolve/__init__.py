"""Resolve: quick d20 characters for any genre, where death and horror are both real."""

from pathlib import Path

from engine.adventure.steps import Scene
from engine.kit import Character, Check, Item, Monster, RuleModule
from engine.rules.resolve import (
    actions,
    armour,
    body,
    characters,
    events,
    monsters,
    nerve,
    rolls,
    skills,
)
from engine.rules.resolve.declarations import DECLARATIONS
from engine.rules.resolve.freeplay import TERMS
from engine.rules.resolve.keys import CharacterKeys, CheckKeys, ItemKeys, MonsterKeys, SceneKeys
from engine.rules.resolve.sheet import Adventurer, Skirmish
from engine.rules.resolve.tables import SKILLS
from engine.rules.resolve.words import words

TOPICS = {
    "checks": "Roll a d20 and meet the target: 10 is standard, 15 difficult, 20 very difficult and "
    "25 impossible. An attribute check adds the attribute. A skill check adds Intelligence if the "
    "character has the skill, and nothing otherwise. A natural 20 or 1 is nothing special.",
    "attributes": "Each runs from 1 to 6. Strength adds to damage and carries armour, Dexterity "
    "adds to AC, Constitution gives hit points, Intelligence gives skills, Perception adds to "
    "initiative, and Willpower gives Resolve.",
    "skills": "A character has as many skills as Intelligence, and need not pick them all at the "
    "start. With a pick to spare, you may take a skill after seeing the die: it counts for that "
    "roll and for good, and you say where it was learned. The odds shown are without the pick, and "
    "the odds with it are given beside them. Type 'learn' to pick one between rolls.",
    "classes": "A knave does 1d6 damage and has +3 Stealth. A knight does 1d8. A vicar does 1d4 "
    "and has Faith. Everyone adds Strength to damage, and the weapon does not matter.",
    "faith": "Once in a game, in or out of a fight, a vicar rolls the Resolve dice for their "
    "Willpower. The total is divided evenly among the allies you choose, rounded down. The vicar "
    "may be one of them. It cannot reach someone who has fainted or run from the fight.",
    "armour": "Armour takes a flat amount off each hit, from 1 for leather to 6 for full plate. AC "
    "is 10 + Dexterity, less whatever of that amount Strength does not offset. A character wears "
    "the heaviest they carry. Type 'wear' to change it, or to hand a suit to someone else.",
    "bloodied": "At half their hit points or fewer, a character has -1 on every d20. At 0 hit "
    "points they are dead.",
    "stress": "Horror, gore and lost sleep cost Resolve, and so does the first sight of some "
    "monsters. At 0 Resolve a character faints. If a loss leaves 1 to 4, they must pass a "
    "Willpower check against 10 or panic.",
    "panic": "Someone who panics in a fight leaves it. Elsewhere they take the party with them, "
    "usually back the way it came. With nowhere to run, they lose an action instead.",
    "fights": "Initiative is rolled once, d20 + Perception, and ties go to the party. An attack is "
    "a Melee check against the monster's AC, or Archery with a ranged weapon. A monster rolls d20 "
    "plus its attack against your AC. Some monsters have a special as well.",
    "fleeing": "Where there is somewhere to run, pass an Athletics check against 10. In a party, "
    "each character has to get away.",
    "aftermath": "After a fight each hurt character can be treated once. An Aide check against 10 "
    "restores 1d4 hit points, and failing does no harm.",
}

_FILES = (characters, rolls, skills, armour, body, monsters, actions, nerve)

RULES = RuleModule(
    name="resolve",
    title="Resolve",
    role="system",
    handlers=[file.handlers for file in _FILES],
    words=words,
    keys={
        Character: CharacterKeys,
        Check: CheckKeys,
        Item: ItemKeys,
        Monster: MonsterKeys,
        Scene: SceneKeys,
    },
    sheets=[Adventurer, Skirmish],
    events=[events.HitPointsLost, events.Bloodied, events.ResolveLost, events.Panicked],
    body_events=[events.HitPointsLost, events.Bloodied],
    fates={
        "dead": "It was a good enough plan, and somebody else will have to tell it.",
        "fainted": "The edges of things go grey, and the floor comes up to meet you. "
        "Whatever happens next happens without you.",
    },
    skills=SKILLS,
    takes_wound_module=True,
    topics=TOPICS,
    vet=monsters.vet_attacks,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
)
