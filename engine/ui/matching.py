"""Asking a person which of the adventure's skills are their character's under another name."""

from engine.adventure.skills import skill_name
from engine.core.events import Record
from engine.core.questions import Option, Question
from engine.core.text import listed
from engine.session.matching import Matching
from engine.session.views import notice
from engine.ui.front import Front

# Its id has capitals, so that it is no skill's.
_NO = Option("No", "No")


def settle_matches(matchings: list[Matching], front: Front | None) -> list[Record]:
    """Gives what the player is told. A script has no front, and expects no question."""
    told = []
    for matching in matchings:
        if front:
            _ask(front, matching)
        told += matching.notices()
        if not front and (doubts := matching.doubts()):
            how = "If it has another name for one, start with --match YOURS=THEIRS."
            told.append(notice(f"{_never_tested(matching, doubts)} {how}"))
    return told


def _never_tested(matching: Matching, doubts: dict[str, list[str]]) -> str:
    return f"This adventure never tests {matching.name}'s {listed(map(skill_name, doubts), 'or')}."


def _ask(front: Front, matching: Matching) -> None:
    while doubts := matching.doubts():
        text = f"{_never_tested(matching, doubts)} Does it use another name?"
        options = [
            Option(ours, f"Match {skill_name(ours)}", detail=listed(map(skill_name, theirs), "or"))
            for ours, theirs in doubts.items()
        ]
        ours = front.choose(Question("skill", text, [_NO, *options]), usual=0).id
        if ours == _NO.id:
            return
        options = [Option(theirs, skill_name(theirs)) for theirs in doubts[ours]]
        text = f"What is {skill_name(ours)} called here?"
        picked = front.choose(Question("skill", text, [*options, Option(_NO.id, "None of these")]))
        if picked.id != _NO.id:
            matching.match(ours, picked.id)
