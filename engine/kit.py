"""All that another package needs to write a rule system or a wound module.

docs/writing-rules.md says which attributes of these are public. Nothing else is.
"""

from attrs import define

from engine.adventure.bonuses import Bonus, reasons_in
from engine.adventure.entities import Character, Item, Monster
from engine.adventure.freeplay_terms import Advance, Graded, Rival, SystemTerms, WoundTerms
from engine.adventure.rulebook import Declarations, RuleModule
from engine.adventure.schema.forms import Number
from engine.adventure.schema.keys import Content, content, key
from engine.adventure.steps import Check
from engine.core import limits
from engine.core.bus import Handlers
from engine.core.events import AboutMember, Brief, DiceRolled, PhaseChanged, Request, Told, event
from engine.core.faults import Refused
from engine.core.phases import EXPLORATION
from engine.core.questions import Odds, Option, Question
from engine.core.state import Foe, Member, Sheet, State
from engine.core.text import counted
from engine.script import declarations as may
from engine.script.declarations import Measure
from engine.script.vocabulary import ItemId, MonsterId, Vocabulary
from engine.story.contract.body import (
    Blow,
    BodyTrack,
    HasSkill,
    HealBody,
    Hindrances,
    HurtBody,
    NeedsTreatment,
    Rested,
    TreatBody,
    Wounded,
)
from engine.story.contract.declarations import hurting
from engine.story.contract.events import (
    AftermathEnding,
    CheckMade,
    FoeSlain,
    FoeWounded,
    MemberJoined,
    MemberLeft,
    MemberOut,
    MemberRevived,
    Mustered,
    RoundEnded,
    TakingStock,
)
from engine.story.contract.odds import Argument, OddsTable, OddsTables, Spread
from engine.story.contract.requests import (
    BuildCharacter,
    CarryOver,
    CheckOdds,
    DescribeSheet,
    FightActions,
    FoeHealth,
    Gauge,
    LastingHarm,
    MakeCheck,
    MonsterAttack,
    OfferAdvances,
    ReadBody,
    ReadMind,
    SpendXp,
)
from engine.story.party import first_able_acts, take_out
from engine.story.phases.foes import ask_target, withdraw, wound_foe
from engine.story.play import Play

__all__ = [
    "EXPLORATION",
    "AboutMember",
    "Advance",
    "AftermathEnding",
    "Argument",
    "Blow",
    "BodyTrack",
    "Bonus",
    "Brief",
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
    "FoeSlain",
    "FoeWounded",
    "Gauge",
    "Graded",
    "Handlers",
    "HasSkill",
    "HealBody",
    "Hindrances",
    "HurtBody",
    "Item",
    "ItemId",
    "LastingHarm",
    "MakeCheck",
    "Measure",
    "Member",
    "MemberJoined",
    "MemberLeft",
    "MemberOut",
    "MemberRevived",
    "Monster",
    "MonsterAttack",
    "MonsterId",
    "Mustered",
    "NeedsTreatment",
    "Number",
    "Odds",
    "OddsTable",
    "OddsTables",
    "OfferAdvances",
    "Option",
    "PhaseChanged",
    "Play",
    "Question",
    "ReadBody",
    "ReadMind",
    "Refused",
    "Request",
    "Rested",
    "Rival",
    "RoundEnded",
    "RuleModule",
    "Sheet",
    "SpendXp",
    "Spread",
    "State",
    "SystemTerms",
    "TakingStock",
    "Told",
    "TreatBody",
    "Vocabulary",
    "WoundTerms",
    "Wounded",
    "ask_target",
    "content",
    "counted",
    "define",
    "event",
    "first_able_acts",
    "hurting",
    "key",
    "limits",
    "may",
    "reasons_in",
    "take_out",
    "withdraw",
    "wound_foe",
]
