"""A 7 hits or gets away. Monsters never miss."""

from engine.kit import (
    Blow,
    FightActions,
    FoeHealth,
    Handlers,
    MonsterAttack,
    Option,
    Play,
    Question,
    ask_target,
    withdraw,
    wound_foe,
)
from tuppence.keys import MonsterKeys
from tuppence.rolls import odds, roll

TARGET = 7
handlers = Handlers()


@handlers.resolves(FoeHealth)
def foe_hearts(play: Play, request: FoeHealth) -> int:
    return request.monster.part(MonsterKeys).hearts


@handlers.resolves(FightActions)
def offer_actions(play: Play, request: FightActions) -> Question:
    member = request.member
    reasons = [("advantage", play.advantage(member))]
    to_hit = odds(play, member, TARGET, reasons, "strength")

    def passes(play: Play, tag: str) -> bool:
        play.advantage(member, spend=True)
        return roll(play, member, TARGET, reasons, tag) == "success"

    def attack(play: Play) -> None:
        foe = ask_target(play, lambda foe: to_hit)
        if passes(play, "strength"):
            wound_foe(play, foe, 1)

    def flee(play: Play) -> None:
        if passes(play, "movement"):
            withdraw(play, member)

    options = [Option("attack", "Attack", attack, kind="attack", odds=to_hit, worth=to_hit.chance)]
    options += request.others
    if play.encounter.fled:
        to_flee = odds(play, member, TARGET, reasons, "movement")
        options.append(Option("flee", "Flee", flee, kind="flee", odds=to_flee))
    return Question("action", f"{member.name}'s turn.", options)


@handlers.resolves(MonsterAttack)
def bite(play: Play, attack: MonsterAttack) -> None:
    monster = play.adventure.book.monsters[attack.foe.kind]
    play.remark(f"{attack.foe.name} goes for {attack.victim.name}.")
    play.request(Blow(attack.victim, monster.part(MonsterKeys).bite, foe=attack.foe))
