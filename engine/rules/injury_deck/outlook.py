"""What the deep check may assume about the injury deck."""

from engine.story.outlook import Outlook

OUTLOOK = Outlook(least={"hp": 0, "max_hp": 1, "penalty": 0, "kept": 0})
