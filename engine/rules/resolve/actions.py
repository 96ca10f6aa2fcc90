"""What a character can do with a turn in a fight, and Aide in its aftermath."""

from functools import partial

from engine.core.dice.notation import Dice, parse_dice
from engine.core.events import DETAIL
from engine.core.text import capital
from engine.kit import Brief, Foe, Handlers, Member, Odds, Option, Play, Question
from engine.rules.resolve import monsters, nerve, rolls, tables
from engine.rules.resolve.keys import ItemKeys
from engine.rules.resolve.sheet import sheet_of
from engine.story.contract.body import NeedsTreatment, TreatBody
from engine.story.contract.requests import FightActions, OfferRecovery
from engine.story.phases.foes import ask_target, targets, turn_text, withdraw, wound_foe
from engine.story.phases.treatment import treatment

handlers = Handlers()
_AIDE_RESTORES = "1d4"


@handlers.resolves(FightActions)
def offer_actions(play: Play, request: FightActions) -> Question:
    member = request.member
    options = [_attack_option(play, member)]
    if sheet_of(member).faith:
        options.append(nerve.faith_option(play, [member]))
    options += request.others
    if play.encounter.fled:
        running = _attempt(play, member, "athletics", "flee", "movement")
        odds = running.odds(tables.STANDARD) if play.driver.wants_odds else None
        options.append(Option("flee", "Flee", partial(_flee, running), "flee", odds))
    return Question("action", turn_text(play, member), options)


def damage_of(member: Member) -> Dice:
    """The class's die and Strength. The weapon does not matter."""
    sheet = sheet_of(member)
    return parse_dice(f"{tables.DAMAGE[sheet.calling]}+{sheet.strength}")


def _attempt(play: Play, member: Member, skill: str, *tags: str) -> rolls.Attempt:
    """The roll for a turn. Whatever makes it spends the advantage."""
    return rolls.Attempt(play, member, skill, tags, [("advantage", play.advantage(member))])


def _best_attack(play: Play, member: Member) -> rolls.Attempt:
    """Whoever carries a ranged weapon shoots, unless they are better in melee."""
    melee = _attempt(play, member, "melee", "attack", "close", "strength")
    items = play.adventure.book.items
    if not any(items[name].part(ItemKeys).ranged for name in member.items):
        return melee
    archery = _attempt(play, member, "archery", "attack", "ranged")
    return melee if melee.modifier > archery.modifier else archery


def _attack_option(play: Play, member: Member) -> Option:
    attempt = _best_attack(play, member)
    option = Option("attack", "Attack", partial(_attack, attempt), "attack")
    if play.driver.wants_odds and targets(play):
        each = [_prospects(play, attempt, foe) for foe in targets(play)]
        option.odds, option.worth = max(each, key=lambda prospect: prospect[0].chance)
        if len({odds.chance for odds, _ in each}) > 1:
            option.odds.roll += ", at the easiest target"
    return option


def _prospects(play: Play, attempt: rolls.Attempt, foe: Foe) -> tuple[Odds, float]:
    """The chance of doing any damage, and how much to expect."""
    monster = monsters.stats(play, foe.kind)
    # One die, so every total is as likely as any other.
    totals = damage_of(attempt.member).totals() or ()
    through = [total - monster.armour for total in totals if total > monster.armour]
    odds = attempt.odds(monster.ac, "to do damage", len(through) / len(totals))
    if stopped := len(totals) - len(through):
        hits = f"{stopped} in {len(totals)} hits" if through else "every hit"
        odds.roll += f"; armour stops {hits}"
    return odds, rolls.chance_of(attempt.modifier, monster.ac) * sum(through) / len(totals)


def _attack(attempt: rolls.Attempt, play: Play) -> None:
    foe = ask_target(play, lambda foe: _prospects(play, attempt, foe)[0])
    member = attempt.member
    play.advantage(member, spend=True)
    if not attempt.passes(monsters.stats(play, foe.kind).ac) or not foe.health:
        return
    damage = play.roll(damage_of(member), "Damage", Brief(link=DETAIL))
    if stopped := min(damage, monsters.stats(play, foe.kind).armour):
        share = "all of it" if stopped == damage else stopped
        play.remark(f"{capital(foe.name)}'s armour stops {share}.")
        damage -= stopped
    wound_foe(play, foe, damage)
    if damage and foe.health and attempt.what == "melee":
        monsters.unleash(play, foe, "struck", member)


def _flee(running: rolls.Attempt, play: Play) -> None:
    play.advantage(running.member, spend=True)
    if running.passes(tables.STANDARD):
        withdraw(play, running.member)


@handlers.hears(OfferRecovery)
def offer_aide(play: Play, offer: OfferRecovery) -> None:
    """Someone who has fainted can still be bandaged."""
    living = (member for member in play.state.members if member.fate in ("", "fainted"))
    hurt = [member for member in living if play.request(NeedsTreatment(member))]
    offer.options += treatment(play, hurt, _aide_odds, _treat)


def _aide_odds(play: Play, healer: Member, patient: Member) -> Odds:
    return rolls.Attempt(play, healer, "aide").odds(tables.STANDARD)


def _treat(play: Play, healer: Member, patient: Member) -> None:
    if rolls.Attempt(play, healer, "aide").passes(tables.STANDARD):
        restored = play.roll(parse_dice(_AIDE_RESTORES), "Treatment", Brief(link=DETAIL))
        play.request(TreatBody(patient, restored))
