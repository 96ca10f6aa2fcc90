"""Opening a page in headless Chromium.

`in_browser` looks at a still page, and skips its test where there is no Chromium. The fixtures play
published pages. They put a test in the group `browser`, which runs only with `-m browser` and then
fails if anything is missing.
"""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from engine.cli.main import main
from engine.publishing.download import cache_folder
from tests.support import ROOT

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_FLAGS = [
    "--headless",
    *_QUIET,
    "--enable-logging=stderr",
    # Chromium will not start as root with its sandbox on.
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
# The page is opened as it is, in a frame, so that its own security policy stays in force.
_PROBE = """<!DOCTYPE html><meta charset="utf-8"><body style="margin:0"><script>
function probe(window, document) {{ {script} }}
function report(frame) {{
  let result;
  try {{ result = {{value: probe(frame.contentWindow, frame.contentDocument)}}; }}
  catch (error) {{ result = {{error: String(error)}}; }}
  document.querySelector("output").textContent = JSON.stringify(result);
}}
</script><output hidden></output>
<iframe src="{address}" onload="report(this)" style="display:block;border:0;width:100vw;height:100vh">
</iframe>"""


def in_browser(page, script="", size=(1280, 900), screenshot=None):
    """Open the file, run the script's statements in it, and give what they `return`.

    Anything that the page logs, such as an exception or a blocked request, fails the test.
    """
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        probe = Path(folder, "probe.html")
        probe.write_text(
            _PROBE.format(script=script, address=Path(page).resolve().as_uri()), "utf-8"
        )
        command = [
            CHROMIUM,
            *_FLAGS,
            "--allow-file-access-from-files",
            f"--user-data-dir={Path(folder, 'profile')}",
            f"--window-size={size[0]},{size[1]}",
            *([f"--screenshot={screenshot}"] if screenshot else []),
            "--dump-dom",
            probe.as_uri(),
        ]
        finished = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", timeout=120
        )
    logged = [line for line in finished.stderr.splitlines() if ":CONSOLE" in line]
    assert not logged, logged
    found = re.search(r"<output[^>]*>(.+?)</output>", finished.stdout, re.DOTALL)
    assert found, finished.stderr
    result = json.loads(html.unescape(found[1]))
    assert "error" not in result, result["error"]
    return result.get("value")


# A start can take this long on a busy machine.
PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def chromium():
    """Playwright's Browser."""
    from playwright.sync_api import expect, sync_playwright

    assert CHROMIUM, "these tests need Chromium"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


@pytest.fixture(scope="session")
def runtime():
    """Pyodide's folder. Tests name it, so that the command never goes to the network."""
    folders = [ROOT / "node_modules" / "pyodide", cache_folder()]
    found = [folder for folder in folders if folder.is_dir()]
    assert found, "these tests need Pyodide; run `npm install`"
    return found[0]


@pytest.fixture(scope="session")
def published(runtime, tmp_path_factory):
    """`published("night-ferry")` runs the command with those arguments, once, and gives the file."""
    made = {}

    def publish(*arguments, name="page.html"):
        words = tuple(map(str, arguments))
        if (words, name) not in made:
            path = tmp_path_factory.mktemp("published") / name
            assert main(["publish", *words, "-o", str(path), "--runtime", str(runtime)]) == 0
            made[words, name] = path
        return made[words, name]

    return publish


@pytest.fixture
def visit(chromium):
    """`visit(file or address, **options)` opens a Playwright Page in a browser with empty storage.

    The options are those of `new_context`. For another tab, use `page.context.new_page()`. An
    uncaught exception, or an error in the console such as a blocked request, fails the test.
    """
    contexts, errors = [], []

    def open_page(where, **options):
        context = chromium.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(str(event.error)))
        context.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page = context.new_page()
        page.goto(where.as_uri() if isinstance(where, Path) else where)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
