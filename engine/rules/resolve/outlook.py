"""What the deep check may assume about Resolve."""

from engine.rules.resolve.tables import ARMOUR, ATTRIBUTES
from engine.story.outlook import Outlook

OUTLOOK = Outlook(
    least={"hp": 0, "max_hp": 1, "resolve": 0, "armour": 0, **dict.fromkeys(ATTRIBUTES, 1)},
    most={"armour": max(ARMOUR.values()), **dict.fromkeys(ATTRIBUTES, 6)},
)
