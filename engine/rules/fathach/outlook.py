"""What the deep check may assume about Fathach: consequences come once, and only with a fight."""

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter
from engine.rules.fathach.bill import consequences_of
from engine.rules.fathach.keys import REACTIONS, EncounterKeys
from engine.rules.fathach.meeting import is_always_hostile
from engine.story.outlook import Outlook, Way


def ways(adventure: Adventure, encounter: Encounter) -> list[Way]:
    keys, kinds = encounter.part(EncounterKeys), list(dict.fromkeys(encounter.monsters))
    # A monster that wound() has killed brings none, so the next one's may take the place of its.
    bills = (consequences_of(adventure, encounter, kinds[at:]) for at in range(len(kinds)))
    wounds = any(word == "wound" for code in adventure.codes for _, word, _ in code.mentions)
    bill = [one for each in (bills if wounds else [next(bills)]) for one in each.values()]
    first = list(dict.fromkeys(bill))
    found = [Way("fight", "victory", encounter.victory, first)]
    if keys.spared:
        found.append(Way("fight", "spared", keys.spared, first))
    if not is_always_hostile(adventure, encounter):
        peaceful = (("talk", "talk", keys.talk), ("avoid", "avoided", keys.avoided))
        found += [Way(option, outcome, step) for option, outcome, step in peaceful if step]
    return found


OUTLOOK = Outlook(
    least=dict.fromkeys(("scared_count", "using", "suffered"), 0),
    among={"reaction": ("", *REACTIONS)},
    ways=ways,
)
