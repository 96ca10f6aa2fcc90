"""What a character can do with a turn."""

from functools import partial

from engine.core.bus import Handlers
from engine.core.notation import Dice, parse_dice
from engine.core.questions import Option, Question
from engine.core.state import Foe, Member
from engine.core.text import capital
from engine.rules.resolve.faith import faith_option
from engine.rules.resolve.keys import ItemKeys
from engine.rules.resolve.monsters import stats, unleash
from engine.rules.resolve.rolls import Attempt
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import DAMAGE, STANDARD
from engine.story.foes import ask_target, turn_text, withdraw, wound_foe
from engine.story.play import Play
from engine.story.requests import FightActions

handlers = Handlers()


@handlers.resolves(FightActions)
def offer_actions(play: Play, request: FightActions) -> Question:
    member = request.member
    options = [_attack_option(play, member)]
    if sheet_of(member).faith:
        options.append(faith_option(play, [member]))
    options += request.others
    if play.encounter.fled:
        running = Attempt(play, member, "athletics", ("flee", "movement"))
        odds = running.odds(STANDARD) if play.driver.wants_odds else None
        options.append(Option("flee", "Flee", partial(_flee, running), "flee", odds))
    return Question("action", turn_text(play, member), options)


def damage_of(member: Member) -> Dice:
    """The class's die and Strength. The weapon does not matter."""
    sheet = sheet_of(member)
    return parse_dice(f"{DAMAGE[sheet.calling]}+{sheet.strength}")


def _best_attack(play: Play, member: Member) -> Attempt:
    """Whoever carries a ranged weapon shoots, unless they are better in melee."""
    melee = Attempt(play, member, "melee", ("attack", "close", "strength"))
    items = play.adventure.book.items
    if not any(items[name].part(ItemKeys).ranged for name in member.items):
        return melee
    archery = Attempt(play, member, "archery", ("attack", "ranged"))
    return melee if melee.modifier > archery.modifier else archery


def _attack_option(play: Play, member: Member) -> Option:
    attempt = _best_attack(play, member)
    option = Option("attack", "Attack", partial(_attack, attempt), "attack")
    if play.driver.wants_odds:
        monsters = [stats(play, foe.kind) for foe in play.fight.standing]
        easiest = min(monsters, key=lambda monster: monster.ac)
        differ = any(monster.ac != easiest.ac for monster in monsters)
        option.odds = attempt.odds(easiest.ac, "to hit the easiest target" if differ else "to hit")
        # One die, so every total is as likely as any other.
        through = [max(0, total - easiest.armour) for total in damage_of(member).totals() or ()]
        option.worth = option.odds.chance * sum(through) / len(through)
    return option


def _attack(attempt: Attempt, play: Play) -> None:
    foe = ask_target(play, lambda foe: attempt.odds(stats(play, foe.kind).ac, "to hit"))
    member = attempt.member
    if not attempt.passes(stats(play, foe.kind).ac):
        return
    damage = _past_armour(play, foe, play.roll(damage_of(member), "Damage"))
    wound_foe(play, foe, damage)
    if damage and foe.health and attempt.what == "melee":
        unleash(play, foe, "struck", member)


def _past_armour(play: Play, foe: Foe, damage: int) -> int:
    if stopped := min(damage, stats(play, foe.kind).armour):
        share = "all of it" if stopped == damage else stopped
        play.remark(f"{capital(foe.name)}'s armour stops {share}.")
    return damage - stopped


def _flee(running: Attempt, play: Play) -> None:
    if running.passes(STANDARD):
        withdraw(play, running.member)
