"""Blood loss: a wound takes stamina at once, and goes on taking it until it is stopped."""

from pathlib import Path

from engine.adventure.entities import Character, Monster
from engine.adventure.freeplay_terms import WoundTerms
from engine.adventure.rulebook import RuleModule
from engine.rules.blood_loss import bleeding, forecast, keys, stamina
from engine.rules.blood_loss.declarations import DECLARATIONS
from engine.rules.blood_loss.sheet import Blood
from engine.rules.blood_loss.topics import TOPICS
from engine.rules.blood_loss.words import words

RULES = RuleModule(
    name="blood-loss",
    title="blood loss",
    role="wounds",
    handlers=[file.handlers for file in (stamina, bleeding, forecast)],
    words=words,
    keys={Character: keys.CharacterKeys, Monster: keys.MonsterKeys},
    sheets=[Blood],
    fates={"dead": "You are very thirsty, and then rather cold, and then you are neither."},
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    freeplay=WoundTerms("bleed", least=0, grades=(0, 1, 2), rest="rest({})"),
)
