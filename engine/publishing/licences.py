"""The licences of all that a page holds."""

from collections.abc import Iterable
from importlib.metadata import Distribution

from attrs import frozen


@frozen
class Licence:
    name: str
    text: str


def licences_of(packages: Iterable[Distribution]) -> list[Licence]:
    return [Licence(f"{each.name} {each.version}", _text(each)) for each in packages]


def _text(package: Distribution) -> str:
    return "\n\n".join(f.read_text("utf-8") for f in package.files or () if "LICEN" in f.name)
