"""Checks that need the whole adventure: calls, cancel(), chosen(), fates and the difficulty."""

from itertools import product

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Step, Use
from engine.core.faults import KeyPath, did_you_mean
from engine.core.graphs import circles
from engine.core.text import listed

_ON_THE_WAY = ("choices", "offer", "success", "failure", "critical", "tie", "push")


def vet_links(adventure: Adventure) -> None:
    _vet_cancels(adventure)
    _vet_rounds(adventure)
    _vet_chosen(adventure)
    _vet_marked(adventure)
    _vet_calls(adventure)
    _vet_fights_in_calls(adventure)
    _vet_defeats(adventure)
    for module in adventure.rules.modules:
        if module.vet:
            module.vet(adventure)
    if adventure.about:
        _vet_fates(adventure)
        _vet_difficulty(adventure)


def _vet_chosen(adventure: Adventure) -> None:
    reader, hints = adventure.reader, dict[str, str]()
    for name, site in adventure.arguments_of("chosen"):
        if name not in adventure.choices:
            if name not in hints:
                hints[name] = reader.scope.did_you_mean(name, adventure.choices)
            hint = hints[name] or "; write it as 'scene.choice'"
            reader.fault(site, f"there is no choice '{name}'{hint}", "unknown-choice", near=name)


def _vet_marked(adventure: Adventure) -> None:
    """Otherwise nobody could tell which of other adventures' marks this one reads."""
    for code in (code for code in adventure.codes if ("function", "marked", "") in code.mentions):
        for site in code.sites:
            message = "marked() needs the mark's id in quotes, as in marked('scar')"
            adventure.reader.fault(site, message, "expression", near="marked")


def _vet_cancels(adventure: Adventure) -> None:
    events = adventure.rules.events
    can = listed((f"'{name}'" for name, kind in events.items() if kind.can_be_cancelled), "or")
    cure = (
        f"cancel() stops {can}, from a trigger with that as its 'on', or a move, from its counter"
        if can
        else "these rules have nothing that can be cancelled"
    )
    for code in (code for code in adventure.codes if ("verb", "cancel", "") in code.mentions):
        for site in code.sites:
            trigger = adventure.book.triggers.get(str(site[1])) if site[0] == "triggers" else None
            if site[0] == "monsters" and "counters" in site[2:]:
                continue
            if not trigger or not trigger.on:
                why = "there is nothing to cancel here"
            elif trigger.on in events and not events[trigger.on].can_be_cancelled:
                why = f"'{trigger.on}' has already happened, so it cannot be cancelled"
            elif "choices" in site[2:]:
                why = "a reaction's choices are asked after the event, so it is too late to cancel"
            else:
                continue
            adventure.reader.fault(site, f"{why}; {cure}", "cancel", near="cancel")


def _vet_rounds(adventure: Adventure) -> None:
    """Moves, immunity and turns mean nothing under rules that settle a fight in one go."""
    if all(module.declares.rounds for module in adventure.rules.modules if module.declares):
        return
    tables = [*adventure.book.monsters.values(), *adventure.book.characters.values()]
    for table, name in product(tables, ("moves", "immune", "auto")):
        if getattr(table, name, False):
            message = f"'{name}' is for fights with rounds, and {adventure.rules.title} has none"
            adventure.reader.fault((*table.path, name), message, "unknown-key", at_key=True)


def _vet_calls(adventure: Adventure) -> None:
    def onward(name: str) -> list[str]:
        return [way.to for way in exits.get(name, ()) if adventure.keeps_calls_open(way)]

    exits = adventure.exits
    calls = [(name, way) for name in adventure.scenes for way in exits[name] if way.is_call]
    circle = circles((way.to for _, way in calls), onward)
    for name, way in calls:
        if circle[way.to] == circle.get(name):
            message = f"'{way.to}' leads back to this call, and a call cannot be recursive"
            adventure.reader.fault(way.path, message, "recursion")


def _vet_fights_in_calls(adventure: Adventure) -> None:
    """A step that runs in the middle of something else has no way to start a fight."""
    for step in (step for step in adventure.every(Step) if not _travels(adventure, step.path)):
        for way in (way for way in step.exits() if way.is_call and adventure.starts_a_fight(way)):
            if isinstance(root := step.root, Use) and "encounter" not in root.usable:
                # Items are usable in an aftermath by default, so this one waits for it to end.
                root.usable = ("exploration",)
            else:
                message = f"'{way.to}' leads to a fight, which cannot start in the middle of this"
                adventure.reader.fault(way.path, f"{message}; use 'goto'", "conflict")


def _travels(adventure: Adventure, path: KeyPath) -> bool:
    """Whether the step runs in exploration with nothing else under way."""
    if path[0] != "scenes":
        return path[0] == "triggers" and path[1] in adventure.triggers
    if path[2:3] == ("encounter",):
        return path[3] not in ("choices", "each_round")
    return len(path) == 2 or path[2] in _ON_THE_WAY


def _vet_defeats(adventure: Adventure) -> None:
    """A `defeat` that goes nowhere ends the game, unless it revives someone, who is then stuck."""
    for defeat in (each.defeat for each in adventure.every(Encounter) if each.defeat):
        codes = (code for step in defeat.family() for code in step.codes())
        if any(("verb", "revive", "") in c.mentions for c in codes) and not defeat.may_lead_on():
            message = "'defeat' revives someone but leads nowhere; give it a 'goto'"
            adventure.reader.fault(defeat.path, message, "dead-end", at_key=True)


def _vet_fates(adventure: Adventure) -> None:
    known = adventure.rules.fates
    for fate in adventure.about.fates:
        if fate not in known:
            hint = did_you_mean(fate, known) or f"; the fates are {listed(known)}"
            message = f"these rules have no fate '{fate}'{hint}"
            adventure.reader.fault(("adventure", "fates", fate), message, at_key=True)


def _vet_difficulty(adventure: Adventure) -> None:
    if problem := unknown_difficulty(adventure, adventure.about.difficulty):
        adventure.reader.fault(("adventure", "difficulty"), problem)


def unknown_difficulty(adventure: Adventure, name: str) -> str:
    known = adventure.rules.difficulties
    if not name or name in known:
        return ""
    if not known:
        return f"{adventure.rules.title} has no difficulties"
    hint = did_you_mean(name, known) or f"; choose {listed(known, 'or')}"
    return f"there is no difficulty '{name}'{hint}"
