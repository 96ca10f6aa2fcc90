"""The party's pool, and the exact chances of what it will afford."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from engine.core.dice.pools import within_limit
from engine.core.text import capital, percent
from engine.kit import Option, Play, counted, first_able_acts
from engine.rules.fathach import checks, events, nerve
from engine.rules.fathach.bill import Bill
from engine.rules.fathach.sheet import Delver, expedition_of, meeting_of


def pool(play: Play) -> tuple[int, str]:
    """The dice that the approaches picked come to, and where they are from."""
    meeting = meeting_of(play.state)
    shares = []
    for member in nerve.steady(play):
        if approach := meeting.approaches.get(member.id):
            own = member.sheet(Delver).dice(approach)
            shares.append((f"{member.name}'s {capital(approach)}", own))
            # A character can lose only their own dice.
            if advantage := max(play.advantage(member), -own):
                shares.append((f"{member.name}'s advantage", advantage))
    if meeting.surprise_die:
        shares.append(("surprise", 1))
    total = within_limit(sum(dice for _, dice in shares))
    return total, ", ".join(f"{why} {dice}" for why, dice in shares)


@contextmanager
def _supposing(play: Play, picks: Mapping[str, str], surprise: bool) -> Iterator[None]:
    """A cost may depend on the approaches and on who acts, so both are as they will be."""
    state, meeting = play.state, meeting_of(play.state)
    before = meeting.approaches, meeting.surprise_die, state.actor
    first_able_acts(play)
    best = {member.id: member.sheet(Delver).best for member in nerve.steady(play)}
    meeting.approaches = {**best, **meeting.approaches, **picks}
    meeting.surprise_die |= surprise
    try:
        yield
    finally:
        meeting.approaches, meeting.surprise_die, state.actor = before


def forecast(
    play: Play, picks: Mapping[str, str] | None = None, surprise: bool = False
) -> events.FightPriced:
    """With these picks, and anyone still to pick taking the approach with most dice."""
    with _supposing(play, picks or {}, surprise):
        bill, (dice, _) = Bill(play), pool(play)
    total = bill.total(bill.charges)
    return events.FightPriced(
        prices=[f"{charge.label.rstrip('.')}: {bill.working(charge)}" for charge in bill.charges],
        dice=dice,
        kill=checks.chance_of(bill.total(bill.kills), dice),
        everything=checks.chance_of(total, dice),
        total=total,
    )


def show_chances(option: Option, priced: events.FightPriced) -> None:
    """Put beside a way of fighting what it is likely to afford."""
    chances = f"kill {percent(priced.kill)}, everything {percent(priced.everything)}"
    option.detail = f"{counted(priced.dice, 'die', 'dice')} in all: {chances}"
    option.worth = priced.kill + priced.everything


def show_price(play: Play) -> None:
    """A friendly creature has no price until the party turns on it."""
    if expedition_of(play.state).reaction == "friendly" and not meeting_of(play.state).fighting:
        return
    # With nobody watching, as in a playtest, this would only take time.
    if play.heard(events.FightPriced):
        play.emit(forecast(play))
