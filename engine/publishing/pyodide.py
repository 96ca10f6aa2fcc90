"""The pinned release of Pyodide, which is the Python that a page runs on."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from engine.core.faults import Fault, FileFault
from engine.core.files import read_bytes


class Pin(NamedTuple):
    size: int
    sha256: str


VERSION = "314.0.8"
PYTHON = "3.14.2"
LOADER, GLUE, WASM = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
STANDARD_LIBRARY = "python_stdlib.zip"
PINS = {
    LOADER: Pin(17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    GLUE: Pin(1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"),
    WASM: Pin(9_597_892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"),
    STANDARD_LIBRARY: Pin(
        2_545_550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"
    ),
}
# The release's pyodide-lock.json without its packages, since a page installs none.
LOCK = {
    "info": {
        "abi_version": "2026_0",
        "arch": "wasm32",
        "platform": "emscripten_5_0_3",
        "python": PYTHON,
    },
    "packages": {},
}
BY_HAND = (
    f"unpack version {VERSION} of the npm package 'pyodide', or Pyodide's own release of it, "
    f"and give the folder that holds {LOADER} with --runtime"
)
# Each pinned file, by name.
Runtime = Mapping[str, bytes]


def is_pinned(name: str, data: bytes) -> bool:
    return sha256(data).hexdigest() == PINS[name].sha256


def read_runtime(folder: Path) -> Runtime:
    """Raises FileFault unless the folder has every pinned file, unchanged."""
    runtime = {}
    for name in PINS:
        try:
            runtime[name] = read_bytes(folder / name, 2 * max(p.size for p in PINS.values()))
            trouble = "" if is_pinned(name, runtime[name]) else "damaged, or of another version"
        except FileFault as error:
            trouble = error.faults[0].message
        if trouble:
            raise FileFault(Fault(f"{trouble}; {BY_HAND}", str(folder / name), code="runtime"))
    return runtime
