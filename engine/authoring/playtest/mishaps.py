"""Games that failed or never ended: where each went wrong, and a save of it."""

from pathlib import Path

from attrs import Factory, define

from engine.adventure.model import Adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.authoring.playtest.tally import ENDLESS, Tally
from engine.core.faults import Fault, FileFault, StoryFault
from engine.core.text import slug
from engine.session.keeping.placement import keep_numbered
from engine.session.opening import new_game

MOST_SAVES = 5


@define
class Mishap:
    """One way of going wrong. The seed and the save are those of the first such game."""

    fault: Fault
    scene: str
    runs: int
    seed: int
    difficulty: str
    save: str = ""
    # The answer that sets the fault off, at the question where the save stops.
    answer: str = ""
    # Why there is no save.
    unsaved: str = ""
    secrets: dict[str, str] = Factory(dict)

    @property
    def failed(self) -> bool:
        return self.fault.code != ENDLESS


def mishaps(adventure: Adventure, plan: PlaytestPlan, tally: Tally, folder: Path) -> list[Mishap]:
    """The commonest first. The first few, and a game that never ended, are saved in the folder."""
    found = []
    ranked = sorted(tally.troubles.items(), key=lambda pair: (-pair[1].runs, pair[0]))
    for at, (_, trouble) in enumerate(ranked):
        error = StoryFault(trouble.message, trouble.code, trouble.sites)
        fault, setup = adventure.located(error, trouble.scene), plan.setup(trouble.run)
        mishap = Mishap(fault, trouble.scene, trouble.runs, setup.seed, setup.difficulty)
        mishap.secrets = setup.secrets
        if at < MOST_SAVES or not mishap.failed:
            name = f"{slug(adventure.title)[:40] or 'game'}-{plan.policy}-{setup.seed}"
            _save(adventure, plan, trouble.run, mishap, folder / name)
        found.append(mishap)
    return found


def _save(adventure: Adventure, plan: PlaytestPlan, run: int, mishap: Mishap, path: Path) -> None:
    """Give the same answers again, in a game that keeps its history."""
    game = None
    try:
        game = new_game(adventure, plan.setup(run))
        for answer in Playtester(adventure, plan).answers(run):
            mishap.answer = answer
            game.give(answer)
        mishap.answer = ""
    except Exception:
        # This is the fault that is being reported. The game stands as it was before it.
        if game is None:
            mishap.unsaved = "it fails before the first question"
            return
    # The same run again is the same game, and may replace its own save.
    game.history.id = f"{game.seed:x}"
    then = f"Answering '{mishap.answer}' fails" if mishap.answer else "Stopped here"
    game.aside({"event": "note", "text": f"Playtest. {then}: {mishap.fault.message}."})
    try:
        mishap.save = str(keep_numbered(game.history, path.parent, path.name))
    except FileFault as error:
        mishap.unsaved = str(error)
