"""The spending screen. Nothing happens until `done`, so any purchase can be taken back.

The only state is the list of purchases. Prices, and what free successes cover, are worked out
afresh from it for every question.
"""

from engine.core.questions import Lock
from engine.core.text import listed, lowered
from engine.kit import Foe, Option, Play, Question, counted
from engine.rules.fathach.bill import Bill, Charge
from engine.rules.fathach.consequences import scares
from engine.rules.fathach.keys import DONE, KILL, REFUND
from engine.story.steps.text import narrate


def spend(play: Play, bill: Bill, successes: int) -> list[Charge]:
    """What the player buys, and what then costs nothing."""
    bought: list[Charge] = []
    while True:
        narrate(play, play.scene.prompt)
        screen = _Screen(bill, successes, bought)
        answer = play.choose(screen.question()).id
        if answer == DONE:
            return bought + screen.covered
        if answer == REFUND:
            bought.pop()
        else:
            bought.append(_which(play, screen.on_sale[answer]))


def _which(play: Play, charges: list[Charge]) -> Charge:
    """Monsters of one kind are all alike, so only a choice between kinds is asked."""
    kinds: dict[str, tuple[Charge, Option]] = {}
    for charge in charges:
        if isinstance(foe := charge.subject, Foe):
            kinds.setdefault(foe.kind, (charge, Option(foe.id, foe.name)))
    return play.choose_among("target", "Which one?", [*kinds.values()]) if kinds else charges[0]


class _Screen:
    def __init__(self, bill: Bill, successes: int, bought: list[Charge]) -> None:
        self.bill, self.successes, self.bought = bill, successes, bought
        self.left = successes - bill.total(bought)
        self.alive = [charge for charge in bill.kills if charge not in bought]
        self.covered = bill.covered(bought)
        paid = bought + self.covered
        self.coming = [each for each in bill.consequences if each.cost and each not in paid]
        self.on_sale = {KILL: self.alive} if self.alive else {}
        self.on_sale |= {charge.subject.id: [charge] for charge in self.coming}

    def question(self) -> Question:
        options, locked = [], []
        for name, (charge, *others) in self.on_sale.items():
            text = charge.label if name == KILL else f"Prevent: {charge.name}"
            if others:
                text = f"Kill one of: {listed(each.name for each in self.alive)}"
            price = self.bill.price(charge, self.bought)
            costs = f"costs {self.bill.working(charge, self.bought)}"
            if price <= self.left:
                kind = "attack" if name == KILL else "prepare"
                warning, loss = self._knock_on(charge)
                costs, worth = costs + warning, _worth(charge, price) - loss
                options.append(Option(name, text, kind=kind, detail=costs, worth=worth))
            else:
                locked.append(Lock(name, text, costs))
        options.append(Option(DONE, "Done", kind="continue", detail=self._prospect(), worth=0))
        refund = [
            Option(REFUND, f"Take back the last purchase ({_purchase(last)})")
            for last in self.bought[-1:]
        ]
        return Question("spend", self._heading(), options, locked, refund)

    def _knock_on(self, charge: Charge) -> tuple[str, float]:
        """What a purchase would take free successes from, and the worth of that if it is lost."""
        bill, bought = self.bill, [*self.bought, charge]
        still = bill.covered(bought) if self.covered else []
        exposed = [each for each in self.covered if each not in still]
        prices = [(_bare(each), bill.price(each, bought + still)) for each in exposed]
        warning = "".join(f"; '{name}' would then cost {price}" for name, price in prices)
        is_lost = exposed and bill.total(bought + self.covered) > self.successes
        return warning, max(_worth(each, 0) for each in exposed) if is_lost else 0

    def _heading(self) -> str:
        lines = [f"{counted(self.left, 'success', 'successes')} to spend."]
        if self.left != self.successes:
            lines = [f"{self.left} of {counted(self.successes, 'success', 'successes')} left."]
        for charge in self.bill.consequences:
            if charge in self.covered or (not charge.cost and charge.reductions):
                others = [each for each in self.bought + self.covered if each is not charge]
                working = self.bill.working(charge, others)
                lines.append(f"Prevented already: '{_bare(charge)}' costs {working}.")
        if self.bought:
            lines.append(f"Bought: {'; '.join(map(_purchase, self.bought))}.")
        return "\n".join(lines)

    def _prospect(self) -> str:
        """What will come true if the player stops here."""
        facts = [_bare(charge) for charge in self.coming]
        if self.alive:
            verb = "lives" if len(self.alive) == 1 else "live"
            facts.insert(0, f"{listed(charge.name for charge in self.alive)} {verb}")
        return f"then: {'; '.join(facts)}" if facts else "nothing is left unpaid"


def _bare(charge: Charge) -> str:
    return charge.label.rstrip(".")


def _purchase(charge: Charge) -> str:
    killing = isinstance(charge.subject, Foe)
    return f"kill {lowered(charge.name)}" if killing else f"prevent '{_bare(charge)}'"


def _worth(charge: Charge, price: int) -> float:
    """The kill, then the party's nerve, and then whatever is cheapest."""
    if isinstance(charge.subject, Foe):
        return 3
    return scares(charge.subject.do) + 1 / (1 + price)
