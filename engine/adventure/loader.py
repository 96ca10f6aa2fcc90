"""Puts an adventure's files together, and refuses them with every fault at once."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any
from unicodedata import normalize

from engine.adventure.entities import Character
from engine.adventure.linking import link
from engine.adventure.model import FORMAT, Adventure, Book
from engine.adventure.pictures import vet_pictures
from engine.adventure.rulebook import (
    BadRules,
    Catalogue,
    Rulebook,
    foreign_event,
    foreign_key,
    foreign_word,
)
from engine.adventure.schema.reader import Overwhelmed, Reader, defined_twice
from engine.adventure.schema.reading import extend_table, read_table
from engine.adventure.source.files import LIBRARY, MAIN_FILE, Sources
from engine.adventure.validate import vet_links
from engine.core import limits
from engine.core.faults import Fault, FileFault, Problem
from engine.core.text import composed, one_line
from engine.script.scope import Scope

Document = dict[str, Any]


def load(sources: Sources, catalogue: Catalogue, found: Iterable[Fault] = ()) -> Adventure:
    """`found` are the faults met while gathering the files."""
    adventure, faults = load_in_part(sources, catalogue, found)
    if faults or adventure is None:
        raise FileFault(*faults)
    return adventure


def load_in_part(
    sources: Sources, catalogue: Catalogue, found: Iterable[Fault] = ()
) -> tuple[Adventure | None, list[Fault]]:
    """As much as can be read, and the faults. An adventure with any must not be played."""
    # Loading makes many objects and frees none, so collecting would only take time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _load(sources, catalogue, list(found))
    except FileFault as error:
        return None, list(error.faults)
    finally:
        sources.document.cache_clear()
        if collecting:
            gc.enable()


def _load(
    sources: Sources, catalogue: Catalogue, faults: list[Fault]
) -> tuple[Adventure | None, list[Fault]]:
    for name in sources.texts:
        try:
            sources.document(name)
        except FileFault as error:
            faults += error.faults
    # With a file missing, every mention of what it defines would be reported as well.
    if faults:
        raise FileFault(*faults)
    rules = _rules(sources, catalogue)
    written = _merge(sources, faults)
    stock = _stock(sources, rules, written)
    sections = {k: v for k, v in written.items() if isinstance(v, dict)}
    ids = {k: {**stock.get(k, {}), **sections.get(k, {})}.keys() for k in {*stock, *sections}}
    variables = {name: _typed(value) for name, value in sections.get("vars", {}).items()}
    scope = Scope(variables, rules.words, ids, partial(foreign_word, catalogue, rules))
    scope.event_elsewhere = partial(foreign_event, catalogue, rules)
    _declare(scope, sections, rules)
    reader = Reader(scope, rules.parts, partial(foreign_key, catalogue))
    adventure = None
    with suppress(Overwhelmed):
        book = read_table(reader, Book, written, ())
        _add_stock(book, stock, reader)
        link(book.scenes, reader)
        adventure = Adventure(book, rules, sources, reader)
        vet_links(adventure)
        vet_pictures(adventure)
    faults += map(sources.locate, list(dict.fromkeys(reader.problems))[: limits.REPORTED_FAULTS])
    if faults:
        order = {sources.shown(name): at for at, name in enumerate(sources.texts)}
        faults += sources.warnings
        faults.sort(key=lambda f: (order.get(f.file, 0), f.line, f.column))
    return adventure, faults


def _declare(scope: Scope, sections: Document, rules: Rulebook) -> None:
    """Scripts can come before what they name, so that is taken from the files unchecked."""
    stats = {k: v for k, v in sections.get("vars", {}).items() if isinstance(v, dict)}
    scope.stats = {
        name: dict.fromkeys(_strings(stat.get("values"))) for name, stat in stats.items()
    }
    scope.shown = [name for name, stat in stats.items() if stat.get("name")]
    derived = sections.get("derived", {}).items()
    scope.derived = {normalize("NFKC", k): v if isinstance(v, str) else "" for k, v in derived}
    for name, secret in sections.get("secrets", {}).items():
        values = secret.get("values") if isinstance(secret, dict) else None
        scope.add_secret(name, values if isinstance(values, dict) else ())
    scope.events, scope.fates = rules.events, rules.fates


def _strings(written: object) -> list[str]:
    listed = written if isinstance(written, list) else [written]
    return [composed(one_line(each)) for each in listed if isinstance(each, str)]


def _typed(value: Any) -> Any:
    """A var's value, or a stand-in for one that is reported, so that its uses are not too."""
    value = value.get("start") if isinstance(value, dict) else value
    if type(value) is str and value.lower() in ("true", "false"):
        return False
    return value if type(value) in (int, bool, str) else 0


