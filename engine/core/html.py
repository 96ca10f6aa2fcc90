"""The one way to make HTML or SVG: a Jinja template from a package's `templates` folder.

Every value is escaped, and a misspelt name is an error. Nothing is marked as safe but the engine's
own code in a published page, and no Python builds markup, so users' text can only ever be text.
Control characters are then taken out of the whole result. A template can draw a chart's axes with
`ticks` and `scale`, and name a script in its security policy with the filter `sha256`.
"""

import math
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from itertools import count

from engine.core.text import harmless

# XML forbids the last two.
_AWKWARD = str.maketrans("\u2028\u2029", "  ", "\ufffe\uffff")


def render(package: str, name: str, helpers: list[Callable[..., object]], **values: object) -> str:
    """The template knows each of the `helpers` by its own name.

    It is in the package's `templates` folder, unless its name gives another, as "./page.html" does.
    """
    values |= {helper.__name__: helper for helper in helpers}
    return harmless(_template(package, name)(values)).translate(_AWKWARD)


@cache
def _template(package: str, name: str) -> Callable[[dict[str, object]], str]:
    # It is slow to import, and most games never make a page.
    import jinja2

    folder, _, name = name.rpartition("/")
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, folder or "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: round(value, 2) if isinstance(value, float) else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(ticks=ticks, scale=scale)
    environment.filters["sha256"] = lambda text: b64encode(sha256(text.encode()).digest()).decode()
    return environment.get_template(name).render


def ticks(low: float, high: float, most: int) -> range:
    """Round numbers from at or below `low` to at or above `high`, in about `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step >= (high - low) / most)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def scale(low: float, high: float, start: float, stop: float) -> Callable[[float], float]:
    """Where a value is drawn, if `low` is at `start` and `high` is at `stop`."""
    return lambda value: start + (stop - start) * (value - low) / (high - low)
