"""What the `rules` command says about free play."""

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
