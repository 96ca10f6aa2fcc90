"""What a character can do with a turn: an attack with its exact odds, and the other options."""

from functools import lru_cache

from engine.core.dice.pools import ways
from engine.core.events import AGAINST
from engine.core.text import capital
from engine.kit import Brief, Foe, Handlers, Item, Member, Odds, Option, Play, Question
from engine.rules.horrorcraft import guns, monsters, pools, specials
from engine.rules.horrorcraft.keys import ItemKeys
from engine.rules.horrorcraft.sheet import Wounds, sheet_of
from engine.story.contract.requests import FightActions
from engine.story.phases.foes import ask_target, fighters, targets, turn_text, withdraw, wound_foe

handlers = Handlers()
AIM_BONUS = 2
MOST_WOUNDS = 3
_BARE_HANDS = ItemKeys()
_CLOSE = ("attack", "close", "strength")
_RANGED = ("attack", "ranged")
_WINS = ("success", "critical")


class Attack:
    """One way for one character to attack."""

    def __init__(self, member: Member, weapon: Item | None, shots: int = 1) -> None:
        self.member = member
        self.keys = weapon.part(ItemKeys) if weapon else _BARE_HANDS
        self.skill = self.keys.skill or "brawling"
        self.damage = self.keys.damage or 0
        self.gun = weapon if self.keys.capacity else None
        self.shots = shots

    def pool(self, play: Play, foe: Foe, advantage: int) -> pools.Pool:
        aim = AIM_BONUS if self.gun and self.shots == 1 else 0
        bonuses = [("aimed", aim), ("its wounds", foe.sheet_or_blank(Wounds).count)]
        bonuses.append(("advantage", advantage))
        tags = _RANGED if self.gun else _CLOSE
        return pools.pool_for(play, self.member, self.skill, tags, bonuses)

    def make(self, play: Play) -> None:
        """Each shot is its own attack, and they stop when the target dies."""
        foe = ask_target(play, lambda foe: self.prospects(play, foe)[0])
        member, gun = self.member, self.gun
        for shot in range(self.shots):
            if gun:
                guns.spend_round(member, gun)
            self.strike(play, foe, 0 if shot else play.advantage(member, spend=True))
            lost_gun = gun and gun.id not in member.items
            if foe.health <= 0 or member not in fighters(play) or lost_gun:
                break
        if gun and not guns.loaded(member, gun):
            play.remark(f"{gun.name}: empty.")

    def strike(self, play: Play, foe: Foe, advantage: int) -> None:
        """Defense is rolled, then Toughness, each only while a success is left."""
        monster, name = monsters.stats(play, foe.kind), capital(foe.name)
        roll = pools.roll_skill(play, self.member, self.skill, self.pool(play, foe, advantage))
        through = roll.successes
        guards = {"defends": _defense(play, foe), "endures": monster.toughness}
        for (verb, dice), noun in zip(guards.items(), ("defense", "toughness"), strict=True):
            if through > 0:
                guard, brief = pools.Pool(dice), Brief(name, f"{name}'s {noun}", AGAINST)
                through -= pools.roll_pool(play, guard, f"{name} {verb}", brief, "block").successes
        if through <= 0:
            play.remark("Nothing gets through." if roll.successes else "A miss.")
            return
        effects = []
        if roll.criticals:
            wounds = min(foe.sheet_or_blank(Wounds).count + 1, MOST_WOUNDS)
            foe.add(Wounds(wounds))
            survives = foe.health > through + self.damage
            lasting = f" Attacks on it now get +{wounds}." if survives else ""
            short = f"Critical (now +{wounds})." if survives else "Critical."
            play.remark(f"A critical hit.{lasting}", Brief(words=short))
            effects = [step for step in (self.keys.critical, monster.critical) if step]
        wound_foe(play, foe, through + self.damage, effects)

    def prospects(self, play: Play, foe: Foe) -> tuple[Odds, float]:
        """The chance of doing any damage, and about how much to expect."""
        advantage, more = play.advantage(self.member), self.shots - 1
        pool = self.pool(play, foe, advantage)
        later = self.pool(play, foe, 0) if more and advantage else pool
        guard = _defense(play, foe) + monsters.stats(play, foe.kind).toughness
        first, through = getting_through(pool.dice, guard)
        each, more_through = getting_through(later.dice, guard)
        text = pools.pool_text(self.skill, pool)
        text += f", then {later.dice}" if later.dice != pool.dice else ""
        # Shots that all miss leave no wound, so those after the first have the same pool.
        odds = Odds(1 - (1 - first) * (1 - each) ** more, f"to do damage; {text}")
        return odds, through + first * self.damage + more * (more_through + each * self.damage)


