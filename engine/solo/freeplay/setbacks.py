"""What a failed try costs. A few consequences are dealt, and the player picks one or plays on."""

from functools import partial

from engine.core.text import capital
from engine.kit import Handlers, Member, Option, Play
from engine.solo.freeplay import board, decks, finale, harm, lists, moves, people, secret
from engine.solo.freeplay.board import Consequence, Setback, TryEnded, board_of
from engine.story.inventory import take_item

handlers = Handlers()
_OFFERED = 3
_HARMS = {"wound": "is hurt", "fright": "is shaken"}
# The middle one of the three, since the least is usually shrugged off.
_GRADE = 1


def _possible(play: Play, member: Member) -> list[Consequence]:
    """One of each kind that could bite as things stand."""
    sheet, effects = board_of(play), moves.system_of(play).effects
    pick, found = sheet.chance.pick, [Consequence("complication")]
    # Where a wound and a fright come to the same thing, only one is offered.
    harms = {effects[move].statement: move for move in _HARMS if move in effects}
    found += map(Consequence, harms.values())
    if clocks := [clock for clock in sheet.threats if clock.name != board.TRIUMPH]:
        found.append(Consequence("delay", pick(clocks).name))
    if sheet.tension < board.TENSEST:
        found.append(Consequence("noticed"))
    if member.items:
        found.append(Consequence("loss", pick(list(member.items))))
    if warmer := [one for one in sheet.people if sheet.tie(one).disposition != "hostile"]:
        found.append(Consequence("rift", pick(warmer)))
    return found


@handlers.hears(TryEnded)
def deal(play: Play, ended: TryEnded) -> None:
    sheet, member = board_of(play), ended.member
    if ended.succeeded or member.fate or finale.outcome(play):
        return
    dealt = decks.shuffled(sheet.chance, _possible(play, member))[:_OFFERED]
    for one in dealt:
        if table := {"complication": "complications", "noticed": "omens"}.get(one.kind):
            one.subject = decks.roller(play)(table)
    sheet.setback = Setback(member.id, dealt, ended.for_clue)


def _worded(play: Play, name: str, one: Consequence) -> tuple[str, str]:
    """What happens, and what that comes to."""
    if one.kind in _HARMS:
        effect = moves.system_of(play).effects[one.kind]
        amount = f"{effect.amounts[_GRADE]} {effect.unit}" if effect.amounts else ""
        return f"{name} {_HARMS[one.kind]}", amount
    if one.kind == "loss":
        return f"{name} loses something: {play.adventure.book.items[one.subject].name}", ""
    return {
        "complication": (capital(one.subject), "a new thread"),
        "delay": ("It takes too long", f"{one.subject} +1"),
        "noticed": (f"It notices you: {one.subject}", "tension +1"),
        "rift": (f"{board.short_name(one.subject)} thinks the worse of you", "disposition -1"),
    }[one.kind]


def _suffer(setback: Setback, one: Consequence, play: Play) -> None:
    sheet, member = board_of(play), play.state.cast[setback.who]
    sheet.setback = None
    play.remark(f"The price: {board.sentence(_worded(play, member.name, one)[0])}")
    # A wound may end the scene, so what it pays for comes first.
    if setback.buys_clue:
        secret.earn_clue(play)
    if one.kind in _HARMS:
        harm.befall(one.kind, play, harm.GRADES[one.kind][_GRADE], [member])
    elif one.kind == "loss":
        take_item(play, member, one.subject, 1)
    elif one.kind == "complication":
        lists.add_entry(play, "thread", capital(one.subject))
    elif one.kind == "noticed":
        board.shift_tension(play, +1)
    elif one.kind == "rift":
        people.dispose(play, one.subject, "-1")
    else:
        for clock in [clock for clock in sheet.clocks if clock.name == one.subject]:
            board.move_clock(play, clock, +1)


def _decline(play: Play) -> None:
    board_of(play).setback = None


def offer(play: Play, setback: Setback) -> tuple[str, list[Option]]:
    """The text and the options that stand in for the menu."""
    options = []
    for one in setback.consequences:
        text, detail = _worded(play, play.state.name_of(setback.who), one)
        pay = partial(_suffer, setback, one)
        options.append(Option(f"pay {one.kind}", text, pay, detail=detail))
    if setback.buys_clue:
        text = "The clue is there, at a price. Which do you pay?"
        return text, [*options, Option("none", "None: go without the clue", _decline)]
    text = "It goes wrong. What does it cost? Pick, or write your own."
    return text, [*options, Option("none", "None of these", _decline)]
