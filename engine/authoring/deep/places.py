"""The part of a state that is not a slot: the scene, the phase, the calls and the party."""

from typing import NamedTuple

from engine.authoring.deep.liveness import ASKING, ENTERING, Liveness
from engine.authoring.deep.matters import lines_of, verb_of
from engine.authoring.deep.party import UNTOLD
from engine.authoring.deep.plan import Plan
from engine.authoring.deep.unknowns import Known
from engine.core.dice.chance import Stream
from engine.core.phases import START
from engine.core.state import Aftermath, Call, Fight, Foe, Member, State

# Nothing draws on it: the search has no dice.
_NO_DICE = Stream(0)


class Place(NamedTuple):
    phase: str = START
    scene: str = ""
    previous: str = ""
    # Each call's scene, step, goto and previous scene.
    calls: tuple[tuple[str, str, str, str], ...] = ()
    # Everyone met, and whether they are out. None is that they may be.
    cast: tuple[tuple[str, bool | None], ...] = ()
    party: tuple[str, ...] = ()
    # Only in the middle of a move. At a question, it is the first who can act.
    actor: str = ""
    in_fight: bool = False
    aftermath: tuple[str, str, bool] | None = None
    hurt: bool = False
    known: Known = ()
    # In the middle of a move: about to enter the scene, after these triggers.
    entering: bool = False
    struck: tuple[str, ...] = ()
    aftermath_due: bool = False
    # Of a party in which nobody can act.
    fate: str = ""
    # The `name` or `actor` of a character of the player's own, once the story has asked for it.
    names: tuple[tuple[tuple[str, str], str], ...] = ()


class Forgetting:
    """Takes from a state at one place all the slots that can no longer be read."""

    __slots__ = ("_masks", "_shut", "flags", "live")

    def __init__(self, live: int, shut: dict[int, int]) -> None:
        self.live = live
        self.flags = sum(shut)
        self._shut = shut
        self._masks: dict[int, int] = {}

    def kept(self, bits: int) -> int:
        spent = bits & self.flags
        if spent not in self._masks:
            mask = self.live
            for flag, slots in self._shut.items():
                if spent & flag:
                    mask &= ~slots
            self._masks[spent] = mask
        return bits & self._masks[spent]


class Places:
    """Numbers each place as it is met."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._liveness = Liveness(plan)
        self._numbers = {Place(): 0}
        self.all = [Place()]
        self.forgetting = [Forgetting(0, {})]
        self._retreating = self._scenes_that_retreat()

    def _scenes_that_retreat(self) -> set[str]:
        plan, powers = self._plan, self._plan.powers
        verbs = {name for name, reach in powers.verbs.items() if reach.retreats}
        others = powers.check, powers.actions, powers.recovery, *powers.unasked.values()
        sites = [
            root.path
            for root in (plan.roots if verbs else ())
            if any(verb_of(line) in verbs for step in root.family() for line in lines_of(step.do))
        ]
        if any(r.retreats for r in others) or any(site[0] != "scenes" for site in sites):
            return set(plan.adventure.scenes)
        scenes = {str(site[1]) for site in sites}
        return {s for s in scenes if any(plan.sends_back(powers.verbs[v], s) for v in verbs)}

    def number(self, place: Place) -> int:
        if place not in self._numbers:
            self._numbers[place] = len(self.all)
            self.all.append(place)
            self.forgetting.append(self._forgetting(place))
        return self._numbers[place]

    def _forgetting(self, place: Place) -> Forgetting:
        points = [(ENTERING if place.entering else ASKING, place.scene)]
        addresses = [step for _, step, _, _ in place.calls]
        entered = [place.previous, *(each for call in place.calls for each in call[2:])]
        if place.aftermath:
            entered.append(place.aftermath[0])
            addresses.append(place.aftermath[1])
        scenes = [place.scene, *(call[0] for call in place.calls)]
        points += [(ASKING, scene) for scene in scenes[1:]]
        entered += scenes if self._plan.retreats else ()
        adventure = self._plan.adventure
        points += [(ENTERING, scene) for scene in entered if scene in adventure.scenes]
        pending = [adventure.steps[address] for address in addresses if address]
        return Forgetting(*self._liveness.at(points, pending))

    def previous(self, scene: str, previous: str) -> str:
        """The scene before, if anything here could send the party back to it."""
        return previous if scene in self._retreating else ""

    def _is_out(self, member: Member, in_doubt: set[str]) -> bool | None:
        if member.fate and member.id in self._plan.named:
            return True
        return None if member.fate or member.id in in_doubt else False

    def of(self, state: State, in_doubt: set[str], entering: bool) -> Place:
        apart, after, able = self._plan.tells_apart, state.aftermath, state.able
        cast = [
            (m.id, self._is_out(m, in_doubt) if apart and able else bool(m.fate and not able))
            for m in state.cast.values()
        ]
        return Place(
            state.phase,
            state.scene,
            self.previous(state.scene, state.previous),
            tuple(
                [
                    (c.scene, c.step, c.going, self.previous(c.scene, c.previous))
                    for c in state.calls
                ]
            ),
            tuple(sorted(cast)),
            tuple(state.party),
            state.actor if entering else "",
            state.fight is not None,
            (after.going, after.step, after.checked) if after else None,
            aftermath_due=state.aftermath_due,
            fate="" if able else state.last_fate,
        )


def state_at(place: Place) -> State:
    state = State(
        phase=place.phase,
        scene=place.scene,
        previous=place.previous,
        calls=[Call(scene=s, step=step, going=g, previous=p) for s, step, g, p in place.calls],
        cast={who: Member(id=who, name=who, fate=UNTOLD * bool(out)) for who, out in place.cast},
        party=list(place.party),
        actor=place.actor,
        aftermath_due=place.aftermath_due,
        last_fate=place.fate,
        jump=place.scene if place.entering else "",
        dice=_NO_DICE,
        picks=_NO_DICE,
        wording=_NO_DICE,
    )
    if not place.entering:
        state.actor = next((member.id for member in state.able), "")
    if place.in_fight:
        foes = [Foe(id="", kind="", name="", health=1, full_health=1)]
        state.fight = Fight(
            scene=place.scene, foes=foes, waiting=[f"party:{state.actor}"], member=state.actor
        )
    if place.aftermath:
        going, step, checked = place.aftermath
        state.aftermath = Aftermath(going=going, step=step, checked=checked)
    return state