def _defense(play: Play, foe: Foe) -> int:
    is_grappling = any(specials.holder(play, member) is foe for member in play.state.members)
    return 0 if is_grappling else monsters.stats(play, foe.kind).defense


@lru_cache(maxsize=512)
def getting_through(dice: int, guard: int) -> tuple[float, float]:
    """The chance that any success gets past a guard of so many dice, and the mean that do."""
    ours, theirs = ways(pools.SCORES, dice), ways(pools.SCORES, guard)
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
    weapons = guns.weapons_of(play, member)
    options = [_attack_option(play, "attack", "Attack bare-handed", Attack(member, None))]
    for weapon in weapons:
        if not weapon.part(ItemKeys).capacity:
            text, attack = f"Attack: {weapon.name}", Attack(member, weapon)
            options.append(_attack_option(play, f"attack {weapon.id}", text, attack))
    # A grapple allows only close attacks, or breaking free.
    if foe := specials.holder(play, member):
        options.append(_break_free_option(play, member, foe))
    else:
        for weapon in weapons:
            if weapon.part(ItemKeys).capacity:
                options += _gun_options(play, member, weapon)
        options += request.others
        if play.encounter.fled:
            options.append(_flee_option(play, member))
    return Question("action", turn_text(play, member), options)


def _attack_option(play: Play, name: str, text: str, attack: Attack) -> Option:
    option = Option(name, text, attack.make, "attack")
    if play.driver.wants_odds and targets(play):
        option.detail = f"+{attack.damage} damage" if attack.damage else ""
        each = [attack.prospects(play, foe) for foe in targets(play)]
        option.odds, option.worth = max(each, key=lambda prospect: prospect[0].chance)
        if len({odds.chance for odds, _ in each}) > 1:
            option.odds.roll += ", at the easiest target"
    return option


def _gun_options(play: Play, member: Member, gun: Item) -> list[Option]:
    rounds = guns.loaded(member, gun)
    options = []
    if rounds:
        text = f"Aim one shot: {gun.name} ({rounds} loaded)"
        options.append(_attack_option(play, f"aim {gun.id}", text, Attack(member, gun)))
    for shots in range(2, min(rounds, gun.part(ItemKeys).shots) + 1):
        text, volley = f"Fire {shots} shots: {gun.name}", Attack(member, gun, shots)
        options.append(_attack_option(play, f"fire {gun.id} {shots}", text, volley))
    if reload := guns.reload_option(play, member, gun):
        options.append(reload)
    return options


def _athletics(play: Play, member: Member, *tags: str) -> pools.Pool:
    return pools.pool_for(play, member, "athletics", tags, [("advantage", play.advantage(member))])


def _break_free_option(play: Play, member: Member, foe: Foe) -> Option:
    pool, hold = _athletics(play, member, "grapple"), sheet_of(member).hold

    def break_free(play: Play) -> None:
        play.advantage(member, spend=True)
        rival = f"{capital(foe.name)} holds on"
        if pools.contest(play, member, "athletics", pool, hold, rival, can_tie=False) in _WINS:
            specials.release(member)
            play.remark(f"{member.name} breaks free.")

    odds = pools.opposed_odds("athletics", pool, hold, settles_ties=True)
    return Option("break-free", "Break free", break_free, "prepare", odds)


def _flee_option(play: Play, member: Member) -> Option:
    pool = _athletics(play, member, "flee", "movement")
    speed = max(monsters.stats(play, foe.kind).speed for foe in play.fight.standing)

    def flee(play: Play) -> None:
        """Only a win escapes."""
        play.advantage(member, spend=True)
        outcome = pools.contest(play, member, "athletics", pool, speed, "The pursuit", can_tie=True)
        if outcome in _WINS:
            withdraw(play, member)

    odds = pools.opposed_odds("athletics", pool, speed, settles_ties=False)
    return Option("flee", "Flee", flee, "flee", odds)
