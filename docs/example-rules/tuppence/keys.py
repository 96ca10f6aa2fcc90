"""What Tuppence adds to an adventure's tables."""

from engine.kit import Bonus, Content, Number, content, key


@content
class CharacterKeys(Content):
    pluck: int = key("Added to every roll.", default=1, low=0, high=3)


@content
class CheckKeys(Content):
    target: Number = key("The total needed.")
    bonus: Bonus | None = key("Added to the roll.", default=None)


@content
class MonsterKeys(Content):
    hearts: int = key("The hits that finish it.", low=1)
    bite: int = key("The hearts that it takes each round.", default=1, low=0)
