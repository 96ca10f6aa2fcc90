"""The d20: what is added to it, its odds, and rolling it."""

from collections.abc import Collection, Sequence

from engine import kit
from engine.core.text import percent
from engine.kit import Brief, DiceRolled, Handlers, Member, Odds, Option, Play, Question, counted
from engine.rules.resolve import body, skills, tables
from engine.rules.resolve.keys import CheckKeys
from engine.rules.resolve.sheet import sheet_of, skirmish_of

handlers = Handlers()
KNAVE_STEALTH = 3


def chance_of(modifier: int, target: int) -> float:
    """A natural 20 or 1 is nothing special."""
    return min(20, max(0, 21 + modifier - target)) / 20


class Attempt:
    """One character's d20 for a skill or an attribute, as things stand."""

    def __init__(
        self,
        play: Play,
        member: Member,
        what: str,
        tags: Collection[str] = (),
        bonuses: Sequence[tuple[str, int]] = (),
    ) -> None:
        self.play, self.member, self.what = play, member, what
        sheet = sheet_of(member)
        # What a late pick would add, if one can be made.
        self.late = 0
        if what in tables.ATTRIBUTES:
            terms = [(tables.title(what), sheet.score(what))]
        elif sheet.knows(what):
            terms = [("skill", sheet.intelligence)]
        else:
            terms = [("untrained", 0)]
            self.late = sheet.intelligence if sheet.picks > 0 else 0
        if what == "stealth" and sheet.calling == "knave":
            terms.append(("knave", KNAVE_STEALTH))
        terms += [(why, amount) for why, amount in bonuses if amount]
        if body.is_bloodied(play, member):
            terms.append(("bloodied", -1))
        hindrances = kit.Hindrances(member, (what, *tags), [])
        play.emit(hindrances)
        self.terms = terms + [(why, -lost) for why, lost in hindrances.found if lost]
        self.modifier = sum(amount for _, amount in self.terms)

    @property
    def formula(self) -> str:
        """The reasons are given only when something has changed the plain roll."""
        reasons = ", ".join(f"{why} {amount:+}" for why, amount in self.terms)
        return f"d20{self.modifier:+}" + (f": {reasons}" if len(self.terms) > 1 else "")

    def odds(self, target: int, aim: str = "", share: float = 1) -> Odds:
        """The chance without a late pick, which is the player's to make. The words give both.

        `share` is how many of the passes achieve the aim.
        """
        chance = share * chance_of(self.modifier, target)
        sum_, _, reasons = self.formula.partition(": ")
        roll = f"{tables.title(self.what)}, {sum_}{reasons and f' ({reasons})'}, needs {target}"
        if (better := share * chance_of(self.modifier + self.late, target)) > chance:
            roll += f"; {percent(better)} with a late skill"
        return Odds(chance, f"{aim}; {roll}" if aim else roll)

    def total(self, purpose: str = "", words: str | None = None) -> int:
        purpose = f"{self.member.name}'s {purpose or tables.title(self.what)}"
        return d20(self.play, self.modifier, purpose, self.formula, Brief(self.member.name, words))

    def passes(self, target: int) -> bool:
        """A skill can be picked after the die is rolled, and before the result is told."""
        total = self.total()
        if self.late and self._picks_late(total, target):
            skills.learn(self.play, self.member, self.what)
            total += self.late
        outcome = "success" if total >= target else "failure"
        self.play.emit(kit.CheckMade(self.member.id, outcome, f"{total} against {target}"))
        return total >= target

    def _picks_late(self, total: int, target: int) -> bool:
        play, member = self.play, self.member
        decides = total < target <= total + self.late
        declined = skirmish_of(play.fight).declined if play.fighting else []
        mark = f"{member.id}:{self.what}"
        # Nobody wants the same question every round.
        if mark in declined and not decides:
            return False
        picks, skill = counted(sheet_of(member).picks, "skill"), tables.title(self.what)
        yes = f"Yes: pick {skill} for good, and make it {total + self.late}"
        use = "enough" if decides else "still short" if total < target else "not needed this time"
        options = [
            Option("learn", yes, kind="prepare", detail=use, worth=1 if decides else -1),
            Option("no", f"No: keep the pick, and stay at {total}", worth=0),
        ]
        text = f"{member.name} needs {target}, and has {picks} still to pick. Is {skill} one?"
        if play.choose(Question("skill", text, options)).id == "learn":
            return True
        if mark not in declined:
            declined.append(mark)
        return False


def d20(play: Play, modifier: int, purpose: str, why: str = "", brief: Brief | None = None) -> int:
    faces = play.throw(1, 20, purpose)
    total = faces[0] + modifier
    play.emit(
        DiceRolled(faces, purpose, 20, f"total {total}", why or f"d20{modifier:+}", brief=brief)
    )
    return total


def _terms(play: Play, request: kit.CheckOdds | kit.MakeCheck) -> tuple[Attempt, int]:
    keys = request.check.part(CheckKeys)
    bonuses = [*kit.reasons_in(keys.bonus, play), ("advantage", request.advantage)]
    attempt = Attempt(play, request.member, keys.attribute or keys.skill, keys.tags, bonuses)
    return attempt, keys.target.run(play)


@handlers.resolves(kit.CheckOdds)
def check_odds(play: Play, request: kit.CheckOdds) -> Odds:
    # A bonus such as "-armour" is about whoever would try.
    actor, play.state.actor = play.state.actor, request.member.id
    try:
        attempt, target = _terms(play, request)
    finally:
        play.state.actor = actor
    return attempt.odds(target)


@handlers.resolves(kit.MakeCheck)
def make_check(play: Play, request: kit.MakeCheck) -> str:
    attempt, target = _terms(play, request)
    return "success" if attempt.passes(target) else "failure"
