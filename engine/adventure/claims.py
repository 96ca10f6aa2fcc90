"""The model of what an author says about their own story: tests and claims."""

from typing import Annotated, Any

from engine.adventure.inputs import Answer
from engine.adventure.schema import values
from engine.adventure.schema.forms import Condition
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import FATES, Prefixed
from engine.adventure.schema.reader import Reader
from engine.adventure.secrets import Guess
from engine.core.dice.notation import parse_faces
from engine.core.dice.totals import BadDice
from engine.core.faults import KeyPath
from engine.script.vocabulary import CharacterId, Refers, SceneId

FATE = "fate:"


def is_story(path: KeyPath) -> bool:
    """What is written in a test or a claim must have no bearing on play."""
    return path[0] not in ("tests", "claims")


def _faces(reader: Reader, value: object, path: KeyPath) -> Any:
    faces = value if isinstance(value, list) else [value]
    if any(type(face) not in (int, str) for face in faces):
        return reader.fault(path, "'dice' must be faces, such as [6, 4, 1] or \"6 4 1\"", "type")
    try:
        return parse_faces(" ".join(map(str, faces)))
    except BadDice as error:
        return reader.fault(path, str(error), "dice")


def _ending(reader: Reader, value: object, path: KeyPath) -> Any:
    if isinstance(value, str) and value.startswith(FATE):
        return values.line(reader, value, path)
    return values.reference(Refers("scenes", "scene"))(reader, value, path)


@content
class Playthrough(Content):
    """One game, and what must come of it."""

    route: tuple[Answer, ...] = key("The answers: each an option's id or number, or free text.")
    seed: int = key("The game's seed.", default=0)
    dice: Annotated[list[int], Form("faces", _faces)] = key(
        'The first faces rolled, as [6, 4, 1] or "6 4 1".', default=()
    )
    character: tuple[CharacterId, ...] = key(
        "Who plays, as with `--character`. The route picks any others.", default=()
    )
    marks: tuple[str, ...] = key(
        "Marks that the party starts with, as with `--mark`.",
        default=(),
        like=Prefixed(r"(?:\d+:)?", Refers("marks", "mark", is_open=True)),
    )
    secrets: Guess = key("Fixes secrets, as `--secret` does. The seed deals the rest.", default={})
    ending: Annotated[
        str, Form("ending", _ending, like=lambda: (Prefixed(FATE, FATES), SceneId))
    ] = key(
        "The ending that it must come to: a scene's id, or one such as 'fate:dead'.", default=""
    )
    expect: Condition | None = key("What must hold after the last answer.", default=None)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if written.get("route") == [] and not written.keys() & {"ending", "expect"}:
            message = "this tests nothing; give it some answers, an 'ending' or an 'expect'"
            reader.fault((*self.path, "route"), message)


@content
class Claim(Content):
    """Something that holds in every game, whatever the player and the dice do."""

    at: SceneId = key("Tested on entering this scene. Left out, at every question.", default="")
    always: Condition = key("What must hold there.")
