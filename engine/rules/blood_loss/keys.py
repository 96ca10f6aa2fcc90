"""What blood loss adds to an adventure's tables."""

from engine.adventure.schema.keys import Content, content, key


@content
class CharacterKeys(Content):
    stamina: int = key("What they can lose before they die.", default=20, low=1)


@content
class MonsterKeys(Content):
    bleed: int = key("The bleed points that each of its wounds adds.", default=0, low=0)
