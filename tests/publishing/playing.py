"""Playing a published page, as far as these tests need to."""

import random
import re

from engine.session.saves.reader import parse_save

OPTIONS = "#question button.option:has(.number)"
_AUTOSAVE = """async () => {
  const { Storage } = await import("page/storage.js");
  return new Storage().read(history.state.game);
}"""


def settle(page):
    page.wait_for_selector("body:not([data-busy])")
    assert page.inner_text("#trouble") == ""


def begin(page, title="", seed=1):
    """Takes the first option until the game has begun."""
    page.evaluate("seed => { document.querySelector('[name=seed]').value = seed; }", seed)
    page.get_by_role("button", name=re.compile(f"^Begin ?{title}$")).click()
    settle(page)
    while not page.evaluate("history.state?.game"):
        page.locator(OPTIONS).first.click()
        settle(page)


def autosave(page):
    return parse_save(page.evaluate(_AUTOSAVE), "the autosave")


def play_on(page, most=300):
    """Answers at random, until the ending or so many answers. Gives the game's history."""
    chance = random.Random(0)
    for _ in range(most):
        if 'event = "game_ended"' in page.evaluate(_AUTOSAVE):
            break
        if count := page.locator(OPTIONS).count():
            page.locator(OPTIONS).nth(chance.randrange(count)).dispatch_event("click")
        else:
            page.fill("#line", "At sea")
            page.press("#line", "Enter")
        settle(page)
    return autosave(page)
