"""What monsters do: stress on first sight, initiative, attacks and specials."""

from engine.adventure.model import Adventure
from engine.core.events import DETAIL
from engine.core.text import capital, lowered
from engine.kit import Blow, Brief, Foe, FoeHealth, Handlers, Member, MonsterAttack, Play, Wounded
from engine.rules.resolve import armour, events, nerve
from engine.rules.resolve.keys import MonsterKeys
from engine.rules.resolve.rolls import Attempt, d20
from engine.rules.resolve.sheet import skirmish_of
from engine.story.contract.events import FirstSight, FoeSlain
from engine.story.contract.requests import TurnOrder
from engine.story.phases.foes import fighters
from engine.story.phases.interludes import run_step

handlers = Handlers()


def stats(play: Play, kind: str) -> MonsterKeys:
    return play.adventure.book.monsters[kind].part(MonsterKeys)


@handlers.resolves(FoeHealth)
def health(play: Play, request: FoeHealth) -> int:
    return request.monster.part(MonsterKeys).hp


@handlers.hears(FirstSight)
def first_sight(play: Play, sight: FirstSight) -> None:
    if dice := stats(play, sight.monster).stress:
        member = sight.member
        play.state.actor = member.id
        nerve.lose_resolve(
            play, member, play.roll(dice, f"Stress on {member.name}", Brief(member.name))
        )


@handlers.resolves(TurnOrder)
def by_initiative(play: Play, request: TurnOrder) -> list[Member | Foe]:
    """Rolled once, by the party and then by the monsters. Ties go to the party."""
    scores = skirmish_of(play.fight).initiative
    sides: dict[str, Member | Foe] = {f"party:{member.id}": member for member in fighters(play)}
    sides |= {f"foe:{foe.id}": foe for foe in play.fight.standing}
    newcomers = [name for name in sides if name not in scores]
    for name in newcomers:
        scores[name] = _initiative(play, sides[name])
    order = [sides[name] for name in sorted(sides, key=lambda name: -scores[name])]
    if newcomers:
        play.emit(events.InitiativeSettled([lowered(one.name) for one in order]))
    return order


def _initiative(play: Play, one: Member | Foe) -> int:
    """Told briefly, the order of turns stands for these rolls."""
    if isinstance(one, Foe):
        purpose = f"{capital(one.name)}'s initiative"
        return d20(play, stats(play, one.kind).initiative, purpose, brief=Brief(words=""))
    return Attempt(play, one, "perception").total("initiative", words="")


@handlers.resolves(MonsterAttack)
def monster_attacks(play: Play, attack: MonsterAttack) -> None:
    foe, victim = attack.foe, attack.victim
    if not unleash(play, foe, "turn", victim):
        strike(play, foe, victim, stats(play, foe.kind).attack)


def strike(play: Play, foe: Foe, victim: Member, bonus: int, extra: int = 0) -> None:
    monster, name = stats(play, foe.kind), capital(foe.name)
    ac = armour.ac_in(victim, armour.worn(play, victim))
    if d20(play, bonus, f"{name} attacks {victim.name}", brief=Brief(victim.name)) < ac:
        play.remark(f"A miss, against AC {ac}.", Brief(words=f"Misses AC {ac}."))
        return
    play.remark(f"A hit, against AC {ac}.", Brief(words=f"Hits AC {ac}."))
    damage, shown = play.roll_showing(monster.damage, "Damage", Brief(link=DETAIL))
    play.request(Blow(victim, damage + extra, foe=foe, shows_six=6 in shown))
    unleash(play, foe, "hit", victim)


@handlers.hears(Wounded)
def special_on_a_six(play: Play, wounded: Wounded) -> None:
    blow = wounded.blow
    if blow.foe and blow.shows_six:
        unleash(play, blow.foe, "six", blow.victim)


@handlers.hears(FoeSlain)
def last_throes(play: Play, slain: FoeSlain) -> None:
    foe = next(foe for foe in play.fight.foes if foe.id == slain.foe)
    unleash(play, foe, "death", play.actor)


def vet_attacks(adventure: Adventure) -> None:
    for code in (code for code in adventure.codes if ("verb", "attack", "") in code.mentions):
        for site in (site for site in code.sites if site[2:3] != ("moves",) or "counters" in site):
            message = "attack() is a monster's own, so it belongs in one of its moves; use injure()"
            adventure.reader.fault(site, message, near="attack")


def unleash(play: Play, foe: Foe, cue: str, victim: Member) -> bool:
    """Run the monster's special if this is its cue. Says whether it ran."""
    special = stats(play, foe.kind).special
    if not special or special.on != cue:
        return False
    if cue != "death" and not (foe.health and victim in play.state.able):
        return False
    play.state.actor, play.fight.foe = victim.id, foe.id
    if special.when and not special.when.run(play):
        return False
    play.remark(f"{capital(foe.name)}: {special.name}. {special.description}".strip())
    run_step(play, special)
    return True
