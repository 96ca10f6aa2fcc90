"""The command in a real pseudo-terminal, read as a screen. It never reports its cursor."""

import os
import re
import signal

import pytest

from tests.support import COMMAND

needs_pty = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
UP, DOWN, ENTER = "\x1b[A", "\x1b[B", "\r"


def _heed_signals():
    """A test run that was started in the background would pass on its deafness to these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, **env):
        import pexpect
        import pyte

        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1", **env}
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        words = [*COMMAND[1:], *map(str, arguments)]
        self.child = pexpect.spawn(
            COMMAND[0], words, env=env, dimensions=(rows, columns), preexec_fn=_heed_signals
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys, *wanted, gone=None):
        """Wait until the screen has all that is wanted, in that order, and nothing of `gone`."""
        import pexpect

        self.child.send(keys.encode())
        pattern = re.compile(".*".join(map(re.escape, wanted)), re.DOTALL)
        while not pattern.search(self.text) or (gone and gone in self.text):
            try:
                self._feed(self.child.read_nonblocking(2**16, timeout=30))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"{wanted} never came. The screen:\n{self.text}")
        return self

    def shows(self, *wanted):
        return self.press("", *wanted)

    def type(self, line, *wanted, gone=None):
        return self.press(line + ENTER, *wanted, gone=gone)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_status(self, keys=""):
        self.child.send(keys)
        self._feed(self.child.read())
        return self.child.wait()

    def _feed(self, data):
        self.output += data
        self.stream.feed(data)
