"""Fighting anything: in the library, in the player's own files, or made up on the spot."""

import re

from engine.core.text import capital
from engine.kit import Handlers, Option, Play, Refused, limits
from engine.solo.freeplay import board, improvised, moves, secret
from engine.story.contract.events import AftermathEnding
from engine.story.phases import aftermath
from engine.story.play import Shift

handlers = Handlers()
_AMBUSH = "ambush"
_PLURALS = {
    r"\b(wo)?men": r"\1man",
    "children": "child",
    "(?<=[dlr])ies": "y",
    "(ss|ch|sh|x)es": r"\1",
    "(?<![su])s": "",
}
# A comma or an "and", unless it is within quotes.
_BETWEEN_GROUPS = re.compile(r"""(?: ?, ?(?:and )?| and )(?=[^"“”]*(?:["“][^"“”]*["”][^"“”]*)*$)""")


def _singular(name: str) -> str:
    for plural, singular in _PLURALS.items():
        if re.search(f"{plural}$", name):
            return re.sub(f"{plural}$", singular, name)
    return name


def _kind(play: Play, words: str, count: int, danger: str, names: dict[str, str]) -> str:
    words = re.sub(r"^an? ", "", words)
    kept = secret.secret_of(play)
    if words == "it":
        words = secret.truth(play, "nature").name if kept and kept.is_out else "the thing"
        return improvised.monster(play, words, danger)
    spellings = words, words.removeprefix("the "), words.removesuffix("s"), _singular(words)
    # A danger is only given for something new.
    if not danger and (kind := improvised.known(play, words, names, spellings)):
        return kind
    return improvised.monster(play, _singular(words) if count > 1 else words, danger)


def _foes(play: Play, wanted: str, names: dict[str, str]) -> list[str]:
    """Such as "goblin", "2 goblins" or "goblin and drowned sexton deadly"."""
    if len(found := moves.matches(wanted, names)) == 1 and not improvised.is_quoted(wanted):
        return found
    groups = [moves.how_many(one) for one in _BETWEEN_GROUPS.split(moves.short(wanted)) if one]
    if not 0 < sum(count for count, _ in groups) <= limits.MONSTERS:
        raise Refused(f"A fight needs from 1 to {limits.MONSTERS} monsters.")
    foes = []
    for count, words in groups:
        rest, _, last = words.rpartition(" ")
        danger = last if rest and last in improvised.dangers(play.adventure) else ""
        foes += [_kind(play, rest if danger else words, count, danger, names)] * count
    return foes


def fight(play: Play, line: str) -> None:
    monsters = play.adventure.book.monsters
    ambush = line.split()[-1:] == [_AMBUSH]
    wanted = line.removesuffix(_AMBUSH).strip(" ,") if ambush else line
    if not wanted:
        options = [Option(kind, capital(monster.name)) for kind, monster in monsters.items()]
        wanted = moves.choose_or_type(play, "What do you face? Pick, or name anything.", options)
    foes = _foes(play, wanted, {kind: monster.name for kind, monster in monsters.items()})
    for kind in dict.fromkeys(foes):
        if monsters[kind].description:
            play.remark(f"{capital(monsters[kind].name)}: {monsters[kind].description}")
    board.shift_tension(play, +1)
    # The fight scene is only borrowed for its outcomes: the player's scene goes on.
    play.state.scene = board.FIGHT
    raise Shift("meet", foes, ambush)


@handlers.hears(AftermathEnding)
def back_to_the_scene(play: Play, ending: AftermathEnding) -> None:
    if play.state.scene == board.FIGHT:
        play.state.scene = board.STORY
        aftermath.current(play).step = ""
