"""Opening a page in headless Chromium. A test that does so is skipped where there is none."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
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
