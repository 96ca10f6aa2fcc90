"""The pinned release of Pyodide, which is the Python that a page runs on."""

import json
from hashlib import sha256
from pathlib import Path

from attrs import frozen
from platformdirs import user_cache_path

from engine.core.faults import Fault, FileFault

VERSION = "314.0.8"
# The size and SHA-256 of each file, in the order of Runtime's fields.
PINNED = {
    "pyodide.mjs": (17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    "pyodide.asm.mjs": (
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    "pyodide.asm.wasm": (
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    "python_stdlib.zip": (
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
    "pyodide-lock.json": (
        119_077,
        "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    ),
}


@frozen
class Runtime:
    loader: bytes
    glue: bytes
    wasm: bytes
    standard_library: bytes
    lock: bytes

    @property
    def bare_lock(self) -> bytes:
        """Without the list of packages, since a page installs none."""
        return json.dumps({"info": json.loads(self.lock)["info"], "packages": {}}).encode()


def cache_folder() -> Path:
    return user_cache_path("horrorcraft", appauthor=False) / f"pyodide-{VERSION}"


def read_runtime(folder: Path) -> Runtime:
    files = {name: (folder / name).read_bytes() for name in PINNED}
    for name, data in files.items():
        if sha256(data).hexdigest() != PINNED[name][1]:
            raise FileFault(Fault(f"this is not Pyodide {VERSION}'s file", str(folder / name)))
    return Runtime(*files.values())
