"""What a character can do with a turn: an attack with its exact odds, and the other options."""

from functools import lru_cache, partial

from engine.core.dice.pools import ways
from engine.core.text import capital
from engine.kit import Foe, Handlers, Item, Member, Odds, Option, Play, Question
from engine.rules.horrorcraft.guns import loaded, reload_option, spend_round, weapons_of
from engine.rules.horrorcraft.keys import ItemKeys
from engine.rules.horrorcraft.monsters import stats
from engine.rules.horrorcraft.pools import (
    SCORES,
    Pool,
    contest,
    opposed_odds,
    pool_for,
    pool_text,
    roll_pool,
    roll_skill,
)
from engine.rules.horrorcraft.sheet import Wounds, sheet_of, wounds_on
from engine.rules.horrorcraft.specials import holder, is_grappling, release
from engine.story.contract.requests import FightActions
from engine.story.phases.foes import ask_target, is_decided, turn_text, withdraw, wound_foe

handlers = Handlers()
AIM_BONUS = 2
MOST_WOUNDS = 3
_BARE_HANDS = ItemKeys()
_CLOSE = ("attack", "close", "strength")
_RANGED = ("attack", "ranged")
_WINS = ("success", "critical")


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


@handlers.resolves(FightActions)
def offer_actions(play: Play, request: FightActions) -> Question:
    member = request.member
    weapons = weapons_of(play, member)
    options = [_attack_option(play, "attack", "Attack bare-handed", member, None)]
    for weapon in weapons:
        if not weapon.part(ItemKeys).capacity:
            text = f"Attack: {weapon.name}"
            options.append(_attack_option(play, f"attack {weapon.id}", text, member, weapon))
    # A grapple allows only close attacks, or breaking free.
    if foe := holder(play, member):
        options.append(_break_free_option(play, member, foe))
    else:
        for weapon in weapons:
            if weapon.part(ItemKeys).capacity:
                options += _gun_options(play, member, weapon)
        options += request.others
        if play.encounter.fled:
            options.append(_flee_option(play, member))
    return Question("action", turn_text(play, member), options)


def _attack_option(
    play: Play, name: str, text: str, member: Member, weapon: Item | None, shots: int = 1
) -> Option:
    gun = weapon if weapon and weapon.part(ItemKeys).capacity else None
    attack = Attack(member, weapon, aimed=gun is not None and shots == 1)
    option = Option(name, text, partial(_attack, attack, gun, shots), "attack")
    if play.driver.wants_odds:
        option.detail = f"+{attack.damage} damage" if attack.damage else ""
        each = [attack.prospects(play, foe, shots) for foe in play.fight.standing]
        option.odds, option.worth = max(each, key=lambda prospect: prospect[0].chance)
        if len({odds.chance for odds, _ in each}) > 1:
            option.odds.roll += ", at the easiest target"
    return option


def _attack(attack: Attack, gun: Item | None, shots: int, play: Play) -> None:
    """Each shot is its own attack, and they stop when the target dies."""
    foe = ask_target(play, lambda foe: attack.prospects(play, foe, shots)[0])
    member = attack.member
    for _ in range(shots):
        if gun:
            spend_round(member, gun)
        attack.strike(play, foe)
        lost_gun = gun and gun.id not in member.items
        if foe.health <= 0 or member.fate or is_decided(play) or lost_gun:
            break
    if gun and not loaded(member, gun):
        play.remark(f"{gun.name}: empty.")


def _gun_options(play: Play, member: Member, gun: Item) -> list[Option]:
    rounds = loaded(member, gun)
    options = []
    if rounds:
        text = f"Aim one shot: {gun.name} ({rounds} loaded)"
        options.append(_attack_option(play, f"aim {gun.id}", text, member, gun))
    for shots in range(2, min(rounds, gun.part(ItemKeys).shots) + 1):
        text = f"Fire {shots} shots: {gun.name}"
        options.append(_attack_option(play, f"fire {gun.id} {shots}", text, member, gun, shots))
    if reload := reload_option(play, member, gun):
        options.append(reload)
    return options


def _break_free_option(play: Play, member: Member, foe: Foe) -> Option:
    pool, hold = pool_for(play, member, "athletics", ("grapple",)), sheet_of(member).hold

    def break_free(play: Play) -> None:
        rival = f"{capital(foe.name)} holds on"
        if contest(play, member, "athletics", pool, hold, rival, can_tie=False) in _WINS:
            release(member)
            play.remark(f"{member.name} breaks free.")

    odds = opposed_odds("athletics", pool, hold, settles_ties=True)
    return Option("break-free", "Break free", break_free, "prepare", odds)


def _flee_option(play: Play, member: Member) -> Option:
    pool = pool_for(play, member, "athletics", ("flee", "movement"))
    speed = max(stats(play, foe.kind).speed for foe in play.fight.standing)

    def flee(play: Play) -> None:
        """Only a win escapes."""
        if contest(play, member, "athletics", pool, speed, "The pursuit", can_tie=True) in _WINS:
            withdraw(play, member)

    odds = opposed_odds("athletics", pool, speed, settles_ties=False)
    return Option("flee", "Flee", flee, "flee", odds)
