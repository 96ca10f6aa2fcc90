"""Timing whole processes. These need POSIX, for a child's peak memory and a pseudo-terminal."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pexpect  # type: ignore[import-untyped, unused-ignore]

HORRORCRAFT = str(Path(sys.executable).with_name("horrorcraft"))


# A child starts with its parent's peak memory, so a small process stands between the two.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


def seconds(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def megabytes(*command: object) -> float:
    peak = int(output(sys.executable, "-c", _MEASURE, *command))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def seconds_until(words: str, *command: object) -> float:
    """From starting the command in a terminal until it has shown the words."""
    program, *arguments = map(str, command)
    start = time.perf_counter()
    child = pexpect.spawn(program, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    child.delayafterread = None
    child.expect_exact(words)
    taken = time.perf_counter() - start
    child.close(force=True)
    return taken
