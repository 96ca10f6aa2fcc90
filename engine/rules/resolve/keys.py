"""What Resolve adds to an adventure's tables."""

from collections import Counter
from typing import Annotated, Any, Literal

from engine.adventure.schema import values
from engine.adventure.schema.forms import Condition, DiceRoll, expression
from engine.adventure.schema.keys import Form
from engine.adventure.schema.reader import Reader
from engine.adventure.skills import usual_name
from engine.adventure.steps import Step
from engine.core.faults import KeyPath, closest, did_you_mean
from engine.core.text import listed
from engine.kit import Bonus, Content, content, counted, key
from engine.rules.resolve.tables import LANGUAGE, SKILLS, TARGETS, Armour, Attribute, Class
from engine.script.scope import Code
from engine.script.vocabulary import Tag


def _skill(reader: Reader, value: object, path: KeyPath) -> Any:
    written = values.caseless(reader, value, path)
    if written is None:
        return None
    name, _, tongue = (part.strip() for part in written.partition(":"))
    if name == LANGUAGE and tongue:
        return f"{LANGUAGE}:{tongue}"
    if written in SKILLS:
        return written
    if written.startswith(LANGUAGE):
        hint = "; write a language as 'language:latin'"
    elif written in CharacterKeys.__annotations__ and path[-1] == "skill":
        hint = f'; write attribute = "{written}"'
    elif (usual := usual_name(written, SKILLS)) in SKILLS:
        hint = f"; it calls that '{usual}'"
    else:
        hint = did_you_mean(written, SKILLS) or f"; the skills are {listed(SKILLS)}"
    return reader.fault(path, f"Resolve has no skill '{written}'{hint}", "unknown-skill")


def _target(reader: Reader, value: object, path: KeyPath) -> Any:
    word = "-".join(value.lower().split()) if isinstance(value, str) else ""
    is_name = value in (*reader.scope.variables, *reader.scope.words.names)
    is_slip = word not in TARGETS and word.replace("-", "").isalpha() and not is_name
    if is_slip and (near := closest(word, TARGETS)):
        return reader.fault(path, f"'{value}' is not a target; did you mean '{near}'?")
    return expression(reader, TARGETS.get(word, value), path, int)


Skill = Annotated[str, Form("skill", _skill, like=lambda: (Tag,))]
Target = Annotated[Code, Form("number or expression", _target)]


@content
class CheckKeys(Content):
    skill: Skill = key("The skill: d20 + Intelligence if it is known, else d20.", default="")
    attribute: Attribute | None = key("The attribute added to the d20.", default=None)
    target: Target = key(
        "The total to meet: a number, or standard (10), difficult (15), very-difficult (20) "
        "or impossible (25)."
    )
    bonus: Bonus | None = key("Added to the roll, or taken off if negative.", default=None)
    tags: tuple[Tag, ...] = key("The situation, for the penalties of wounds.", default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if ("skill" in written) == ("attribute" in written):
            message = "a check needs a 'skill' or an 'attribute', and not both"
            reader.fault(self.path, message, "conflict" if "skill" in written else "missing-key")


@content
class CharacterKeys(Content):
    calling: Class = key("Decides the damage die and the knack.", spelt="class")
    strength: int = key("Adds to damage, and offsets the weight of armour.", low=1, high=6)
    dexterity: int = key("Adds to AC.", low=1, high=6)
    constitution: int = key("Decides the dice for hit points.", low=1, high=6)
    intelligence: int = key("The number of skills, and what each one adds.", low=1, high=6)
    perception: int = key("Adds to initiative.", low=1, high=6)
    willpower: int = key("Decides the dice for Resolve, and holds off panic.", low=1, high=6)
    skills: tuple[Skill, ...] = key(
        "Skills picked so far. The rest are picked in play.", default=()
    )
    armour: Armour = key("What they wear.", default="none")
    hp: int = key("Hit points. Left out, they are rolled.", default=0, low=1)
    resolve: int = key("Resolve. Left out, it is rolled.", default=0, low=1)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        where = (*self.path, "skills")
        # Each plain "language" is another tongue.
        if twice := [s for s, n in Counter(self.skills).items() if n > 1 and s != LANGUAGE]:
            reader.fault(where, f"'{twice[0]}' is picked twice", "duplicate")
        elif self.intelligence and len(self.skills) > self.intelligence:
            allowed = (
                f"Intelligence {self.intelligence} allows {counted(self.intelligence, 'skill')}"
            )
            reader.fault(where, f"{allowed}, but {len(self.skills)} are listed", "range")


@content
class Special(Step):
    """What a monster does besides damage."""

    name: str = key("The name that the player sees.")
    description: str = key("A sentence or two about it.", default="")
    on: Literal["six", "hit", "turn", "struck", "death"] = key(
        "When it runs: a wound whose damage dice show a 6, any hit, in place of the monster's "
        "attack, when the monster survives damage in melee, or when it dies.",
        default="six",
    )
    when: Condition | None = key("Runs only while this holds.", default=None, spelt="if")


@content
class MonsterKeys(Content):
    hp: int = key("The damage that kills it.", low=1)
    ac: int = key("What an attack must meet to hit it.")
    attack: int = key("Added to its d20 against a character's AC.", default=0)
    damage: DiceRoll = key("What a hit does, such as 1d8+1.")
    initiative: int = key("Added to its d20 for initiative.", default=0)
    armour: int = key("Taken off each hit on it.", default=0, low=0)
    stress: DiceRoll | None = key("The Resolve that first sight of it costs.", default=None)
    special: Special | None = key("What it does besides damage.", default=None)


@content
class ItemKeys(Content):
    armour: Armour | None = key("Worn in place of lighter armour.", default=None)
    ranged: bool = key("Lets its bearer attack with archery.", default=False)


@content
class SceneKeys(Content):
    panic: Step | None = key("Runs when someone panics here, outside a fight.", default=None)
