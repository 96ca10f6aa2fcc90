"""Telling when two names are for the same skill."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from engine.core.text import as_known, slug

# A system's usual skills, each with its other names.
Skills = Mapping[str, Sequence[str]]


def usual_name(name: str, skills: Skills) -> str:
    """What the list calls the skill. One that is not on it has its words joined by '-'."""
    words = slug(name.replace("_", " ")) or name
    return next((usual for usual, others in skills.items() if words in others), words)


def meant_skill(typed: str, known: Collection[str], skills: Skills) -> str:
    """The known skill that goes by this name, or else the list's name for it, or else this one."""
    if (spelt := as_known(typed, known)) in known:
        return spelt
    usual = usual_name(typed, skills)
    same = (name for name in known if usual_name(name, skills) == usual)
    return next(same, usual if usual in skills else typed)


@lru_cache(maxsize=512)
def skill_name(skill: str) -> str:
    return skill.replace("_", " ").replace("-", " ").capitalize()
