"""Matching a guest's skills to those that the adventure calls something else."""

from collections.abc import Iterable, Sequence

from engine.adventure.gear import equipped
from engine.adventure.model import Adventure
from engine.adventure.skills import skill_name, usual_name
from engine.adventure.source.files import LIBRARY
from engine.controller.dialog import Dialog, choose
from engine.core.events import Record
from engine.core.faults import WrongCall, did_you_mean
from engine.core.questions import Option
from engine.core.text import as_known, listed
from engine.session.notices import notice
from engine.story.casting import guest
from engine.story.setup import Setup


class Matching:
    """One guest's skills, beside those of the adventure and of the gear that comes to it."""

    def __init__(self, setup: Setup, who: str, adventure: Adventure) -> None:
        system, sources = adventure.rules.modules[1], adventure.sources
        character = guest(adventure, who, setup.guests[who])
        self.name = character.name
        self._list = adventure.rules.skills
        self._levels = system.skills_of(character)
        self.own = [skill for skill, level in self._levels.items() if level]
        self.used = sorted({skill for skill, _ in system.skills_in(adventure)})
        self._authors = {
            skill
            for skill, site in system.skills_in(adventure.bare)
            if site and not sources.origin(site).startswith(LIBRARY)
        }
        self.matches = setup.matches[who] = {}
        for theirs in self.used:
            if theirs not in self.own and (ours := self._same_skill(theirs)) != theirs:
                self.matches[theirs] = ours

    def _usual(self, skill: str) -> str:
        return usual_name(skill, self._list)

    def _same_skill(self, theirs: str) -> str:
        def alike(skills: Iterable[str]) -> list[str]:
            return [skill for skill in skills if self._usual(skill) == self._usual(theirs)]

        # An author who uses two of a skill's names means two skills.
        if theirs in self._authors and len(alike(self._authors)) > 1:
            return theirs
        return max(alike(self._levels), key=self._levels.__getitem__, default=theirs)

    def doubts(self) -> dict[str, list[str]]:
        """Each skill of theirs that would never come up, with what it might be called here."""

        def may_be(ours: str, theirs: str) -> bool:
            usual = {self._usual(ours), self._usual(theirs)}
            return len(usual) == 1 or not usual <= self._list.keys()

        lacking = [
            s for s in self.used if s not in self.own and self.matches.get(s) not in self.own
        ]
        idle = [s for s in self.own if s not in self.used and s not in self.matches.values()]
        found = {ours: [theirs for theirs in lacking if may_be(ours, theirs)] for ours in idle}
        return {ours: theirs for ours, theirs in found.items() if theirs}

    def match(self, ours: str, theirs: str) -> None:
        theirs = as_known(theirs, self.used)
        if theirs not in self.used:
            hint = did_you_mean(theirs, self.used) or f"; it has {listed(self.used)}"
            raise WrongCall(f"this adventure has no skill '{theirs}'{hint}")
        if ours == theirs:
            self.matches.pop(theirs, None)
        elif {ours, theirs} <= self._authors:
            raise WrongCall(f"'{ours}' and '{theirs}' are two different skills in this adventure")
        else:
            self.matches[theirs] = ours

    def notices(self, advise: bool) -> list[Record]:
        """What was matched. Someone who was not asked can be advised how to match the rest."""
        pairs = [(ours, theirs) for theirs, ours in self.matches.items() if ours in self.own]
        said = listed(f"{skill_name(a)} counts as {skill_name(b)}" for a, b in pairs)
        told = [notice(f"Here, {self.name}'s {said}.")] if said else []
        if advise and self.doubts():
            how = "If it has another name for one, start with --match YOURS=THEIRS."
            told.append(notice(f"{self._never_tested()} {how}"))
        return told

    def ask(self) -> Dialog[None]:
        # "No" has a capital, so that it is no skill's id.
        while doubts := self.doubts():
            options = [Option("No", "No")] + [
                Option(ours, f"Match {skill_name(ours)}", detail=listed(map(skill_name, may), "or"))
                for ours, may in doubts.items()
            ]
            ours = yield from choose(f"{self._never_tested()} Does it use another name?", options)
            if ours == "No":
                return
            options = [Option(theirs, skill_name(theirs)) for theirs in doubts[ours]]
            text = f"What is {skill_name(ours)} called here?"
            theirs = yield from choose(text, [*options, Option("No", "None of these")], usual=None)
            if theirs != "No":
                self.match(ours, theirs)

    def _never_tested(self) -> str:
        idle = listed(map(skill_name, self.doubts()), "or")
        return f"This adventure never tests {self.name}'s {idle}."


def match_skills(setup: Setup, adventure: Adventure, wishes: Sequence[str] = ()) -> list[Matching]:
    """Make the matches that the system's list gives, and those wished for as OURS=THEIRS."""
    adventure = equipped(adventure, setup.gear)
    matchings = [Matching(setup, who, adventure) for who in setup.guests]
    for wish in wishes:
        ours, _, theirs = (part.strip().casefold() for part in wish.partition("="))
        if not (ours and theirs):
            raise WrongCall(f"a match is written YOURS=THEIRS, as in guns=pistols, not '{wish}'")
        owners = [one for one in matchings if as_known(ours, one.own) in one.own]
        if not owners:
            hint = did_you_mean(ours, [skill for one in matchings for skill in one.own])
            raise WrongCall(f"no character of your own has a skill '{ours}' to match{hint}")
        for one in owners:
            one.match(as_known(ours, one.own), theirs)
    return matchings
