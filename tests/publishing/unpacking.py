"""Reading a published page as the browser does."""

import gzip
import json
import re
from base64 import b64decode
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from engine.ui.web.edition import read_edition


def parts(page):
    found = re.findall(r'data-part="(\w+)">([^<]*)<', Path(page).read_text("utf-8"))
    return {name: gzip.decompress(b64decode(text)) for name, text in found}


def files(page, part):
    index, _, rest = parts(page)[part].partition(b"\n")
    found, at = {}, 0
    for name, size in json.loads(index):
        found[name], at = rest[at : at + size], at + size
    return found


def extracted(page, part, folder):
    for name, data in files(page, part).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def edition(page):
    return read_edition(extracted(page, "edition", Path(f"{page}.edition").resolve()))


@contextmanager
def serving(handler):
    """Gives the address of a server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
