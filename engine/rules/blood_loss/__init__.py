"""Blood loss: a wound takes stamina at once, and goes on taking it until it is stopped."""

from pathlib import Path

from engine.kit import Character, Monster, RuleModule, WoundTerms
from engine.rules.blood_loss import bleeding, events, forecast, stamina
from engine.rules.blood_loss.declarations import DECLARATIONS
from engine.rules.blood_loss.words import words

TOPICS = {
    "wounds": "In this game a wound takes stamina, in place of whatever the other topics say about "
    "Injury or hit points. Toughness or armour still comes first. What gets past it comes off your "
    "stamina, and a cutting wound adds bleed points as well. At 0 stamina you die. A monster's "
    "special attack strikes when a blow that wounds you showed a 6.",
    "bleeding": "At the end of every round you lose as much stamina as you have bleed points, and "
    "nothing clots during a fight. When the aftermath ends, each turn costs your bleed points and "
    "then removes one: 1, 2, 3, 4, 5 and 6 points cost 1, 3, 6, 10, 15 and 21 stamina in all.",
    "first aid": "First aid removes bleed points and restores no stamina. After a fight, or any "
    "wound that bleeds, each bleeding character can be treated once, and you can use as many "
    "dressings as you have. The first point stopped saves the most blood.",
    "transfusion": "A transfusion restores stamina and stops no bleeding. Rest restores 1 stamina "
    "an hour. Neither takes you above what you started with.",
    "forecast": "In an aftermath you are told what will happen if you continue as you are: who "
    "will die and in how many turns, and how long each survivor needs to recover. No blood is "
    "lost while you decide. Type 'sheet' to see the same at any time.",
}

RULES = RuleModule(
    name="blood-loss",
    title="blood loss",
    role="wounds",
    handlers=[file.handlers for file in (stamina, bleeding, forecast)],
    words=words,
    keys={Character: stamina.CharacterKeys, Monster: stamina.MonsterKeys},
    sheets=[stamina.Blood],
    events=[events.StaminaLost, events.BleedGained],
    fates={"dead": "You are very thirsty, and then rather cold, and then you are neither."},
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    freeplay=WoundTerms("bleed", least=0, grades=(0, 1, 2), rest="rest({})"),
)
