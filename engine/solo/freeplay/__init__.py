"""Free play: a game with no script. It is a rule module, on an adventure that `frame` writes."""

from engine.adventure.rulebook import RuleModule
from engine.solo.freeplay import board, fights, menu, recovery
from engine.solo.freeplay.horrors import HORRORS
from engine.solo.freeplay.topics import TOPICS

RULES = RuleModule(
    name="freeplay",
    title="free play",
    role="extra",
    handlers=[file.handlers for file in (board, menu, fights, recovery)],
    sheets=[board.Board],
    topics=TOPICS,
    built_in=HORRORS,
)
