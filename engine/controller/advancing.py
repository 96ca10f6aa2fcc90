"""After an ending: what the survivors take away, and the dialog in which they spend XP."""

from engine.controller.characters import is_own
from engine.controller.dialog import Dialog, choose
from engine.core.events import Record
from engine.core.questions import Option
from engine.core.state import Member
from engine.core.text import listed
from engine.session.game import Game
from engine.session.notices import notice
from engine.session.survivors import Survivors, is_defeat

# These ids have a space, so that they are no character's or skill's.
_DONE = "all done"
_TAKE_BACK = "take back"
_MOST_GOALS = 4


def parting_words(game: Game) -> list[Record]:
    """The survivors' new scars, and which of the player's own do not go on."""
    party, state = Survivors(game), game.play.state
    staying = {} if is_defeat(game) else party.members
    told = [
        f"{member.name} is marked for good: {listed(scar.name for scar in party.scars[who])}."
        for who, member in staying.items()
        if party.scars[who]
    ]
    if gone := [m.name for m in state.members if m.id not in staying and is_own(game, m.id)]:
        told.append(f"{listed(gone)} will not go on from here. What was kept before is unchanged.")
    if party.members and not staying:
        names = listed(member.name for member in party.members.values())
        told.append(f"If you judge that {names} came through this defeat, type 'character'.")
    return list(map(notice, told))


def spending_option(game: Game) -> Option | None:
    party = Survivors(game)
    learners = [] if is_defeat(game) else party.learners
    detail = ", ".join(f"{member.name} has {party.xp(member)}" for member in learners)
    return Option("improve", "Spend XP", detail=detail) if learners else None


def pick_advances(game: Game, orders: list[str]) -> Dialog[None]:
    """Put each purchase in `orders`, as `improve` takes it, so that leaving early loses none."""
    for member in Survivors(game).learners:
        first = len(orders)
        while True:
            party = Survivors(game)
            bought = [party.order(order) for order in orders][first:]
            picked = yield from _pick(party, party.members[member.id], bought)
            if picked == _DONE:
                break
            if picked == _TAKE_BACK:
                orders.pop()
            else:
                orders.append(f"{member.id}:{picked}")


def _pick(party: Survivors, member: Member, bought: list[Record]) -> Dialog[str]:
    xp, steps = party.xp(member), party.affordable(member)
    options = [Option(key, step.text, detail=f"{step.cost} XP") for key, step in steps.items()]
    options += [Option(_TAKE_BACK, "Undo the last purchase")] if bought else []
    options.append(Option(_DONE, "Done", detail=f"keeps {xp} XP for later" if xp else ""))
    dearer = sorted((s.cost, s.text) for s in party.advances(member).values() if s.cost > xp)
    goals = ", ".join(f"{text} ({cost} XP)" for cost, text in dearer[:_MOST_GOALS])
    text = f"{member.name} has {xp} XP." + (f"\nTo save for: {goals}." if steps and goals else "")
    return choose(text, options, None if steps else len(options) - 1)
