"""Being told to stop. An answer that has been taken is always saved first."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.stop_signals import STOPS


def stop_like_ctrl_c() -> None:
    """Unwind on SIGTERM and SIGHUP too, so that the terminal is put back as it was."""

    def stop(number: int, frame: object) -> None:
        raise KeyboardInterrupt(number)

    for number in STOPS[1:] if _in_main_thread() else ():
        # Under nohup a hang-up is meant to be ignored.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, stop)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back a request to stop until the block is done."""
    held: list[int] = []
    stops = STOPS if _in_main_thread() else []
    before = {stop: signal.signal(stop, lambda number, _: held.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
        if held:
            signal.raise_signal(held[0])


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
