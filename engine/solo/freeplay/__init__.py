"""Free play: a game with no script.

It is a rule module, which goes beside a system on the two scenes that `adventure` writes. `menu`
replaces the first scene's question with the moves, each a function of the rest of the typed line.
`secret` deals a truth and its clues, which lead to `finale` and `epilogue`.
What differs between systems comes from the terms that each declares on its RuleModule.
"""

from engine.kit import RuleModule
from engine.solo.freeplay import (
    board,
    epilogue,
    fights,
    finale,
    harm,
    improvised,
    menu,
    secret,
    setbacks,
    stunts,
)
from engine.solo.freeplay.decks import HORRORS

TOPICS = {
    "oracle": "Ask anything with a yes or a no. A d20 says yes 90% of the time if it is certain, "
    "70% if likely, 50% if even, 30% if unlikely and 10% if remote. One answer in six has an "
    "'and', which takes it further, and one in six a 'but', which takes something back. Ask "
    "who, what, where, when, why or how, and you get a prompt to read into your story.",
    "mystery": "A premise has a secret: what the thing is, what it wants and what will stop it. "
    "'investigate notice 2' is a try for a clue, and each scene has one. Winning a fight or a "
    "twist may give it too. 'clues' lists them. With three of the six you may begin the 'finale', "
    "where you name the truth, and each right answer makes the thing easier to beat.",
    "people": "'person Ida, the maid' lists someone, and 'person ida: she has the key' adds a "
    "note. 'person ida wary' sets her disposition (hostile, wary, neutral, friendly or loyal), and "
    "'+1' or '-1' shifts it. It sways what she does in a twist, and her part in the epilogue.",
    "tension": "Tension runs from 1 to 6, and is the chance in 12 that the oracle adds a twist. It "
    "rises with each new scene, each fight and each clock that strikes, and falls with each twist "
    "and each rest. Twists draw on your threads, people and clocks. The higher it is, the "
    "more often a new scene is altered or interrupted.",
    "clocks": "'clock Dawn 6' starts a clock of six parts, and 'clock dawn' moves it on by one. "
    "Move it when time is lost or a try fails; a twist may move it too. When it is full, what it "
    "names happens.",
    "try": "'try stealth 2' rolls against a target, and 'try stealth vs 4' against an opponent. "
    "Add '+1' or '-1' for circumstances, '#dark' for a tag that a flaw or a wound may catch, and "
    "'to slip past him' for the journal. You see the odds before you roll. A failure offers "
    "consequences. In a fight, a try is for an advantage on your action.",
}

_FILES = (board, menu, fights, stunts, harm, secret, finale, setbacks, epilogue)
RULES = RuleModule(
    name="freeplay",
    title="free play",
    role="extra",
    handlers=[file.handlers for file in _FILES],
    sheets=[board.Board, secret.Secret, stunts.Stunts],
    topics=TOPICS,
    built_in=HORRORS,
    vet=improvised.allow,
)
