"""What an author is told of an import, beginning with whether the story can be finished."""

from engine.adventure.model import Adventure
from engine.adventure.steps import RETURN
from engine.authoring.check.lints import UNREACHABLE
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.games import Run, Stop, Whims
from engine.authoring.twine import Imported
from engine.core.graphs import reached
from engine.core.questions import Question
from engine.core.text import counted, listed
from engine.story.setup import Setup

_GAMES, _CHOICES, _STEPS = 200, 300, 500_000
_SECONDS, _NAMED = 20, 20


def summary(imported: Imported, adventure: Adventure) -> list[str]:
    lines = [trouble] if (trouble := _trouble(adventure, imported.stand_ins)) else []
    passages, total = (
        counted(imported.passages, "passage"),
        imported.converted + imported.unconverted,
    )
    lines.append(
        f"Converted {passages}, and {imported.converted:,} of {total:,} links and pieces of code."
    )
    if imported.unconverted:
        left = f"{imported.unconverted:,} are not converted. Each"
        left = "1 is not converted. It" if imported.unconverted == 1 else left
        lines.append(f"{left} has a 'todo', and `check` warns until you delete that.")
    if names := [f"'{name[:60]}'" for name in imported.presumed]:
        names[_NAMED:] = [f"{len(names) - _NAMED:,} more"] * (len(names) > _NAMED)
        lines.append(f"A link back to the start is taken for an ending in {listed(names)}.")
    return lines


def _trouble(adventure: Adventure, stand_ins: frozenset[str]) -> str:
    exits = {name: [way.to for way in ways] for name, ways in adventure.exits.items()}
    found = reached([adventure.about.start], exits) - stand_ins - {RETURN}
    endings = {name for name in found if adventure.scenes[name].ending}
    if not endings:
        return "This story cannot be finished: no link leads to an ending."
    asks = any(adventure.scenes[name].choices for name in found)
    if not asks and len(adventure.scenes) > 2 * len(found):
        return "This story cannot be finished: no link leads on from its first screen."
    if _is_ended_by_chance(adventure, endings):
        return ""
    # Most imports have no need of the decision diagrams' library.
    from engine.authoring.proof.prove import prove

    proof = prove(adventure, Budget(_SECONDS))
    if proof.interrupted:
        raise KeyboardInterrupt
    lost = (x for x in proof.findings if x.fault.code == UNREACHABLE)
    if endings <= {x.scene for x in lost if x.fault.message.startswith("ending")}:
        return "This story cannot be finished: no game can come to an ending."
    if proof.shortfall:
        return "This story may be impossible to finish: no ending was found. Try `check --deep`."
    return ""


def _is_ended_by_chance(adventure: Adventure, endings: set[str]) -> bool:
    whims, steps = Whims(0), 0

    def answer(run: Run, question: Question) -> str:
        nonlocal steps
        run.wants_odds, steps = False, steps + 10 + run.play.steps
        if len(run.turns) > _CHOICES:
            raise Stop
        return whims.answer(run, question)

    for seed in range(_GAMES):
        run = Run(adventure, Setup(seed=seed).first_state(adventure), whims.faces, answer)
        steps += run.play.steps
        if run.play.state.ending in endings or steps > _STEPS:
            return run.play.state.ending in endings
    return False
