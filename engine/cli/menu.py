"""`horrorcraft` alone"""

from argparse import Namespace
from pathlib import Path

from engine.cli.launch import keeper_for, resumed, sit_down
from engine.cli.reopening import reopen
from engine.cli.resume import no_flags
from engine.core.dice.chance import fresh_seed
from engine.core.faults import FileFault
from engine.session.opening import new_game
from engine.session.profile.settings import read_settings
from engine.session.shelf import bundled, load_adventure
from engine.session.views import fault_notice, info
from engine.story.setup import Setup
from engine.ui.front import open_front
from engine.ui.menu import FREE_PLAY, pick_free_play, pick_game, pick_setup
from engine.ui.sitting import Sitting


def run(arguments: Namespace) -> int:
    front = open_front(read_settings(), arguments.plain_menu)
    about = "Solo tabletop one-shots. 'horrorcraft --help' lists the other commands."
    front.tell([info("menu", "Horrorcraft", [("", about)])])
    flags = no_flags()
    while True:
        try:
            picked = pick_game(front)
            if isinstance(picked, Path):
                flags.saved = str(picked)
                sitting, is_new = reopen(flags)
                opening = resumed(sitting.game, flags)
                break
            is_free = picked == FREE_PLAY.id
            adventure = pick_free_play(front) if is_free else load_adventure(bundled()[picked])
            setup = Setup(seed=fresh_seed())
            if pick_setup(front, adventure, setup):
                game = new_game(adventure, setup)
                sitting, is_new, opening = Sitting(game, keeper_for(game, flags)), True, game.events
                break
        except FileFault as error:
            front.tell([fault_notice(str(error))])
        except EOFError:
            return 0
    return sit_down(sitting, opening, flags, is_new, front)
