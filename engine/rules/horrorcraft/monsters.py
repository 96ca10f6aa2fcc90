"""What monsters do: fear, and attacks."""

from engine.core.text import capital, lowered
from engine.kit import Blow, Brief, Foe, FoeHealth, Handlers, Member, MonsterAttack, Play
from engine.rules.horrorcraft.events import FearAttack, Madden
from engine.rules.horrorcraft.keys import MonsterKeys
from engine.rules.horrorcraft.pools import Pool, roll_pool
from engine.story.contract.events import FirstSight, RoundBegan
from engine.story.phases.foes import fighters

handlers = Handlers()


def stats(play: Play, kind: str) -> MonsterKeys:
    return play.adventure.book.monsters[kind].part(MonsterKeys)


@handlers.resolves(FoeHealth)
def health(play: Play, request: FoeHealth) -> int:
    return request.monster.part(MonsterKeys).health


@handlers.resolves(FearAttack)
def frighten(play: Play, attack: FearAttack) -> None:
    if not (victim := play.state.cast[attack.target]).fate:
        cause = f" of {lowered(attack.name)}" if attack.name else ""
        brief = Brief(victim.name, f"{victim.name}'s fear{cause}")
        roll = roll_pool(play, Pool(attack.dice), "Fear", brief, "tick")
        play.request(Madden(victim, roll.successes, attack.resist))


def _show_itself(play: Play, kind: str, member: Member) -> None:
    if (dice := stats(play, kind).fear) and member in fighters(play):
        play.state.actor = member.id
        play.request(FearAttack(kind, member.id, dice, play.adventure.book.monsters[kind].name))


@handlers.hears(FirstSight)
def first_sight(play: Play, sight: FirstSight) -> None:
    _show_itself(play, sight.monster, sight.member)


@handlers.hears(RoundBegan)
def greater_horrors(play: Play, began: RoundBegan) -> None:
    for foe in play.fight.standing if began.round > 1 else ():
        if stats(play, foe.kind).greater:
            for member in fighters(play):
                if foe.health:
                    _show_itself(play, foe.kind, member)


@handlers.resolves(MonsterAttack)
def monster_attacks(play: Play, attack: MonsterAttack) -> None:
    strike(play, attack.foe, attack.victim, stats(play, attack.foe.kind).attack)


def strike(play: Play, foe: Foe | None, victim: Member, dice: int, resist: bool = True) -> None:
    purpose = f"{capital(foe.name)} attacks {victim.name}" if foe else f"Attack on {victim.name}"
    roll = roll_pool(play, Pool(dice), purpose, Brief(victim.name), "hit")
    play.request(Blow(victim, roll.successes, resist, foe, shows_six=bool(foe and roll.criticals)))
