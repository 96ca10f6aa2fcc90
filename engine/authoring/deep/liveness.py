"""Which slots can still be read, from each scene. The others are forgotten, so states merge.

Slots are the masks that Packing gives them.
"""

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from attrs import Factory, define

from engine.adventure.schema.forms import Guarded
from engine.adventure.steps import Choice, Scene, Step, Trigger, Use
from engine.authoring.check.outline import always_leads_on
from engine.script.scope import Code

if TYPE_CHECKING:
    from engine.authoring.deep.plan import Plan

# A scene as it is entered or as it asks, or what can happen anywhere.
Point = tuple[str, str]
ENTERING, ASKING = "entering", "asking"
ANYWHERE: Point = ("anywhere", "")
Live = dict[Point, int]
# Asking what each spent choice shuts off costs a pass over the story, so a huge one goes without.
_MOST_WORK = 300_000


@define
class Flow:
    """What a step reads, and where it leads with which slots not yet overwritten."""

    reads: int = 0
    leads: dict[Point, int] = Factory(dict)
    # The flag that, once set, means that it can never run again.
    spent_by: int = 0

    def live(self, live: Live) -> int:
        mask = self.reads
        for point, kept in self.leads.items():
            mask |= live[point] & kept
        return mask


class Liveness:
    def __init__(self, plan: "Plan") -> None:
        self._plan = plan
        adventure = plan.adventure
        self._flows: dict[Point, list[Flow]] = {ANYWHERE: []}
        for name in adventure.scenes:
            self._flows[ENTERING, name], self._flows[ASKING, name] = [], []
        for root in plan.roots:
            self._add(root)
        fates = {(ENTERING, scene): -1 for scene in adventure.about.fates.values()}
        self._flows[ANYWHERE].append(Flow(leads=fates))
        self._before: dict[Point, set[Point]] = {point: set() for point in self._flows}
        for point, flows in self._flows.items():
            for flow in flows:
                for following in flow.leads:
                    self._before[following].add(point)
        self._live = self._solve(0)
        flags = {f.spent_by for flows in self._flows.values() for f in flows if f.spent_by}
        affordable = len(flags) * len(plan.roots) <= _MOST_WORK
        self._once_spent = {flag: self._solve(flag) for flag in sorted(flags) if affordable}

    def at(self, points: list[Point], pending: list[Step]) -> tuple[int, dict[int, int]]:
        """The slots that are live, and for each flag, those that are not once it is set.

        `pending` are the steps that will carry on after a call or an aftermath.
        """
        flows = [Flow(leads=dict.fromkeys([ANYWHERE, *points], -1))]
        flows += [self._flow(step.root, overwrites=False) for step in pending]

        def mask(live: Live) -> int:
            found = 0
            for flow in flows:
                found |= flow.live(live)
            return found

        whole = mask(self._live)
        shut = {
            flag: whole & ~mask(live) for flag, live in self._once_spent.items() if flag & whole
        }
        return whole, {flag: slots for flag, slots in shut.items() if slots}

    def _solve(self, spent: int) -> Live:
        live = dict.fromkeys(self._flows, 0)
        waiting = dict.fromkeys(self._flows)
        while waiting:
            point, _ = waiting.popitem()
            mask = 0
            for flow in self._flows[point]:
                mask |= spent if spent and flow.spent_by == spent else flow.live(live)
            if mask != live[point]:
                live[point] = mask
                waiting |= dict.fromkeys(self._before[point])
        return live

    def _add(self, root: Step) -> None:
        plan, scene = self._plan, str(root.path[1]) if root.path[:1] == ("scenes",) else ""
        if root in plan.matters.idle and isinstance(root, Trigger | Use):
            return
        # Running back to a scene can undo the order in which things are set and read.
        flow = self._flow(root, overwrites=not plan.retreats)
        if isinstance(root, Choice | Trigger | Use):
            flow.reads |= self._reads(root.when) | self._reads(getattr(root, "requires", None))
        if isinstance(root, Choice) and root.once:
            flow.spent_by = plan.packing.mask([("chosen", root.full_id)])
        elif isinstance(root, Trigger | Use):
            mask = plan.packing.mask(
                [("fired" if isinstance(root, Trigger) else "item", str(root.path[1]))]
            )
            flow.reads |= mask
            flow.spent_by = mask if isinstance(root, Trigger) else 0
        flow.reads |= flow.spent_by
        if not scene:
            self._flows[ANYWHERE].append(flow)
        elif isinstance(root, Scene):
            self._flows[ENTERING, scene].append(flow)
            if not always_leads_on(root):
                self._flows[ENTERING, scene].append(Flow(leads={(ASKING, scene): self._kept(root)}))
        else:
            self._flows[ASKING, scene].append(flow)
            if root in plan.rule_steps:
                self._flows[ENTERING, scene].append(flow)

    def _flow(self, root: Step, overwrites: bool) -> Flow:
        flow = Flow()

        def follow(step: Step, kept: int) -> None:
            kept = self._script(step.do, flow, kept, overwrites)
            for outcome in step.outcomes:
                follow(outcome, kept)
            for route in step.goto:
                flow.reads |= self._reads(route.when) & kept
            for scene in filter(None, (step.call, *(route.to for route in step.goto))):
                flow.leads[ENTERING, scene] = flow.leads.get((ENTERING, scene), 0) | kept

        follow(root, -1)
        return flow

    def _kept(self, scene: Scene) -> int:
        return self._script(scene.do, Flow(), -1, not self._plan.retreats)

    def _script(self, script: Iterable[Any], flow: Flow, kept: int, overwrites: bool) -> int:
        for line in script:
            if isinstance(line, Guarded):
                flow.reads |= self._reads(line.when) & kept
                self._script(line.do, flow, kept, overwrites)
            elif line in self._plan.matters.codes:
                flow.reads |= self._reads(line) & kept
                if overwrites and isinstance(line.tree, ast.Assign):
                    kept &= ~self._plan.packing.mask(self._plan.matters.writes(line))
        return kept

    def _reads(self, code: Code | None) -> int:
        return self._plan.reads.get(code, 0) if code else 0
