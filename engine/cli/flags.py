"""The kinds of argument that a command can take, and the readers of their values."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

# Adds itself to a parser, or to one of a parser's groups.
Argument = Callable[[Any], object]


def value(names: str, metavar: str | None, help: str, **terms: Any) -> Argument:
    return lambda parser: parser.add_argument(*names.split(), metavar=metavar, help=help, **terms)


def switch(flag: str, help: str, action: str = "store_true", **terms: Any) -> Argument:
    return lambda parser: parser.add_argument(flag, action=action, help=help, **terms)


repeated = partial(value, action="append", default=[])
several = partial(value, nargs="+", action="extend")


def group(*arguments: Argument, title: str = "") -> Argument:
    """With no title, only one of them may be given."""

    def add(parser: ArgumentParser) -> None:
        place = parser.add_argument_group(title) if title else parser.add_mutually_exclusive_group()
        for argument in arguments:
            argument(place)

    return add


def epilog(text: str) -> Argument:
    return lambda parser: setattr(parser, "epilog", text)


def between(low: int, high: int, limits: str = "") -> Callable[[str], int]:
    def number(text: str) -> int:
        with suppress(ValueError):
            if low <= int(text) <= high:
                return int(text)
        wanted = limits or f"from {low} to {high:,}"
        raise ArgumentTypeError(f"'{text}' is not a whole number {wanted}")

    return number


def faces(text: str) -> list[int] | str:
    if text.strip().lower() == "ask":
        return "ask"
    # Put off, as --help and completion load none of the engine.
    from engine.core.dice.notation import BadDice, parse_faces

    try:
        return parse_faces(text)
    except BadDice as error:
        raise ArgumentTypeError(str(error)) from None


def secret(text: str) -> tuple[str, str]:
    name, _, fixed = (part.strip() for part in text.partition("="))
    if not (name and fixed):
        raise ArgumentTypeError(f"'{text}' is not a secret and its value, such as host=vicar")
    return name, fixed


def output_file(text: str) -> Path:
    if not text or os.path.isdir(text):
        raise ArgumentTypeError(f"'{text}' is not the name of a file")
    if os.path.realpath(text).lower().endswith(".toml"):
        raise ArgumentTypeError(f"'{text}' is named like an adventure or a save; try another name")
    return Path(text)
