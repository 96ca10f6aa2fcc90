"""Fighting anything in the library or the player's own files."""

import re

from engine.core.text import capital
from engine.kit import Handlers, Option, Play, Refused, limits
from engine.solo.freeplay import board, moves
from engine.story.contract.events import AftermathEnding
from engine.story.phases import aftermath
from engine.story.play import Shift

handlers = Handlers()
_AMBUSH = "ambush"


def _foes(wanted: str, names: dict[str, str]) -> list[str]:
    """Such as "goblin", "2 goblins" or "goblin and rust monster"."""
    if moves.matches(wanted, names):
        return [moves.find(wanted, names, "monster")]
    foes = []
    for group in filter(None, re.split(r" *, *(?:and )?| and ", wanted)):
        count, name = moves.how_many(group)
        singulars = name.removesuffix("s"), name.removesuffix("es")
        spellings = name, re.sub(r"^(an?|the) ", "", name), *singulars
        name = next((one for one in spellings if moves.matches(one, names)), name)
        foes += [moves.find(name, names, "monster")] * count
    if not 0 < len(foes) <= limits.MONSTERS:
        raise Refused(f"A fight needs from 1 to {limits.MONSTERS} monsters.")
    return foes


def fight(play: Play, line: str) -> None:
    monsters = play.adventure.book.monsters
    ambush = line.split()[-1:] == [_AMBUSH]
    wanted = line.removesuffix(_AMBUSH).strip(" ,") if ambush else line
    if not wanted:
        options = [Option(kind, capital(monster.name)) for kind, monster in monsters.items()]
        wanted = moves.choose(play, "What do you face?", options).id
    foes = _foes(wanted, {kind: monster.name for kind, monster in monsters.items()})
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
