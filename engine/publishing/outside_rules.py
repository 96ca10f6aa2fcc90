"""Tries another package's rules as a page would have them: alone, and with no compiled code."""

import subprocess
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import EntryPoint
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.core.faults import Fault, FileFault
from engine.core.text import one_line

_TRIAL = """
import importlib, sys
folder, rules, *packages = sys.argv[1:]
sys.path.insert(0, folder)
try:
    for name in packages:
        importlib.import_module(name)
    from importlib.metadata import entry_points
    module = entry_points(name=rules)[rules].load()
    for path in filter(None, (module.built_in, module.library)):
        path.read_bytes()
except Exception as error:
    sys.exit(str(error).replace(folder, "the page") or repr(error))
"""


def vet_outside_rules(
    point: EntryPoint, files: Mapping[str, bytes], packages: Iterable[str]
) -> None:
    """`packages` are those that the rules import anywhere, even in a function that runs later."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        # With -I and -S, only the standard library and that folder can be imported.
        python = [sys.executable, "-I", "-S", "-B", "-X", "utf8"]
        command = [*python, "-c", _TRIAL, folder, point.name, *sorted(packages)]
        trial = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if trial.returncode:
        cause = one_line(trial.stderr)[:200]
        message = (
            f"the rules '{point.name}' cannot go in a page ({cause}); they and the packages "
            "that they import must be plain Python, with their files inside the package"
        )
        raise FileFault(Fault(message, point.module, code="rules"))
