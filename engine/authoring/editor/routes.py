"""What the answers in a test's route name. Only playing the test can tell."""

from engine.adventure.claims import Playthrough
from engine.adventure.steps import Choice
from engine.authoring.editor.names import CHOICES, Name
from engine.core.faults import KeyPath
from engine.core.questions import Option, Question
from engine.session.answers import named_option
from engine.session.game import Game


class Routes:
    def __init__(self) -> None:
        # The question that each answer was given to, by the answer's path.
        self.asked: dict[KeyPath, Question] = {}

    def note(self, test: Playthrough, at: int, game: Game) -> None:
        if game.asked:
            self.asked[*test.path, "route", at] = game.asked

    def question(self, path: KeyPath) -> Question | None:
        # A lone string will do for a list.
        return self.asked.get(path) or self.asked.get((*path, 0))

    def option(self, path: KeyPath, answer: str) -> Option | None:
        question = self.question(path)
        return named_option(question, answer) if question else None


def is_answer(path: KeyPath) -> bool:
    return path[0] == "tests" and path[2:3] == ("route",)


def choice_name(choice: Choice) -> Name:
    return (*CHOICES, *choice.full_id.split("."))
