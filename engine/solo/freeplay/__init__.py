"""Free play: a game with no script.

It is a rule module, which goes beside a system on the two scenes that `adventure` writes. `menu`
replaces the first scene's question with the moves, each a function of the rest of the typed line.
What differs between systems comes from the terms that each declares on its RuleModule.
"""

from engine.kit import RuleModule
from engine.solo.freeplay import board, fights, harm, menu
from engine.solo.freeplay.horrors import HORRORS

TOPICS = {
    "oracle": "Ask anything with a yes or a no. A d20 says yes 90% of the time if it is certain, "
    "70% if likely, 50% if even, 30% if unlikely and 10% if remote. One answer in six has an "
    "'and', which takes it further, and one in six a 'but', which takes something back.",
    "tension": "Tension runs from 1 to 6, and is the chance in 12 that the oracle adds a twist. It "
    "rises with each new scene, each fight and each clock that strikes, and falls with each twist "
    "and each rest. Twists draw on your threads, people and clocks.",
    "clocks": "'clock Dawn 6' starts a clock of six parts, and 'clock dawn' moves it on by one. "
    "Move it when time is lost or a try fails; a twist may move it too. When it is full, what it "
    "names happens.",
    "try": "'try stealth 2' rolls against a target, and 'try stealth vs 4' against an opponent. "
    "Add '+1' or '-1' for circumstances, '#dark' for a tag that a flaw or a wound may catch, and "
    "'to slip past him' for the journal. You see the odds before you roll.",
}

RULES = RuleModule(
    name="freeplay",
    title="free play",
    role="extra",
    handlers=[file.handlers for file in (board, menu, fights, harm)],
    sheets=[board.Board],
    topics=TOPICS,
    built_in=HORRORS,
)
