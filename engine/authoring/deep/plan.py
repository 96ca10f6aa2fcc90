"""All that the search works out about an adventure before it plays a move."""

import ast
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import TYPE_CHECKING

from engine.adventure.rulebook import Rulebook
from engine.adventure.source.files import Sources
from engine.adventure.steps import Check, Encounter, Scene, Step, Trigger, Use
from engine.authoring.check.outline import always_leads_on
from engine.authoring.check.slips import never_given
from engine.authoring.deep.aliases import Aliases
from engine.authoring.deep.casting import strangers
from engine.authoring.deep.divisors import PROBE, Divisors
from engine.authoring.deep.matters import Matters, lines_of, verb_of
from engine.authoring.deep.moves import ENDING, FATE, NOWHERE
from engine.authoring.deep.packing import Packing
from engine.authoring.deep.powers import Powers
from engine.authoring.deep.reach import Reach
from engine.authoring.deep.saturation import Scales
from engine.authoring.deep.words import guessing, reloaded
from engine.script.scope import Code
from engine.story.outlook import Way
from engine.story.party import DEPARTED
from engine.story.phases.encounter import STALEMATE

if TYPE_CHECKING:
    from engine.story.play import Play

_ACTOR = (("name", "actor"), ("name", "name"))


class Plan:
    def __init__(
        self, sources: Sources, rules: Rulebook, exact: bool, mortal: bool = False
    ) -> None:
        """`exact` also follows items that do nothing, and every value of a number.

        `mortal` also follows harm that could do no more than end the game.
        """
        # Scripts bind their words as they are compiled, so the search needs a copy of its own.
        self.adventure = adventure = reloaded(sources, guessing(rules))
        self.powers = powers = Powers(adventure, rules)
        self.rule_steps = {each.step for steps in powers.steps.values() for each in steps}
        steps = dict.fromkeys([*adventure.every(Step), *sorted(self.rule_steps, key=_order)])
        self.roots = [step for step in steps if step.parent is None]
        Divisors(adventure).watch(self.roots)
        scenes = adventure.scenes
        self._fates = {
            fate: name
            for fate, name in adventure.about.fates.items()
            if not _only_ends(scenes[name])
        }
        self.retreats = any(r.retreats for r in powers.every_reach if r is not powers.fight)
        acting = [*powers.verbs.values(), powers.check, powers.actions]
        lingering = powers.unasked.values() if powers.verbs else ()
        self.harms = bool(powers.encounters) or any(r.harms for r in (*acting, *lingering))
        # A fall to a fate that only ends the game is never played: it is taken to be possible.
        fates = adventure.about.fates.items() if self.harms else ()
        self.fate_endings = {name for fate, name in fates if fate not in self._fates}
        self.tells_apart = False
        self._deadly = powers.deadly if mortal else set()
        self._weigh(exact)
        if self._party_matters():
            self.tells_apart = True
            self._weigh(exact)
        codes = self.matters.codes
        self.aliases = Aliases(adventure, codes)
        self.named = self._named_characters()
        self.strangers = strangers(adventure, self.matters.slots, self.named)
        # Who may leave with what they carry. An empty id is anyone.
        self.leavers = {who for c in codes for _, word, who in c.mentions if word == "leave"}
        self.holders = bool(self.leavers)
        self._reads_actor = any(m[:2] in _ACTOR for code in codes for m in code.mentions)
        self.scales = Scales(adventure, self.matters.slots)
        for code in self.matters.codes:
            self.scales.read(code)
        for (kind, _), scale in self.scales.of.items():
            scale.close(blurs=not exact and not (self.holders and kind == "item"))
        self.packing = Packing(self.matters.slots, adventure.vars, self.scales.of, self.leavers)
        self.reads = {c: self.packing.mask(self.matters.reads(c)) for c in self.matters.codes}
        self.outcomes = {s.check: self._outcomes(s) for s in steps if s.check}
        self.remedies = self._remedies()
        self.steady, self.steady_in_a_move = self._steady(Trigger | Use), self._steady(Trigger)
        self.disturbs = cache(self._disturbs)
        self.steps_within = cache(self._steps_within)
        self.fights = {s.id: self._fight(s.id, s.encounter) for s in scenes.values() if s.encounter}

    def _weigh(self, exact: bool) -> None:
        powers = self.powers
        # Until something has happened to the party, the rules are taken to leave it alone.
        self.minds_hurt = any(map(self._disturbs, powers.unasked.values()))
        defeats = any(encounter.defeat for encounter in powers.encounters)
        self.acting_verbs = {
            name
            for name, reach in powers.verbs.items()
            if self.minds_hurt
            or name in self._deadly
            or self._disturbs(reach)
            or (defeats and (reach.harms or reach.revives))
        }
        self.matters = Matters(self.adventure, self.roots, self.acting_verbs, self._deadly, exact)

    def _party_matters(self) -> bool:
        """Whether it can make a difference which of several characters is out, or acts."""
        codes = self.matters.codes
        words = {
            word for code in codes for role, word, _ in code.mentions if role not in ("var", "set")
        }
        several = self.adventure.party_size > 1 or "join" in words
        return several and not words.isdisjoint(("able", "actor", "name", "leave"))

    def _steady(self, kinds: type[Step] | UnionType) -> set[str]:
        """The names that stay as they are through the steps of these kinds that are left out."""
        never = never_given(self.adventure)
        idle = [root for root in self.matters.idle if isinstance(root, kinds)]
        idle = [root for root in idle if not (isinstance(root, Use) and root.path[1] in never)]
        steps = [step for root in idle for step in root.family()]
        verbs = {verb_of(line) for step in steps for line in lines_of(step.do)}
        reaches = [reach for verb, reach in self.powers.verbs.items() if verb in verbs]
        return self.powers.steady(reaches + [self.powers.check] * any(step.check for step in steps))

    def _remedies(self) -> Reach | None:
        """What the verbs could do, of the items that are not followed one by one."""
        never, verbs = never_given(self.adventure), self.powers.verbs
        uses = [
            i.use for name, i in self.adventure.book.items.items() if i.use and name not in never
        ]
        steps = [step for use in uses if use in self.matters.idle for step in use.family()]
        used = {verb_of(line) for step in steps for line in lines_of(step.do)} & verbs.keys()
        return reduce(or_, (verbs[verb] for verb in sorted(used))) if used else None

    def _disturbs(self, reach: Reach) -> bool:
        """Whether the reach can do more to the story than end it."""
        if reach.retreats or ((reach.harms or reach.revives) and (self._fates or self.tells_apart)):
            return True
        steps = (s for steps in self.powers.steps.values() for s in steps if reach.runs(s.field))
        return any(not _is_of_a_fight(s.step) and _does_anything(s.step) for s in steps)

    def fates_to_follow(self, play: "Play") -> list[str]:
        """One fate for each different thing that a collapse would lead to here."""
        if play.fighting and play.encounter.defeat:
            return [STALEMATE]
        barred = _barred_fates(play)
        return list({s: fate for fate, s in self._fates.items() if fate not in barred}.values())

    def end_of_a_fall(self, play: "Play") -> int:
        """The best ending that a collapse here could lead straight to. Its fate is not known."""
        if play.fighting and play.encounter.defeat:
            return NOWHERE
        fates = self.adventure.rules.fates.keys() - _barred_fates(play) - self._fates.keys()
        if not fates.isdisjoint(self.adventure.about.fates):
            return ENDING
        return FATE if fates or not self._fates else NOWHERE

    def sends_back(self, reach: Reach, scene: str) -> bool:
        """A scene's own step, such as `panic`, takes the place of running back."""
        if not reach.retreats:
            return False
        own = self.powers.steps.get(self.adventure.scenes[scene], ())
        return not any(reach.runs(each.field) for each in own)

    def _steps_within(self, reach: Reach, scene: str, fighting: bool) -> list[Step]:
        found = self.powers.steps_at(self.adventure.scenes[scene], fighting)
        return [s.step for s in found if reach.runs(s.field) and s.step not in self.matters.idle]

    def _fight(self, scene: str, encounter: Encounter) -> tuple[list[Way], list[Step]]:
        ways, own = self.powers.ways(encounter)
        ends = {way.step for way in ways if always_leads_on(way.step)}
        steps = [each.step for each in own]
        for reach in (self.powers.fight, self.remedies or Reach(), *self.powers.unasked.values()):
            steps += self.steps_within(reach, scene, False)
        if encounter.each_round:
            steps.append(encounter.each_round)
        idle = self.matters.idle
        return list(ways), [s for s in dict.fromkeys(steps) if s not in idle and s not in ends]

    def acts(self, line: Code) -> bool:
        return line in self.matters.codes or verb_of(line) in self.acting_verbs

    def _outcomes(self, step: Step) -> tuple[str, ...]:
        inner = [each for outcome in step.outcomes for each in outcome.family()]
        if not any(
            s.goto or s.call or s.returns or any(map(self.acts, lines_of(s.do))) for s in inner
        ):
            return ("success",)
        return "success", "failure", *(name for name in ("critical", "tie") if getattr(step, name))

    def is_like(self, one: str, other: str) -> bool:
        """Whether it is all the same which of the two acts."""
        apart = self.leavers | self.named if self._reads_actor else self.leavers
        return not self.aliases.tell_all_apart and apart.isdisjoint(("", one, other))

    def _named_characters(self) -> set[str]:
        """Those whom the story can tell from any other."""
        adventure = self.adventure
        named = {str(adventure.vars[name]) for kind, name in self.matters.slots if kind == "var"}
        named.update(check.who for check in adventure.every(Check))
        for code in self.matters.codes:
            named.update(str(n.value) for n in ast.walk(code.tree) if isinstance(n, ast.Constant))
            words = {(role, word) for role, word, _ in code.mentions}
            if (
                not words.isdisjoint([("name", "name"), ("function", "table")])
                or self.aliases.of["actor"]
            ):
                return set(adventure.book.characters)
        return named & set(adventure.book.characters)


def _barred_fates(play: "Play") -> set[str]:
    return {DEPARTED} if play.fighting and not play.encounter.fled else {DEPARTED, STALEMATE}


def _order(step: Step) -> str:
    return str(step.path)


def _only_ends(scene: Scene) -> bool:
    may_fault = any(PROBE in line.mentions for line in lines_of(scene.do))
    return bool(scene.ending) and not (scene.goto or scene.call or scene.check or may_fault)


def _is_of_a_fight(step: Step) -> bool:
    return step.path[0] == "monsters" or step.path[2:3] == ("encounter",)


def _does_anything(step: Step) -> bool:
    return any(s.do or s.goto or s.call or s.returns for s in step.family())
