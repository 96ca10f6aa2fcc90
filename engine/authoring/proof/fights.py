"""Writes fights and aftermaths, and the party's collapse.

A fight is followed turn by turn, with the monsters' health as one number. The rules declare what
a turn or a monster's attack may do.
"""

from functools import cached_property, partial

from engine.adventure.steps import Encounter, Step
from engine.authoring.check.targets import unplayed
from engine.authoring.proof.graph import FATE, NOWHERE, Point, join
from engine.authoring.proof.moves import MoveWriter
from engine.authoring.proof.party import ABLE, FIGHTER, Seat, in_fight
from engine.authoring.proof.places import Onward, Place, View
from engine.authoring.proof.terms import TRUE, Move, Slot, Term, Unknown, some, term
from engine.core.events import PhaseChanged
from engine.core.phases import AFTERMATH, ENCOUNTER, EXPLORATION
from engine.core.state import Member
from engine.script import declarations as may
from engine.story.contract import events, requests
from engine.story.phases.encounter import STALEMATE


def _any_turn(where: may.Situation) -> may.Effects:
    """For rules that declare nothing."""
    ways: list[may.Effect] = [may.Sets("foes", 0), *[may.Withdraws()] * bool(where.encounter.fled)]
    ways += map(may.Falls, where.adventure.rules.fates)
    return [may.perhaps("a fight", way) for way in ways]


