"""Finds rule modules by name, and says which go together."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from engine.adventure.rulebook import BadRules, Rulebook, RuleModule
from engine.core.faults import did_you_mean
from engine.core.text import listed
from engine.story.module import STORY

GROUP = "horrorcraft.rules"
# For an adventure that a tool writes, when nobody has asked for other rules.
DEFAULT_RULES = "horrorcraft"
_HERE = Path(__file__).parent


class Installed:
    """The bundled modules, and those in the entry-point group."""

    def rulebook(self, names: Sequence[str]) -> Rulebook:
        return _rulebook(tuple(name.strip().lower() for name in names))

    def modules(self) -> list[RuleModule]:
        """Every module that loads. Bundled ones come first, and a broken one is left out."""
        found = []
        for name in sorted(_names(), key=lambda name: name not in _bundled()):
            with suppress(BadRules):
                found.append(_module(name))
        return found


CATALOGUE = Installed()


@cache
def _rulebook(names: tuple[str, ...]) -> Rulebook:
    modules = [_module(name) for name in names]
    systems, wounds, extras = (
        [module for module in modules if module.role == role]
        for role in ("system", "wounds", "extra")
    )
    if len(set(names)) < len(names):
        raise BadRules("the same rules are named twice")
    if not systems:
        known = listed((m.name for m in CATALOGUE.modules() if m.takes_wound_module), "or")
        what = f"'{wounds[0].name}' is only a wound module" if wounds else "no rule system is named"
        raise BadRules(f"{what}; name a rule system too, such as {known}")
    for kind, several in (("rule systems", systems), ("wound modules", wounds)):
        if len(several) > 1:
            both = listed(f"'{module.name}'" for module in several)
            raise BadRules(f"{both} do not go together: they are both {kind}, so choose one")
    if wounds and not systems[0].takes_wound_module:
        pair = f"'{systems[0].name}' and '{wounds[0].name}' do not go together"
        raise BadRules(f"{pair}: {systems[0].title} has no wounds for a wound module to replace")
    return Rulebook([STORY, *systems, *wounds, *extras])


@cache
def _bundled() -> dict[str, str]:
    """Each folder here is a module. Scanning the entry points for them would slow start-up."""
    folders = (path.parent.name for path in _HERE.glob("*/__init__.py"))
    return {folder.replace("_", "-"): f"{__package__}.{folder}" for folder in folders}


@cache
def _names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted({*_bundled(), *entry_points(group=GROUP).names})


@cache
def _module(name: str) -> RuleModule:
    if name in _bundled():
        bundled: RuleModule = import_module(_bundled()[name]).RULES
        return bundled
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP, name=name):
        try:
            module = point.load()
        except Exception as error:
            raise BadRules(f"the rules '{name}' are installed but fail to load: {error}") from error
        if not isinstance(module, RuleModule):
            raise BadRules(f"the entry point for the rules '{name}' is not a RuleModule")
        return module
    hint = did_you_mean(name, _names()) or f"; those installed are {listed(_names())}"
    raise BadRules(f"there are no rules called '{name}'{hint}")
