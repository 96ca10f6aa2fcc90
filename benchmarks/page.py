"""A published page's size, and how soon it starts and answers: python benchmarks/page.py [RUNS].

It needs Chromium, and Playwright from the `browser` extra. Each visit has a browser of its own, and
a first visit has an empty profile too. The clock runs inside the page, from its navigation.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Playwright, sync_playwright

from engine.cli.main import main as horrorcraft

EDITIONS = ("night-ferry", "false-spring", "--all")
ANSWERS = 60
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Presses a button, and gives the times at which it was pressed and its question was drawn.
_PRESS = """button => new Promise(done => {
  const pressed = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    document.body.offsetHeight;
    done([pressed, performance.now()]);
  }).observe(document.getElementById("question"), { childList: true });
  button.click();
})"""


def visit(playwright: Playwright, file: Path, profile: Path) -> tuple[float, list[float]]:
    """Seconds until the first question, if Begin is pressed at once, and each answer's ms."""
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=_QUIET
    )
    with browser:
        page = browser.new_page()
        # The browser's own start is no part of the page's.
        page.wait_for_timeout(2000)
        page.goto(file.as_uri())
        page.evaluate("document.querySelector('[name=seed]').value = 1")
        start = page.locator("[data-story]").first.evaluate(_PRESS)[1] / 1000
        options, answers = page.locator("#question button.option"), []
        for turn in range(ANSWERS):
            page.wait_for_selector("body:not([data-busy])")
            if not options.count() or not options.first.is_visible():
                break
            pressed, drawn = options.nth(turn % min(options.count(), 2)).evaluate(_PRESS)
            answers.append(drawn - pressed)
        # The page keeps its bytecode when the player pauses.
        page.wait_for_timeout(3000)
    return start, answers


def main(runs: int) -> None:
    rows = ["| Edition | .html | .zip | First visit | Second visit | An answer | 95th percentile |"]
    rows.append("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for edition in EDITIONS:
            files = [Path(folder, f"page.{kind}") for kind in ("html", "zip")]
            for file in files:
                if horrorcraft(["publish", edition, "-o", str(file)]):
                    sys.exit(1)
            first, second, answers = [], [], []
            for run in range(runs):
                profile = Path(folder, f"{edition}-{run}")
                start, taken = visit(playwright, files[0], profile)
                first.append(start)
                answers += taken
                second.append(visit(playwright, files[0], profile)[0])
            cells = [f"`{edition}`", *(f"{file.stat().st_size / 1e6:.1f} MB" for file in files)]
            cells += [f"{median(times):.1f} s" for times in (first, second)]
            cells += [f"{ms:.0f} ms" for ms in (median(answers), quantiles(answers, n=20)[-1])]
            rows.append(f"| {' | '.join(cells)} |")
    print("\n".join(rows))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