class FightWriter(MoveWriter):
    @cached_property
    def _attacks(self) -> Slot:
        """How many monsters have yet to act this round."""
        slot = Slot("story", "attacks")
        return self.graph.slot(slot, 0, lambda play: sum(x[:4] == "foe:" for x in in_fight(play)))

    @cached_property
    def _has_rounds(self) -> bool:
        return all(each.rounds for each in self.declared)

    def _encounter(self, place: Place) -> Encounter:
        encounter = self.adventure.scenes[place.fight].encounter
        assert encounter is not None
        return encounter

    def _undecided(self) -> Term:
        return self.reader.measure("foes") & self.party.anyone(FIGHTER)

    def _view(self, place: Place, kind: str = "", seat: Seat | None = None) -> View:
        monster = self.adventure.book.monsters.get(kind)
        view = View(place, seat, situation={"monster": monster})
        return view._replace(ends=lambda at, end: self._close(at, place, Onward(end.step)))

    def _announce(self, at: Point, place: Place) -> Point:
        is_heard = PhaseChanged in self.adventure.reactions
        return (
            self.send(at, PhaseChanged, View(place), phase=self.reader.string(place.phase))
            if is_heard
            else at
        )

    def begin_fight(self, at: Point, place: Place) -> None:
        message = "a call from the middle of an action cannot fight"
        at = self.stop_if(at, term(bool(place.actions)), message, "fault", View(place))
        place = place._replace(phase=ENCOUNTER, fight=place.scene)
        at.jump(self._open, place)

    def _open(self, place: Place, at: Point) -> None:
        party, encounter = self.party, self._encounter(place)
        at.link(FATE, ~party.anyone_able)
        blank, monsters = unplayed(self.adventure), self.adventure.book.monsters
        health = sum(blank.request(requests.FoeHealth(monsters[x])) for x in encounter.monsters)
        flags = [self._attacks, *(x for seat in party.seats for x in (seat.fled, seat.waiting))]
        moves = [self.reader.measure("foes").to(health), party.acting.to(party.nobody)]
        at = at.when(party.anyone_able, *moves, *(flag.to(0) for flag in flags))
        at = self._announce(at, place)
        is_usual = requests.OpenFight not in self.events
        for kind in dict.fromkeys(encounter.monsters) if is_usual else ():
            for seat in party.seats:
                seen = seat.flag("seen", partial(_has_seen, kind), of=kind)
                # Whether a sight makes its victim the acting character is up to the rules.
                actor = party.actor.to(Unknown("who acts").then(seat.number, party.actor))
                new = at.when(seat.fighter & ~seen, seen.to(1), actor)
                new = self.send(new, events.FirstSight, self._view(place, kind, seat))
                at = join(new, at.when(~seat.fighter | seen))
        for kind in encounter.monsters if is_usual and encounter.ambush else ():
            at = self._monster_turn(at, place, [kind], is_ambush=True)
        self._go_on(self.send(at, requests.OpenFight, self._view(place)), place)

    def _monster_turn(
        self, at: Point, place: Place, kinds: list[str], is_ambush: bool = False
    ) -> Point:
        """One of several may be dead already, and nothing says whose turn it is."""
        which = Unknown("which monsters are left") if self._encounter(place).monsters[1:] else TRUE
        at, idle = at.branch(self._undecided() & which & ~self.is_stopped(place))
        at, turn = self.hand_to_any(at, FIGHTER, self.party.acting), which | (not kinds[1:])
        after = [idle]
        for kind in kinds:
            attack, view = at.when(turn), self._view(place, kind)
            if events.MonsterCloses in self.adventure.reactions:
                fields = {"monster": self.reader.string(kind)}
                fields |= {} if self.adventure.book.monsters[kind].moves else {"move": ~TRUE}
                attack, cancelled = self.react(attack, events.MonsterCloses, view, fields)
                is_there = self.party.anyone(
                    lambda seat: seat.fighter & self.party.acting.equals(seat.number)
                )
                attack, gone = attack.branch(self.reader.measure("foes") & is_there & which)
                after += [cancelled, gone]
            attack, moved = (attack, NOWHERE) if is_ambush else self.make_move(attack, place, kind)
            after += [moved, self.send(attack, requests.MonsterAttack, view)]
        return self.forget_move(join(*after))

    def _go_on(self, at: Point, place: Place) -> None:
        at.jump(self._settle_fight, place)

    def _settle_fight(self, place: Place, at: Point) -> None:
        party, encounter, foes = self.party, self._encounter(place), self.reader.measure("foes")
        at, won = self.stop_leading(at).branch(foes)
        self._close(won, place, Onward(encounter.victory))
        at = self.lead_on(at, place, lambda after: self._go_on(after, place))
        gone = foes & ~party.anyone(FIGHTER) & bool(encounter.fled)
        self._close(at.when(gone), place, Onward(encounter.fled))
        at = at.when(self._undecided())
        if not self._has_rounds:
            self._turn(self.hand_to_any(at, ABLE, party.acting), place)
            return
        # Unless the rules have an order of their own, the party goes first.
        in_order, nobody = requests.TurnOrder not in self.events, ~party.anyone(_is_due)
        is_next = partial(party.is_first, _is_due) if in_order else _is_due
        self._turn(self.hand_to_any(at, is_next, party.acting), place)
        left = self._attacks
        theirs = at.when(
            left & (nobody | ~self.is_telling(place) & (not in_order)), left.to(left.less(1))
        )
        self._go_on(self._monster_turn(theirs, place, [*dict.fromkeys(encounter.monsters)]), place)
        self._next_round(at.when(nobody & ~self._attacks, party.acting.to(party.nobody)), place)

    def _turn(self, at: Point, place: Place) -> None:
        over = [seat.waiting.to(seat.waiting & ~seat.acts) for seat in self.party.seats]
        turn = self.events.get(requests.FightActions, [_any_turn])[0]

        def run(at: Point, place: Place, step: Step) -> None:
            self._go_on(at := self.run_step(at.set(*over), place, step), place)
            if not self._has_rounds:
                # If that was the last pick, the fight follows with no more questions.
                at = at.when(self._undecided() & Unknown("who has yet to pick"))
                self._go_on(self.apply(at, turn, self._view(place)), place)

        self._go_on(at.when(Unknown("a lost action"), *over), place)
        self.show(self.adventure.scenes[place.scene].prompt, View(place))
        offers = self.offers(place, self._encounter(place).choices, ENCOUNTER, run)
        offers += self.counters(place, run)
        autos = [who for who, one in self.adventure.book.characters.items() if one.auto]
        who = self.read("actor", View(place))
        theirs, at = at.branch(some(who.equals(self.graph.string(auto)) for auto in autos))
        self._go_on(self.apply(theirs.set(*over), turn, self._view(place)), place)
        at = self.ask(at, place, offers)
        self._go_on(self.apply(at.set(*over), turn, self._view(place)), place)

    def _next_round(self, at: Point, place: Place) -> None:
        encounter, view = self._encounter(place), self._view(place)
        number, fled = self.reader.measure("round"), encounter.fled

        def unless_decided(at: Point) -> Point:
            self._go_on(at.when(~self._undecided()), place)
            return at.when(self._undecided())

        later, opening = at.branch(number)
        if encounter.each_round:
            later = unless_decided(self.run_step(later, place, encounter.each_round))
        later = unless_decided(self.send(later, events.RoundEnded, view))
        giving_up = may.Ends("fled", fled) if fled else may.Everyone([may.Falls(STALEMATE)])
        self.apply(later.when(Unknown("a stalemate")), [giving_up], view)
        at = join(later.when(), opening).set(number.to(number.op("+", 1)))
        at = unless_decided(self.send(at, events.RoundBegan, view, round=number))
        at = self.pick_move(at, place)
        queue = [seat.waiting.to(seat.fighter) for seat in self.party.seats]
        self._go_on(at.set(*queue, Move(self._attacks, TRUE, term(len(encounter.monsters)))), place)

    def _close(self, at: Point, place: Place, onward: Onward) -> None:
        actor = self.read("fate", View(place)).then(self.party.first_able, self.party.actor)
        at = at.set(self.reader.measure("foes").to(0), self.party.actor.to(actor))
        at = self.forget_move(at, place)
        for seat in self.party.seats if self.adventure.uses("advantage") else ():
            at = self.apply(at, [may.Sets("advantage", 0)], View(place, seat))
        at.jump(self._count_cost, Place(place.fight, place.frames, AFTERMATH, onward=onward))

    def _count_cost(self, place: Place, at: Point) -> None:
        at, step = self._announce(at, place), place.onward.step
        self._recover(self.tell(at, place, step) if step else at, place)

    def pause(self, at: Point, place: Place, onward: Onward) -> Point:
        for condition in filter(None, (each.pause for each in self.declared)):
            due, at = at.branch(self.read(condition, View(place)))
            there = Place(place.scene, place.frames, AFTERMATH, onward=onward)
            self._recover(self._announce(due, there), there)
        return at

    def _recover(self, at: Point, place: Place) -> None:
        at.jump(self._aftermath, place)

    def _aftermath(self, place: Place, at: Point) -> None:
        def run(at: Point, place: Place, step: Step) -> None:
            self._recover(self.run_step(at, place, step), place)

        party, at = self.party, self.stop_leading(at)
        at.when(~party.anyone_able).jump(self._move_on, place)
        at = at.when(party.anyone_able, party.actor.to(party.first_able))
        offers = self.offers(place, (), AFTERMATH, run)
        offers.append((TRUE, "continue", lambda at: at.jump(self._move_on, place)))
        at = self.ask(at, place, offers, place.onward).when(
            term(requests.OfferRecovery in self.events)
        )
        self._recover(self.send(at, requests.OfferRecovery, View(place)), place)

    def _move_on(self, place: Place, at: Point) -> None:
        at = self.send(at, events.AftermathEnding, View(place))
        there, (step, going, checked) = Place(place.scene, place.frames), place.onward
        at = self._announce(at.set(self.reader.measure("round").to(0)), there)
        if step:
            for point, last in [(at, step)] if checked else self.decide(at, there, step):
                self.conclude(point, there, last)
        elif going:
            self.goto(at, there, going)
        else:
            self.settle(at, there)

    def divert(self, at: Point, place: Place, going: str) -> None:
        if place.phase == EXPLORATION:
            self.goto(at, place, going)
        elif place.phase == ENCOUNTER:
            self._close(at, place, Onward(going=going))
        else:
            at.jump(self._move_on, place._replace(onward=Onward(going=going)))

    def collapse(self, at: Point, place: Place, fate: str) -> None:
        if place.actions:
            at, place = self.unwind(at, place, place.actions[0])
        at.jump(self._collapse, place._replace(striking=None), fate)

    def _collapse(self, place: Place, fate: str, at: Point) -> None:
        def again(at: Point) -> None:
            resume = {ENCOUNTER: self._go_on, AFTERMATH: self._recover}.get(
                place.phase, self.settle
            )
            resume(at.when(self.party.anyone_able), place)
            self.collapse(at.when(~self.party.anyone_able), place, fate)

        at = self.lead_on(at, place, again)
        if place.fight and (defeat := self._encounter(place).defeat):
            self._close(at, place, Onward(defeat))
        elif scene := self.adventure.about.fates.get(fate):
            self.divert(at, place._replace(frames=()), scene)
        else:
            at.link(FATE)


def _is_due(seat: Seat) -> Term:
    return seat.fighter & seat.waiting


def _has_seen(kind: str, play: object, member: Member) -> bool:
    return kind in member.seen
