"""Treating wounds in an aftermath: once for each hurt character, by whoever the player picks."""

from collections.abc import Callable, Iterable

from engine.core.questions import Odds, Option
from engine.core.state import Member
from engine.story.party import ask_who
from engine.story.phases import aftermath
from engine.story.play import Play


def treatment(
    play: Play,
    hurt: Iterable[Member],
    odds: Callable[[Play, Member, Member], Odds],
    treat: Callable[[Play, Member, Member], None],
) -> list[Option]:
    """The option, if anyone is left to treat. Both functions are given a healer and a patient."""
    patients = [member for member in hurt if member.id not in aftermath.current(play).treated]
    able = play.state.able

    def act(play: Play) -> None:
        patient = ask_who(play, "Who is treated?", patients)
        healer = ask_who(play, "Who treats them?", able, lambda one: odds(play, one, patient))
        aftermath.current(play).treated.append(patient.id)
        treat(play, healer, patient)

    each = (odds(play, healer, patient) for healer in able for patient in patients)
    best = max(each, key=lambda one: one.chance, default=None)
    return [Option("treat", "Treat wounds", act, "heal", best)] if best else []
