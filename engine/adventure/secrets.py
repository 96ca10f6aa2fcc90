"""The model of a mystery: secrets, what a clue rules out, and what a guess names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any
from unicodedata import normalize

from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import KnownValue, NewValue
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import converter
from engine.core import limits
from engine.core.faults import KeyPath, did_you_mean
from engine.core.text import is_id, listed, slug
from engine.script.vocabulary import SecretId

# One value for each secret.
Case = dict[str, str]


@content
class Secret(Content):
    """A question whose answer is dealt as the game starts."""

    question: str = key("What the player has to find out.")
    values: dict[str, str] = key(
        "Each answer's id, with what the player sees it called.", like=dict[NewValue, str]
    )

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        name, path, scope = str(self.path[-1]), (*self.path, "values"), reader.scope
        if name in scope.variables:
            reader.twice(self.path, ("vars", name), name)
        elif normalize("NFKC", name) in scope.derived:
            reader.twice(self.path, ("derived", name), name)
        if not isinstance(written.get("values"), dict):
            return
        if len(self.values) < 2:
            reader.fault(path, "a secret needs at least two values", at_key=True)
        elif len(self.values) > limits.SECRET_VALUES:
            message = f"a secret is limited to {limits.SECRET_VALUES} values"
            reader.fault(path, message, "limit", at_key=True)
        for value in (value for value in self.values if not is_id(value)):
            cure = f"use letters, digits, '-' and '_', as in '{slug(value) or 'a'}'"
            message = f"'{value}' cannot be an id; {cure}"
            reader.fault((*path, value), message, "bad-id", at_key=True)


def _by_secret(reader: Reader, value: object, path: KeyPath, kind: Any) -> Any:
    """A table of the adventure's secrets, each with one or more of its values."""
    table, scope = converter(dict[str, kind], 0, 0)(reader, value, path) or {}, reader.scope
    if value == {}:
        reader.fault(path, f"'{path[-1]}' names no secret; write it as {{ secret = \"value\" }}")
    for name, given in table.items():
        if name not in scope.secrets:
            hint = scope.did_you_mean(name, scope.secrets) or "; declare it in [secrets]"
            message = f"there is no secret '{name}'{hint}"
            reader.fault((*path, name), message, "unknown-secret", at_key=True)
            continue
        for each in filter(None, given if isinstance(given, tuple) else [given]):
            if problem := scope.stray(each, scope.secrets[name], name):
                reader.fault((*path, name), problem, "unknown-value", near=each)
        is_blank = not given or (isinstance(given, tuple) and "" in given)
        if is_blank and not reader.faulted_within((*path, name)):
            reader.fault((*path, name), f"name one of the values of `{name}`", "unknown-value")
    return table


def _rules_out(reader: Reader, value: object, path: KeyPath) -> Any:
    table = _by_secret(reader, value, path, tuple[str, ...])
    for name, given in table.items():
        if (every := reader.scope.secrets.get(name)) and set(every) <= set(given or ()):
            message = f"this rules out every value of `{name}`, so it can never be true"
            reader.fault((*path, name), message, "false-clue")
    return table


def _written() -> tuple[Any]:
    return (dict[SecretId, KnownValue],)


Guess = Annotated[
    Case, Form("value for each secret", lambda *each: _by_secret(*each, str), like=_written)
]
RulesOut = Annotated[
    dict[str, tuple[str, ...]], Form("values for each secret", _rules_out, like=_written)
]


def unknown_case(secrets: Mapping[str, Secret], case: Mapping[str, str]) -> str:
    """Why these are not values of these secrets, or nothing if they are."""
    for name, value in case.items():
        if not secrets:
            return "this adventure has no secrets"
        if name not in secrets:
            hint = did_you_mean(name, secrets) or f"; choose {listed(secrets, 'or')}"
            return f"there is no secret '{name}'{hint}"
        if value not in (values := secrets[name].values):
            hint = did_you_mean(value, values) or f"; choose {listed(values, 'or')}"
            return f"'{value}' is not one of the values of the secret '{name}'{hint}"
    return ""


def nth_case(secrets: Iterable[tuple[str, Sequence[str]]], number: int) -> Case:
    """Each case comes once before any comes again. Carrying each value on to the next secret
    makes them all vary, even in the first few."""
    case, carried = {}, 0
    for name, values in secrets:
        number, digit = divmod(number, len(values))
        carried += digit
        case[name] = values[carried % len(values)]
    return case


def case_name(case: Mapping[str, str]) -> str:
    """For authors: each part is as `--secret` takes it."""
    return " ".join(f"{name}={value}" for name, value in case.items())
