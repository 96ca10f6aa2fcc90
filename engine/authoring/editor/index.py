"""Every name in a draft: where it is defined, and where it is mentioned."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from engine.adventure.inputs import Input
from engine.adventure.moves import Move
from engine.adventure.steps import Choice
from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.drafts import Draft
from engine.authoring.editor.glossary import glossary
from engine.authoring.editor.mentions import mentions_in
from engine.authoring.editor.names import CHOICES, SCENES, VARIABLES, Kind, Mention, Mentions, Name
from engine.authoring.editor.routes import choice_name, is_answer
from engine.authoring.editor.scanning import Piece, Token
from engine.core.faults import KeyPath
from engine.core.questions import Option
from engine.core.text import composed

# The kind of an answer whose test could not be played as far as that.
UNPLAYED: Kind = ("(unplayed)",)
# The sections whose ids no question has for an option.
NEVER_ANSWERS = ("vars", "derived", "secrets", "clues", "triggers", "tests", "claims", "pools")


def folded(word: str) -> str:
    """Python's parser takes some letters for the same."""
    return normalize("NFKC", word)


class Site(NamedTuple):
    file: Buffer
    mention: Mention


class Index:
    """Choices need the model, and routes need the tests played, so each waits till wanted."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def written(self, file: Buffer) -> Mentions:
        """It needs no other file, so only the one that is being typed in is read again."""
        rules = self.draft.rules
        if rules not in file.mentions:
            file.mentions[rules] = mentions_in(file.scan, rules)
        return file.mentions[rules]

    def sites(self) -> Iterator[Site]:
        for file in (*self.draft.files, *self.draft.stock):
            yield from (Site(file, x) for x in self.written(file).found if self._is_read(x))
        yield from self._choices[0].values()
        yield from self._answers

    def _is_read(self, mention: Mention) -> bool:
        """A clue's description may show its braces as they stand, and then they hold no names."""
        is_in_braces = mention.path[0] == "clues" and mention.place in ("name", "literal")
        return not is_in_braces or mention.path in self._compiled

    @cached_property
    def _compiled(self) -> set[KeyPath]:
        model = self.draft.model
        return {site for code in model.codes for site in code.sites} if model else set()

    def at(self, file: Buffer, offset: int) -> Mention | None:
        """The shortest mention that the cursor is in, or just after."""

        def covers(span: tuple[int, int]) -> bool:
            return span[0] <= offset <= span[1]

        found = [x for x in self.written(file).found if covers(x.span) and (x.kinds or x.in_quotes)]
        value = next((x for x in file.scan.values.values() if covers(x.piece.span)), None)
        if value and (is_answer(value.path) or value.path[-1] == "id"):
            sites = self._answers if is_answer(value.path) else self._choices[0].values()
            found += [x.mention for x in sites if x.file is file and covers(x.mention.span)]
        return min(found, key=lambda x: x.span[1] - x.span[0], default=None)

    def meaning(self, mention: Mention) -> Name | None:
        for kind in mention.kinds:
            word = mention.word
            if mention.place == "name" and kind in VARIABLES and word not in self._own(kind):
                word = {folded(each): each for each in self._own(kind)}.get(folded(word), word)
            if word in self._own(kind) or word in glossary(kind, self.draft.rules):
                name = (*kind, word)
                return self._choices[1].get(name, name) if kind[0] == CHOICES[0] else name
        return None

    def words(self, kind: Kind) -> list[str]:
        return list({**self._own(kind), **glossary(kind, self.draft.rules)})

    def definition(self, name: Name) -> Site | None:
        """The rules' words have none."""
        return self._own(name[:-1]).get(name[-1])

    def references(self, name: Name) -> list[Site]:
        word = folded(name[-1])
        alike = (site for site in self.sites() if folded(site.mention.word) == word)
        return [site for site in alike if self.meaning(site.mention) == name]

    def title(self, name: Name) -> str:
        """What the player sees it called."""
        if not (site := self.definition(name)):
            return ""
        scan, path = site.file.scan, site.mention.path
        table = path if site.mention.place == "key" else path[:-1] if name[0] == "choices" else ()
        titles = (scan.string(*table, key) for key in ("title", "name", "label", "question"))
        return next(filter(None, titles), scan.string(*table))

    def _own(self, kind: Kind) -> dict[str, Site | None]:
        return (self._choice_words if kind[0] == CHOICES[0] else self._defined).get(kind, {})

    @cached_property
    def _defined(self) -> dict[Kind, dict[str, Site | None]]:
        defined: dict[Kind, dict[str, Site | None]] = {}
        for files in (self.draft.files, self.draft.stock):
            sites = [Site(f, x) for f in files for x in self.written(f).found if x.defines]
            for site in sorted(sites, key=lambda site: -site.mention.defines):
                defined.setdefault(site.mention.kinds[0], {}).setdefault(site.mention.word, site)
        return defined

    @cached_property
    def _choices(self) -> tuple[dict[Name, Site], dict[Name, Name]]:
        """Where each choice and move is defined, and the parts of their full ids that are really
        other names: the scene, trigger or monster that it is in, or a storylet on offer."""
        model, sites, others = self.draft.model, dict[Name, Site](), dict[Name, Name]()
        if not model:
            return sites, others
        steps: dict[str, Choice | Move] = {**model.moves, **model.choices}
        for full_id, step in steps.items():
            name, owner = (*CHOICES, *full_id.split(".")), step.path[:2]
            others[name[: 2 if owner[:1] == SCENES else 3]] = owner
            if isinstance(step.path[-1], str):
                others[name] = (*SCENES, step.id)
            file = self.draft.file(model.sources.shown(model.sources.origin(step.path)))
            for each in [file] if file else self.draft.stock:
                values = each.scan.values
                # With no id, a choice is named after its label.
                if token := values.get((*step.path, "id")) or values.get((*step.path, "label")):
                    span = token.piece.stripped().span
                    mention = Mention(span, name[-1], (name[:-1],), token.path, "value", True, 2)
                    sites[name] = Site(each, mention)
        return sites, others

    @cached_property
    def _choice_words(self) -> dict[Kind, dict[str, Site | None]]:
        words: dict[Kind, dict[str, Site | None]] = {}
        sites, others = self._choices
        for name in (*sites, *others):
            for length in range(1, len(name)):
                words.setdefault(name[:length], {})[name[length]] = sites.get(name[: length + 1])
        return words

    @cached_property
    def _answers(self) -> list[Site]:
        self.draft.failed_tests  # noqa: B018
        return [
            Site(file, Mention(piece.span, word, (kind,), token.path, "value", True))
            for file in self.draft.files
            for token in file.scan.values.values()
            if token.is_quoted and is_answer(token.path)
            for piece, word, kind in self._named_by(token)
        ]

    def _named_by(self, answer: Token) -> Iterator[tuple[Piece, str, Kind]]:
        whole, routes = answer.piece.stripped(), self.draft.routes
        option = routes.option(answer.path, composed(whole.text))
        pieces = [whole.cut(*word.span()) for word in re.finditer(r"[^\s/]+", whole.text)]
        question = routes.question(answer.path)
        if question and not question.options:
            var = question.source.into if isinstance(question.source, Input) else ""
            yield whole, composed(whole.text), ("vars", var, "values")
        elif not option:
            yield from ((piece, composed(piece.text), UNPLAYED) for piece in pieces)
        elif option.id.casefold() != composed(whole.text).casefold() or whole.text.isdecimal():
            return
        elif option.source:
            yield whole, option.id, choice_name(option.source)[:-1]
        else:
            for piece, word in zip(pieces, option.id.replace("/", "").split(), strict=False):
                yield from ((piece, word, kind) for kind in self._kinds_shown(word, option)[:1])

    def _kinds_shown(self, word: str, option: Option) -> list[Kind]:
        """The rules' options do not say what their ids are made of, as `use lamp` is of an item's.
        But their text has that thing's name, as in "Use: Brass lamp"."""
        shown = option.text.casefold()
        things = [
            kind
            for kind, sites in self._defined.items()
            if (site := sites.get(word)) and len(site.mention.path) == 2 and kind != SCENES
            if kind[0] not in NEVER_ANSWERS
            if (self.title((*kind, word)) or word.replace("-", " ")).casefold() in shown
        ]
        return sorted(things, key=lambda kind: -len(self.title((*kind, word))))