def _rules(sources: Sources, catalogue: Catalogue) -> Rulebook:
    """Nothing else can be read until the format and the rules are known."""
    main = sources.document(sources.main)

    def refusal(message: str, *path: str, code: str = "rules") -> FileFault:
        return FileFault(sources.locate(Problem(path, message, code)))

    if type(main.get("format")) is int and main["format"] > FORMAT:
        message = f"format {main['format']} needs a newer Horrorcraft; this one reads {FORMAT}"
        raise refusal(message, "format", code="format")
    about = main.get("adventure")
    if not isinstance(about, dict):
        message = "an adventure needs an [adventure] table, with a title, rules and start"
        if sources.folder and sources.main != MAIN_FILE and (sources.folder / MAIN_FILE).is_file():
            message += f"; if this is one of the files that {MAIN_FILE} includes, give their folder"
        raise refusal(message, "adventure", code="missing-key")
    names = about.get("rules")
    if names is None:
        systems = ", ".join(m.name for m in catalogue.modules() if m.role == "system")
        raise refusal(f"[adventure] needs 'rules', one of: {systems}", "adventure")
    try:
        return catalogue.rulebook([str(n) for n in (names if isinstance(names, list) else [names])])
    except BadRules as error:
        raise refusal(str(error), "adventure", "rules") from None


def _merge(sources: Sources, faults: list[Fault]) -> Document:
    merged: Document = {}
    for name in sources.texts:
        for section, table in () if name.startswith(LIBRARY) else sources.document(name).items():
            problems = []
            if section == "adventure" and name != sources.main:
                message = "only the main file has an [adventure] table"
                problems.append(Problem((section,), message, "include", at_key=True))
            elif section not in merged:
                sources.origins[section,] = name
                merged[section] = dict(table) if isinstance(table, dict) else table
            elif isinstance(table, dict) and isinstance(merged[section], dict):
                problems += _join(merged[section], table, section, name, sources)
            elif table != merged[section]:
                problems.append(_twice((section,)))
            room = max(limits.REPORTED_FAULTS - len(faults), 0)
            faults += [sources.locate(problem, name) for problem in problems[:room]]
    return merged


def _join(
    into: Document, table: Document, section: str, name: str, sources: Sources
) -> list[Problem]:
    clashes = [_twice((section, entry)) for entry in table if entry in into]
    for entry, value in table.items():
        if entry not in into:
            sources.origins[section, entry] = name
            into[entry] = value
    return clashes


def _twice(path: tuple[str, ...]) -> Problem:
    """The path is the same both times. The first is found in the file that defined it."""
    return defined_twice(".".join(path), path, path)


def _stock(sources: Sources, rules: Rulebook, written: Document) -> dict[str, Document]:
    """What the rules bring. The adventure's own ids win, so a library can grow without harm."""
    stock: dict[str, Document] = {}
    wanted = written["adventure"].get("library") is True
    for module in rules.modules:
        for path in (module.built_in, module.library if wanted else None):
            if path is None:
                continue
            name = f"{LIBRARY}{module.name}/{path.name}"
            # A save brings the library that it was played with.
            if name not in sources.texts:
                sources.texts[name] = path.read_text("utf-8")
            for section, table in sources.document(name).items():
                own = written.get(section, {})
                for entry in table if isinstance(table, dict) and isinstance(own, dict) else ():
                    if entry not in own:
                        stock.setdefault(section, {})[entry] = table[entry]
                        sources.origins[section, entry] = name
    return stock


def _add_stock(book: Book, stock: dict[str, Document], reader: Reader) -> None:
    # The adventure's vars must not hide the names that a library uses.
    scope = reader.scope
    reader.scope = Scope({}, scope.words, scope.ids, scope.elsewhere)
    extend_table(reader, book, stock)
    scope.compiled |= {(f"stock {k[0]}", k[1]): v for k, v in reader.scope.compiled.items()}
    reader.scope = scope


def read_character(adventure: Adventure, name: str, table: Document) -> Character | list[Problem]:
    """A character from outside the adventure, or what is wrong with it."""
    reader = adventure.reader.another()
    with suppress(Overwhelmed):
        character = read_table(reader, Character, table, ("characters", name))
    return reader.problems or character
