"""Pages as the tables of an adventure's scenes."""

import re
from functools import partial
from typing import Any

from engine.authoring.twine.converting import Conversion
from engine.authoring.twine.library import UNKNOWN_PASSAGE
from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.pages import prose
from engine.authoring.twine.pages.endings import Endings
from engine.authoring.twine.pages.page import Offer, Page
from engine.authoring.twine.pages.runs import Held, Run, Stretch
from engine.authoring.twine.tree import Source
from engine.core import limits
from engine.core.faults import did_you_mean
from engine.core.graphs import circles
from engine.core.text import one_line
from engine.script.templates import escape

Table = dict[str, Any]
_KINDS = ("victory", "defeat", "survival")
_KEYS = ["label", "title", "if", "once", "fallback", "todo", "text", "do", "input", "success"]
_KEYS += ["failure", "call", "goto", "then", "return", "ending", "choices"]
_HINTS = 20
_QUOTED = re.compile(r"""\[\[(?:[^\[\]|>]*+[|>])?([^\[\]]++)\]|"([^"\n]++)"|'([^'\n]++)'""")


class Scenes:
    def __init__(self, conversion: Conversion) -> None:
        self._library, self._tally = conversion.library, conversion.tally
        self._memory, pages = conversion.memory, conversion.pages
        self.tables: dict[str, Table] = {}
        self.comments: dict[str, str] = {}
        # Endings that are there only because something is missing.
        self.stand_ins: set[str] = set()
        self._ends: dict[str, str] = {}
        self._ids = dict(self._library.ids)
        self._ids |= {name: self._library.new_id(name) for name in self._library.missing}
        self._endings = Endings(pages, pages[0])
        self.presumed = [x.passage.name for x in pages if self._endings.is_presumed(x)]
        leads = {page.passage.name: list(page.leads) for page in reversed(pages)}
        circle = circles(leads, lambda name: leads.get(name, ()))
        for page in pages:
            name = page.passage.name
            has_exit = any(map(page.is_always_there, self._endings.offers(page)))
            page.settle(has_exit and all(circle[to] != circle[name] for to in leads[name]))
            self._add(page)
        self._add_missing()
        self.tables |= {id: {"ending": kind} for kind, id in self._ends.items()}
        self._break_loops()

    def _add(self, page: Page) -> None:
        id, offers = self._library.id_of[page.passage], self._endings.offers(page)
        offers = [offer for offer in offers if offer.test != ex.FALSE]
        self.tables[id] = {}
        # The first time through finds out which values must be copied.
        for is_real in (False, True):
            steps = self._steps(page, page.main)
            choices = [choice for offer in offers for choice in self._choices(page, offer, is_real)]
        dropped = (x for x in page.offers if x not in offers)
        todo = [*page.main.todo, *(note for offer in dropped for note in offer.run.todo)]
        if page.passage.tags:
            self.comments[id] = f"Tags: {' '.join(page.passage.tags)}"
        steps[0][1]["todo"] = todo
        if not page.main.has_left:
            self._close(page, steps[-1][1], offers, choices)
        shown = next((table for stretch, table in steps if stretch.is_seen), steps[-1][1])
        is_passed = page.main.has_left and not shown.get("text")
        shown["title"] = "" if is_passed else escape(page.passage.name[:1000])
        if steps[-1][1].get("ending") and shown is not steps[-1][1]:
            steps[-1][1]["title"], shown["title"] = shown["title"], ""
        self._chain(id, steps)

    def _new_id(self, stem: str, is_real: bool) -> str:
        return self._library.new_id(stem) if is_real else stem

    def _chain(self, id: str, steps: list[tuple[Stretch, Table]]) -> None:
        """Each step leads on to the next."""
        ids = [id, *(self._library.new_id(id) for _ in steps[1:])]
        for n, (_, table) in enumerate(steps):
            routes = [
                (test, ids[n + to] if isinstance(to, int) else to) for test, to in table["goto"]
            ]
            routes += [(ex.TRUE, following) for following in ids[n + 1 : n + 2]]
            self.tables[ids[n]] = _tidied(table | {"goto": _routes(routes)})

    def _steps(self, page: Page, run: Run) -> list[tuple[Stretch, Table]]:
        is_unseen = run.has_left and not getattr(run.ops[-1], "timed", False)
        steps = []
        for stretch in run.stretches([] if is_unseen else prose.paragraphs(run.pieces)):
            lines = [(pieces, partial(run.value, at=at)) for pieces, at in stretch.text]
            table: Table = {"text": prose.text_of(lines), "do": stretch.do}
            table["goto"] = [(test, self._scene(page, to)) for test, to in stretch.routes]
            if stretch.question:
                question, at = stretch.question
                words = prose.label_of(question.words, partial(run.value, at=at))
                table |= _input(words[0][1] if words else "", question.var)
            steps.append((stretch, table))
        return steps

    def _scene(self, page: Page, to: str | int | None) -> str | int:
        return self._end(page) if to is None else to if isinstance(to, int) else self._ids[to]

    def _end(self, page: Page) -> str:
        kind = _kind(page)
        if kind not in self._ends:
            self._ends[kind] = self._library.new_id("the end" if kind == "survival" else kind)
        return self._ends[kind]

    def _choices(self, page: Page, offer: Offer, is_real: bool) -> list[Table]:
        def value(held: Held) -> Expr:
            return held.value if offer.link.live or offer.sightings[1:] else page.lasting(held)

        steps = self._steps(page, offer.run)
        (first, body), stem = steps[0], self._library.id_of[page.passage]
        if self._endings.restarts(offer):
            body = {"goto": self._end(page)}
        elif steps[1:]:
            # The rest is a scene that is called, so that the page's choices come again after it.
            is_own = not (first.routes or first.is_closed)
            body, called = body if is_own else {}, steps[is_own:]
            called[-1][1]["return"] = not offer.run.has_left
            id = self._new_id(f"{stem} more", is_real)
            if is_real:
                self._chain(id, called)
            body |= {"goto": id} if offer.run.has_left else {"call": id, "goto": ""}
        else:
            body["goto"] = _routes(body["goto"])
        named = next((name for name in offer.leads if name), "Go on")
        choices: list[Table] = []
        for tests, label in prose.label_of(offer.label, value) or [((), escape(named[:200]))]:
            test = ex.every([offer.test, *tests])
            test = test if len(test.source) < limits.EXPRESSION_LENGTH else offer.test
            keys = {
                "label": label,
                "if": "" if test == ex.TRUE else test.source,
                "once": offer.once,
            }
            choices.append(_tidied(keys | body | {"todo": [] if choices else offer.run.todo}))
        return choices

    def _close(self, page: Page, last: Table, offers: list[Offer], choices: list[Table]) -> None:
        """Give the last step its choices, and an ending for whenever it has none."""
        choices = list({repr(x) if "goto" in x else id(x): x for x in choices}.values())
        if len(choices) >= limits.CHOICES:
            message = f"passage '{page.passage.name}' is over the limit of {limits.CHOICES:,} links"
            raise self._library.notes.refusal(
                message, page.passage.line, "limit", page.passage.file
            )
        is_stuck = self._endings.has_no_way_on(page)
        has_own_way = any(offer.leads and not offer.is_framing for offer in offers)
        if not has_own_way and (rescued := self._named_in_code(page)):
            last["choices"] = choices + rescued
        elif not choices:
            last["ending"] = _kind(page)
        elif is_stuck and any(not offer.link.once for offer in offers):
            last["choices"] = [*choices, {"label": "The end", "goto": self._end(page)}]
        else:
            last["choices"] = choices
            self._end_when_bare(page, last, offers)

    def _end_when_bare(self, page: Page, last: Table, offers: list[Offer]) -> None:
        if ex.is_exhaustive([page.sure_when(offer) for offer in offers]):
            return
        bare = ex.denial(ex.some(offer.test for offer in offers))
        if len(bare.source) > ex.LONGEST:
            last["choices"].append({"label": "The end", "fallback": True, "goto": self._end(page)})
            return
        bare = self._memory.derive((self._library.id_of[page.passage], "has_no_links"), bare)
        last["goto"].append((bare, self._end(page)))
        if not all(offer.run.has_left for offer in offers):
            last["then"] = _routes([(bare, self._end(page))])

    def _named_in_code(self, page: Page) -> list[Table]:
        """Code that is not converted may be the way on, if it names passages."""
        library, found = self._library, dict[str, str]()
        for at in (x for x in page.unconverted if x.passage == page.passage.name):
            strings = ["".join(groups) for groups in _QUOTED.findall(at.text)]
            names = [x for x in strings if x in library.ids and x not in library.included_names]
            # Such as a macro of the author's own, given a label and a passage.
            is_link = len(strings) == 2 and names == strings[1:] and strings[0].strip()
            found |= {name: strings[0] if is_link else name for name in names if name != at.passage}
        routes = list(found.items())[:20]
        return [{"label": escape(one_line(x[:200])), "goto": self._ids[to]} for to, x in routes]

    def _add_missing(self) -> None:
        for n, (name, at) in enumerate(self._library.missing.items()):
            few = n < _HINTS and len(self._library.ids) < 2000
            hint = did_you_mean(name, sorted(self._library.ids)) if few else ""
            why = f"there is no passage '{name[:100]}', so an ending stands in{hint}"
            # The link may have a note already, for another reason.
            again = Source(at.text, at.passage, at.file, at.line)
            todo = [] if name == UNKNOWN_PASSAGE else self._tally.miss(again, why, "leads nowhere")
            self._tally.met -= {at} - self._tally.missed.keys()
            scene = {"title": escape(name[:1000]), "todo": todo, "ending": "survival"}
            self.tables[self._ids[name]] = _tidied(
                scene | {"text": "This passage is not written yet."}
            )
            self.stand_ins.add(self._ids[name])

    def _break_loops(self) -> None:
        """Passages may lead round to each other for ever on timers. Here one of them must ask."""
        sure = {id: x["goto"] for id, x in self.tables.items() if isinstance(x.get("goto"), str)}
        sure = {id: to for id, to in sure.items() if "input" not in self.tables[id]}
        circle = circles(sure, lambda id: [sure[id]] if id in sure else [])
        looping = [id for id, to in sure.items() if circle[id] == circle[to]]
        for id in {
            circle[id]: id for id in sorted(looping, key=lambda x: "text" in self.tables[x])
        }.values():
            self.tables[id]["choices"] = [{"label": "Go on", "goto": self.tables[id].pop("goto")}]


def _kind(page: Page) -> str:
    tags = [tag.lower() for tag in page.passage.tags]
    return next((kind for kind in _KINDS if kind in tags), "survival")


def _input(question: str, var: Expr) -> Table:
    if var.kind is not bool:
        return {"input": {"text": question or "Your answer:", "into": var.source}}
    return {
        "input": {"text": f"{question} (yes or no)".strip(), "answers": ["yes", "y", "ok"]},
        "success": {"do": [f"{var.source} = true"]},
        "failure": {"do": [f"{var.source} = false"]},
    }


def _routes(routes: list[tuple[Expr, str]]) -> Any:
    found: list[Any] = []
    for test, to in routes:
        if test == ex.TRUE:
            return [*found, to] if found else to
        found += [{"if": test.source, "to": to}] * (test != ex.FALSE)
    return found


def _tidied(table: Table) -> Table:
    """In the order in which its parts run, and with nothing empty."""
    table = {key: table[key] for key in _KEYS if table.get(key)}
    for key in ("text", "todo"):
        if key in table and isinstance(table[key], list) and [*map(type, table[key])] == [str]:
            table[key] = table[key][0]
    return table
