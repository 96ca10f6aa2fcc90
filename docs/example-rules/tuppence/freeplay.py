"""What free play needs to know. Tuppence has one skill, and no opposed rolls, frights or XP."""

from pathlib import Path

from engine.kit import Graded, SystemTerms

TERMS = SystemTerms(
    characters=Path(__file__).with_name("freeplay.toml"),
    monster="goose",
    skills=lambda member: ["pluck"],
    check=lambda skill, tags: {},
    targets={"easy": 6, "fair": 8, "hard": 10},
    effects={"wound": Graded("injure({})", ("1", "2", "3"), "hearts")},
)
