"""The model of vars, which may be bounded and shown, and of the names derived from them."""

from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.forms import Condition, expression
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import KnownValue, NewValue
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import converter, read_table
from engine.core import limits
from engine.core.faults import KeyPath, did_you_mean
from engine.core.state import Value
from engine.script.scope import Code


def _value(reader: Reader, value: object, path: KeyPath) -> Any:
    if type(value) not in (int, bool, str):
        return values.wrong_kind(reader, value, path, "a whole number, true, false or a string")
    if type(value) is str and value.lower() in ("true", "false"):
        cure = f"write {value.lower()} without quotes"
        return reader.fault(path, f'"{value}" is only a word, not true or false; {cure}', "type")
    kind: Any = type(value)
    return converter(kind, -limits.INTEGER, limits.INTEGER)(reader, value, path)


@content
class Stat(Content):
    """A var that is written in braces, to give it limits or to show it to the player."""

    start: Annotated[Any, Form("number, true, false or string", _value)] = key(
        "Its first value, which fixes its type.", like=KnownValue
    )
    low: int | None = key("A number is held at or above this.", default=None, spelt="min")
    high: int | None = key("A number is held at or below this.", default=None, spelt="max")
    values: tuple[str, ...] = key(
        "The only strings that it can hold or be compared with.",
        default=(),
        prose=False,
        like=NewValue,
    )
    name: str = key("Shows it to the player under this name, with each change.", default="")
    when: Condition | None = key("Shown only while this holds.", default=None, spelt="if")

    def held(self, value: Any) -> Value:
        """The nearest value within its bounds."""
        if self.low is not None and value < self.low:
            return self.low
        return self.high if self.high is not None and value > self.high else value

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        def refuse(name: str, message: str, code: str = "invalid") -> None:
            reader.fault((*self.path, name), message, code, at_key=name != "start")

        for name, kind, noun in (
            ("min", int, "number"),
            ("max", int, "number"),
            ("values", str, "string"),
        ):
            if name in written and self.start is not None and type(self.start) is not kind:
                refuse(name, f"'{name}' is for a {noun}, and 'start' is not one", "type")
        if len(self.values) > limits.CHOICES:
            refuse("values", f"a var is limited to {limits.CHOICES:,} values", "limit")
        if "if" in written and not self.name:
            refuse("if", "'if' says when a var is shown, and only one with a 'name' is")
        if reader.faulted_within(self.path):
            return
        if self.low is not None and self.high is not None and self.low > self.high:
            refuse("max", "'max' is below 'min'", "range")
        elif self.held(self.start) != self.start:
            refuse("start", "'start' must be within 'min' and 'max'", "range")
        elif "values" in written and self.start not in self.values:
            hint = did_you_mean(self.start, self.values)
            refuse("start", f"'{self.start}' is not one of the 'values'{hint}")


def _var(reader: Reader, value: object, path: KeyPath) -> Stat:
    if isinstance(value, dict):
        return read_table(reader, Stat, value, path)
    return Stat(start=_value(reader, value, path), path=path)


def _derived(reader: Reader, value: object, path: KeyPath) -> Any:
    if path[-1] in reader.scope.variables:
        reader.twice(path, ("vars", path[-1]), str(path[-1]))
    if not isinstance(value, str):
        return values.wrong_kind(reader, value, path, "an expression in quotes")
    return expression(reader, value, path, None)


Var = Annotated[Stat, Form("var", _var, Stat, lambda: (KnownValue, Stat))]
Derived = Annotated[Code, Form("expression", _derived)]
