"""All that another package needs to write a rule system or a wound module.

docs/writing-rules.md says which attributes of these are public. Nothing else is.
"""

from attrs import define

from engine.adventure.entities import Character, Item, Monster
from engine.adventure.rulebook import Declarations, RuleModule
from engine.adventure.schema.forms import Number
from engine.adventure.schema.keys import Content, content, key
from engine.adventure.steps import Check
from engine.core.bus import Handlers
from engine.core.events import DiceRolled
from engine.core.questions import Odds, Option, Question
from engine.core.state import Foe, Member, Sheet
from engine.script import declarations as may
from engine.script.declarations import Measure
from engine.script.vocabulary import Vocabulary
from engine.story.contract.body import (
    Blow,
    BodyTrack,
    HasSkill,
    HealBody,
    Hindrances,
    HurtBody,
    NeedsTreatment,
    TreatBody,
    Wounded,
)
from engine.story.contract.events import CheckMade, MemberRevived, Mustered
from engine.story.contract.requests import (
    BuildCharacter,
    CarryOver,
    CheckOdds,
    DescribeSheet,
    FightActions,
    FoeHealth,
    Gauge,
    MakeCheck,
    MonsterAttack,
    ReadBody,
    ReadMind,
)
from engine.story.party import take_out
from engine.story.phases.foes import ask_target, withdraw, wound_foe
from engine.story.play import Play

__all__ = [
    "Blow",
    "BodyTrack",
    "BuildCharacter",
    "CarryOver",
    "Character",
    "Check",
    "CheckMade",
    "CheckOdds",
    "Content",
    "Declarations",
    "DescribeSheet",
    "DiceRolled",
    "FightActions",
    "Foe",
    "FoeHealth",
    "Gauge",
    "Handlers",
    "HasSkill",
    "HealBody",
    "Hindrances",
    "HurtBody",
    "Item",
    "MakeCheck",
    "Measure",
    "Member",
    "MemberRevived",
    "Monster",
    "MonsterAttack",
    "Mustered",
    "NeedsTreatment",
    "Number",
    "Odds",
    "Option",
    "Play",
    "Question",
    "ReadBody",
    "ReadMind",
    "RuleModule",
    "Sheet",
    "TreatBody",
    "Vocabulary",
    "Wounded",
    "ask_target",
    "content",
    "define",
    "key",
    "may",
    "take_out",
    "withdraw",
    "wound_foe",
]
