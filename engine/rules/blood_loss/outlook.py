"""What the deep check may assume about blood loss."""

from engine.story.outlook import Outlook

OUTLOOK = Outlook(least={"stamina": 0, "max_stamina": 1, "bleed": 0})
