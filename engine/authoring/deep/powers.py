"""What one adventure's rules can do to its story, and when."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from attrs import frozen

from engine.adventure.entities import Monster
from engine.adventure.model import Adventure
from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.forms import Guarded
from engine.adventure.schema.keys import Content, keys_of
from engine.adventure.steps import Check, Encounter, Scene, Step
from engine.authoring.check.outline import named_by_rule_keys, named_by_rule_verbs
from engine.authoring.deep.reach import Reach, RuleReader, packages_of
from engine.core.events import Event
from engine.script.scope import Code
from engine.story.contract import events, requests
from engine.story.outlook import Outlook, Way

_FIGHT = (
    *(requests.OpenFight, requests.TurnOrder, requests.MonsterAttack, requests.FightActions),
    *(events.FightBegan, events.FirstSight, events.RoundBegan, events.RoundEnded),
    *(events.ActionLost, events.MemberFled, events.FoeWounded, events.FoeSlain, events.FightEnded),
)


@frozen
class RuleStep:
    """A step that an author wrote under one of the rules' own keys, such as a `special`."""

    field: str
    step: Step


def outlooks(rules: Rulebook) -> list[Outlook]:
    found = []
    for package in packages_of(rules):
        try:
            if find_spec(f"{package}.outlook"):
                found.append(getattr(import_module(f"{package}.outlook"), "OUTLOOK", None))
        except (ImportError, ValueError):
            # It is one file, not a package.
            continue
    return [each for each in found if isinstance(each, Outlook)]


def rule_steps(table: Content) -> list[RuleStep]:
    return [
        RuleStep(key.field, step)
        for kind, part in (table.parts or {}).items()
        for key in keys_of(kind).values()
        for step in _steps_in(getattr(part, key.field), part)
    ]


def _steps_in(value: Any, owner: Content) -> Iterator[Step]:
    if isinstance(value, Step):
        yield value
    elif isinstance(value, tuple) and any(_is_statement(each) for each in value):
        # A bare `do`, which is a step in all but name.
        yield Step(path=owner.path, do=value)
    elif isinstance(value, tuple | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _steps_in(inner, owner)
    elif isinstance(value, Content):
        for key in keys_of(type(value)).values():
            yield from _steps_in(getattr(value, key.field), value)


def _is_statement(value: object) -> bool:
    return isinstance(value, Guarded) or (isinstance(value, Code) and value.kind is None)


class Powers:
    def __init__(self, adventure: Adventure, rules: Rulebook) -> None:
        """`adventure` is the search's copy, and `rules` are the real ones."""
        self._adventure = adventure
        self._outlooks = outlooks(rules)
        mentions = (mention for code in adventure.codes for mention in code.mentions)
        used = {word for role, word, _ in mentions if role == "verb"}
        dormant = [h for o in self._outlooks for h, verb in o.dormant.items() if verb not in used]
        reader, own = RuleReader(rules, dormant), rules.modules[0].words.verbs
        self.verbs = {
            name: reader.reach([word.run])
            for name, word in rules.words.verbs.items()
            if name in used and word is not own.get(name)
        }
        # Verbs that do their harm later, as poison() does.
        self._slow = {verb for o in self._outlooks for verb in o.dormant.values()}
        resolver = rules.wiring.resolvers.get(requests.MakeCheck)
        self.implies = next(
            (o.implies[resolver] for o in self._outlooks if resolver in o.implies), None
        )
        checks = any(True for _ in adventure.every(Check))
        self.check = reader.reach([requests.MakeCheck] if checks else [])
        self.encounters = [s.encounter for s in adventure.scenes.values() if s.encounter]
        self.fight = reader.reach(_FIGHT if self.encounters else ())
        self.actions = reader.reach([requests.OfferActions, requests.OfferCommands])
        self.recovery = reader.reach([requests.OfferRecovery])
        # What the rules do unasked when the story moves, as poison does at each choice.
        self.unasked: dict[type[Event], Reach] = {
            kind: reader.reach([kind])
            for kind in rules.wiring.listeners
            if kind.__module__ in (events.__name__, Event.__module__) and kind not in _FIGHT
        }
        # The steps that the rules may run, by the table that they are written in.
        self.steps: dict[Content, list[RuleStep]] = {
            table: steps
            for kind in adventure.rules.parts
            for table in adventure.reader.made.get(kind, ())
            if (steps := rule_steps(table))
        }

    @property
    def every_reach(self) -> list[Reach]:
        others = self.check, self.fight, self.actions, self.recovery
        return [*self.verbs.values(), *others, *self.unasked.values()]

    @cached_property
    def deadly(self) -> set[str]:
        """The verbs that could put the party out, at once or in time."""
        lingers = any(reach.harms for reach in self.unasked.values())
        slow = self._slow if lingers else ()
        return {name for name, reach in self.verbs.items() if reach.harms or name in slow}

    def steady(self, others: list[Reach]) -> set[str]:
        """The names that these cannot change, nor anything that the rules do between choices."""
        reaches = [*others, self.actions, *self.unasked.values()]
        return {
            name
            for outlook in self._outlooks
            for name, sign in outlook.changed_with.items()
            if not any(sign in reach.names for reach in reaches)
        }

    @cached_property
    def taken_items(self) -> set[str]:
        """The items that the rules may use up by themselves, as a gun does its `ammo`."""
        by_key = named_by_rule_keys(self._adventure, "items")
        by_verb = named_by_rule_verbs(self._adventure, "items")
        taken: set[str] = set()
        for names in {names for reach in self.every_reach for names in reach.takers}:
            keys = [items for key, items in by_key.items() if key in names]
            is_told = keys or (by_verb and not names.isdisjoint(self.verbs))
            taken |= by_verb.union(*keys) if is_told else set(self._adventure.book.items)
        return taken

    def steps_at(self, scene: Scene, fighting: bool) -> list[RuleStep]:
        """The steps that the rules have to hand in a scene."""
        own = self.ways(scene.encounter)[1] if fighting and scene.encounter else []
        return [*self._by_scene.get("", ()), *self._by_scene.get(scene.id, ()), *own]

    @cached_property
    def _by_scene(self) -> dict[str, list[RuleStep]]:
        """Those of no scene, such as a card's, are to hand anywhere."""
        found: dict[str, list[RuleStep]] = {}
        for table, steps in self.steps.items():
            if not isinstance(table, Encounter | Monster):
                scene = str(table.path[1]) if table.path[:1] == ("scenes",) else ""
                found.setdefault(scene, []).extend(steps)
        return found

    def ways(self, encounter: Encounter) -> tuple[Sequence[Way], list[RuleStep]]:
        """How a fight can end, and the encounter's and monsters' steps that may run during it."""
        monsters = self._adventure.book.monsters
        tables = [*(monsters[kind] for kind in dict.fromkeys(encounter.monsters)), encounter]
        steps = [each for table in tables for each in self.steps.get(table, ())]
        for outlook in self._outlooks:
            if outlook.ways:
                ways = outlook.ways(self._adventure, encounter)
                kinds = {type(step) for way in ways for step in way.first}
                ends = {s.step for s in self.steps.get(encounter, ()) if s.step.may_lead_on()}
                return ways, [s for s in steps if type(s.step) not in kinds and s.step not in ends]
        ways = [Way("attack", "victory", encounter.victory)]
        if encounter.fled:
            ways.append(Way("flee", "fled", encounter.fled))
        # Whether a further step of an encounter is an outcome is not known, so it may be.
        for each in self.steps.get(encounter, ()):
            if each.step.may_lead_on():
                ways.append(Way(each.field, each.field, each.step))
        return ways, steps
