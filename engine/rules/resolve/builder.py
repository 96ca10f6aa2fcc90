"""The guided builder: 6d6 assigned, a class, skills and armour."""

from typing import Any

from engine.core.bus import Handlers
from engine.core.events import DiceRolled
from engine.core.questions import Option, Question
from engine.rules.resolve.armour import terms
from engine.rules.resolve.body import keeps_the_body
from engine.rules.resolve.characters import roll_points
from engine.rules.resolve.rolls import KNAVE_STEALTH
from engine.rules.resolve.skills import ask_skill, tested_skills
from engine.rules.resolve.tables import ARMOUR, ATTRIBUTES, DAMAGE, POINTS, armour_class, title
from engine.story.contract.requests import BuildCharacter
from engine.story.play import Play

handlers = Handlers()


@handlers.resolves(BuildCharacter)
def build(play: Play, request: BuildCharacter) -> dict[str, Any]:
    scores, name = _assign_scores(play), request.name
    table: dict[str, Any] = {"class": _ask_class(play, scores), **scores}
    table["skills"] = _ask_skills(play, scores["intelligence"])
    table["armour"] = _ask_armour(play, scores)
    if keeps_the_body(play):
        table["hp"] = roll_points(play, name, "hit points", scores["constitution"])
    table["resolve"] = roll_points(play, name, "Resolve", scores["willpower"])
    return table


def _assign_scores(play: Play) -> dict[str, int]:
    """Highest first. Nothing is asked once the dice that are left are all alike."""
    faces = play.throw(6, 6, "Attributes")
    play.emit(DiceRolled(faces, "Attributes", 6))
    dice, scores = sorted(faces, reverse=True), dict[str, int]()
    while dice[0] != dice[-1]:
        die = dice.pop(0)
        free = [attribute for attribute in ATTRIBUTES if attribute not in scores]
        options = [Option(one, title(one), detail=_gives(one, die)) for one in free]
        text = f"Where does the {die} go? Still to come: {', '.join(map(str, dice))}."
        scores[play.choose(Question("attribute", text, options)).id] = die
    scores = {attribute: scores.get(attribute, dice[0]) for attribute in ATTRIBUTES}
    play.remark(", ".join(f"{title(one)} {score}" for one, score in scores.items()) + ".")
    return scores


def _gives(attribute: str, score: int) -> str:
    return {
        "strength": f"+{score} damage, and offsets {score} of armour",
        "dexterity": f"AC {10 + score}",
        "constitution": f"{POINTS[score]} hit points",
        "intelligence": f"skills: {score}, at +{score}, attacks included",
        "perception": f"+{score} initiative",
        "willpower": f"{POINTS[score]} Resolve, +{score} against panic",
    }[attribute]


def _ask_class(play: Play, scores: dict[str, int]) -> str:
    knacks = {
        "knave": f", +{KNAVE_STEALTH} Stealth",
        "vicar": f", and Faith once: {POINTS[scores['willpower']]} Resolve to share",
    }
    options = [
        Option(one, title(one), detail=f"damage {die}+{scores['strength']}{knacks.get(one, '')}")
        for one, die in DAMAGE.items()
    ]
    return play.choose(Question("class", "Which class?", options)).id


def _ask_skills(play: Play, picks: int) -> list[str]:
    skills: list[str] = []
    later, tested = "Leave the rest, to pick in play after a roll", tested_skills(play)
    if any(scene.encounter for scene in play.adventure.scenes.values()):
        tested.append("melee")
    while len(skills) < picks:
        skill = ask_skill(play, f"Skill {len(skills) + 1} of {picks}?", skills, later, tested)
        if not skill:
            break
        skills.append(skill)
    return skills


def _ask_armour(play: Play, scores: dict[str, int]) -> str:
    options = []
    for kind, amount in ARMOUR.items():
        ac = armour_class(scores["dexterity"], scores["strength"], amount)
        options.append(Option(kind, title(kind), detail=terms(kind, ac)))
    return play.choose(Question("armour", "Which armour?", options)).id
