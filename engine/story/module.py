"""The story's own handlers and words, which come before any rule system's."""

from engine.adventure.rulebook import RuleModule
from engine.story import status, tables
from engine.story.contract.declarations import DECLARATIONS
from engine.story.party import DEPARTED
from engine.story.phases import encounter
from engine.story.words import words

STORY = RuleModule(
    name="story",
    title="The story",
    role="extra",
    handlers=[encounter.handlers, status.handlers, tables.handlers],
    words=words,
    declares=DECLARATIONS,
    fates={
        encounter.STALEMATE: "Neither side can hurt the other, and neither can leave. It goes on.",
        DEPARTED: "There is nobody left to see how it ends.",
    },
)
