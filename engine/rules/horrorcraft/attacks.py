"""A character's attack on a monster, and its exact odds."""

from functools import lru_cache

from engine.adventure.entities import Item
from engine.core.dice.pools import ways
from engine.core.questions import Odds
from engine.core.state import Foe, Member
from engine.core.text import capital
from engine.rules.horrorcraft.grapples import is_grappling
from engine.rules.horrorcraft.keys import ItemKeys
from engine.rules.horrorcraft.monsters import stats
from engine.rules.horrorcraft.pools import SCORES, Pool, pool_for, pool_text, roll_pool, roll_skill
from engine.rules.horrorcraft.sheet import Wounds, wounds_on
from engine.story.phases.foes import wound_foe
from engine.story.play import Play

AIM_BONUS = 2
MOST_WOUNDS = 3
_BARE_HANDS = ItemKeys()
_CLOSE = ("attack", "close", "strength")
_RANGED = ("attack", "ranged")


class Attack:
    """One way for one character to attack."""

    def __init__(self, member: Member, weapon: Item | None, aimed: bool = False) -> None:
        self.member = member
        self.keys = weapon.part(ItemKeys) if weapon else _BARE_HANDS
        self.skill = self.keys.skill or "brawling"
        self.damage = self.keys.damage or 0
        self.aimed = aimed

    def pool(self, play: Play, foe: Foe) -> Pool:
        bonuses = [("aimed", AIM_BONUS * self.aimed), ("its wounds", wounds_on(foe))]
        tags = _RANGED if self.keys.capacity else _CLOSE
        return pool_for(play, self.member, self.skill, tags, bonuses)

    def strike(self, play: Play, foe: Foe) -> None:
        """Defense is rolled, then Toughness, each only while a success is left."""
        monster, name = stats(play, foe.kind), capital(foe.name)
        roll = roll_skill(play, self.member, self.skill, self.pool(play, foe))
        through = roll.successes
        if through > 0:
            through -= roll_pool(play, Pool(_defense(play, foe)), f"{name} defends").successes
        if through > 0:
            through -= roll_pool(play, Pool(monster.toughness), f"{name} endures").successes
        if through <= 0:
            play.remark("Nothing gets through." if roll.successes else "A miss.")
            return
        effects = []
        if roll.criticals:
            wounds = min(wounds_on(foe) + 1, MOST_WOUNDS)
            foe.add(Wounds(wounds))
            survives = foe.health > through + self.damage
            lasting = f" Attacks on it now get +{wounds}." if survives else ""
            play.remark(f"A critical hit.{lasting}")
            effects = [step for step in (self.keys.critical, monster.critical) if step]
        wound_foe(play, foe, through + self.damage, effects)

    def prospects(self, play: Play, foe: Foe, shots: int = 1) -> tuple[Odds, float]:
        """The chance of doing any damage, and about how much to expect."""
        pool = self.pool(play, foe)
        guard = _defense(play, foe) + stats(play, foe.kind).toughness
        chance, through = getting_through(pool.dice, guard)
        # Shots that all miss leave no wound, so each is made with the same pool.
        odds = Odds(1 - (1 - chance) ** shots, f"to do damage; {pool_text(self.skill, pool)}")
        return odds, shots * (through + chance * self.damage)


def _defense(play: Play, foe: Foe) -> int:
    return 0 if is_grappling(play, foe) else stats(play, foe.kind).defense


@lru_cache(maxsize=512)
def getting_through(dice: int, guard: int) -> tuple[float, float]:
    """The chance that any success gets past a guard of so many dice, and the mean that do."""
    ours, theirs = ways(SCORES, dice), ways(SCORES, guard)
    hits = through = lower = margin = 0
    for total, count in enumerate(ours):
        margin += lower
        hits += count * lower
        through += count * margin
        lower += theirs[total] if total < len(theirs) else 0
    throws = sum(ours) * sum(theirs)
    return hits / throws, through / throws
