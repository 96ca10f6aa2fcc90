"""Timing whole processes. These need POSIX, for a child's peak memory and a pseudo-terminal."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect  # type: ignore[import-untyped, unused-ignore]

HORRORCRAFT = str(Path(sys.executable).with_name("horrorcraft"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*command: object) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{command} failed:\n{output}")
    return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)


def seconds_until(words: str, *command: object) -> float:
    """From starting the command in a terminal until it has shown the words."""
    program, *arguments = map(str, command)
    start = time.perf_counter()
    child = pexpect.spawn(program, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    child.delayafterread = None
    child.expect_exact(words)
    seconds = time.perf_counter() - start
    child.close(force=True)
    return seconds
