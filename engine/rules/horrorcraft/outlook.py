"""What the deep check may assume about Horrorcraft."""

from engine.rules.horrorcraft.monsters import poison_works
from engine.story.outlook import Outlook

OUTLOOK = Outlook(
    least={
        **dict.fromkeys(("injury", "madness", "skill"), 1),
        **dict.fromkeys(("injury_ticks", "madness_ticks", "successes", "criticals"), 0),
    },
    dormant={poison_works: "poison"},
)
