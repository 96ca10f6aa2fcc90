"""Makes page.png, the README's picture of a published page, from a real game in Chromium.

Run it after a change to the page or to The Night Ferry: python docs/page_picture.py
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from engine.cli.main import main as horrorcraft

PICTURE = Path(__file__).with_name("page.png")
SEED, MOST_ANSWERS = 2, 60
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def play_to_a_fight(page: Page) -> None:
    """It stops in a second round, where there are dice to see."""
    page.evaluate(f"document.querySelector('[name=seed]').value = {SEED}")
    page.click("[data-story]")
    for _ in range(MOST_ANSWERS):
        page.wait_for_selector("body:not([data-busy])")
        if "round 2" in page.inner_text("#story").lower():
            return
        page.locator("#question button.option").first.click()
    sys.exit("This game has no second round of a fight; try another seed.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "page.html")
        if horrorcraft(["publish", "night-ferry", "-o", str(file)]):
            sys.exit(1)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = browser.new_page(viewport={"width": 1160, "height": 820}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(file.as_uri())
        play_to_a_fight(page)
        page.mouse.move(0, 0)
        page.evaluate("document.getElementById('typing').scrollIntoView({ block: 'end' })")
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
