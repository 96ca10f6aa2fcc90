"""The story's own handlers and words, which come before any rule system's."""

from engine.adventure.rulebook import RuleModule
from engine.core.events import PhaseChanged
from engine.script.vocabulary import Vocabulary
from engine.story import marks, past, reactions, status, tables
from engine.story.contract import events
from engine.story.contract.declarations import DECLARATIONS
from engine.story.party import DEPARTED
from engine.story.phases import encounter
from engine.story.stats import StatChanged
from engine.story.words import words

STORY = RuleModule(
    name="story",
    title="The story",
    role="extra",
    handlers=[
        encounter.handlers,
        reactions.handlers,
        status.handlers,
        tables.handlers,
        marks.handlers,
        past.handlers,
    ],
    words=Vocabulary(words, marks.words),
    events=[
        *(events.SceneEntered, events.CheckMade, events.ClueDiscovered, StatChanged),
        *(events.ItemGained, events.ItemLost, events.MemberOut, PhaseChanged, events.RoundBegan),
        *(events.MonsterCloses, events.FoeWounded, events.FoeSlain, marks.MarkGained),
    ],
    declares=DECLARATIONS,
    fates={
        encounter.STALEMATE: "Neither side can hurt the other, and neither can leave. It goes on.",
        DEPARTED: "There is nobody left to see how it ends.",
    },
)
