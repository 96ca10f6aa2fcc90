"""What the deep check may assume about Horrorcraft."""

from engine.story.outlook import Outlook

OUTLOOK = Outlook(
    least={
        **dict.fromkeys(("injury", "madness", "skill"), 1),
        **dict.fromkeys(("injury_ticks", "madness_ticks", "successes", "criticals"), 0),
    }
)
