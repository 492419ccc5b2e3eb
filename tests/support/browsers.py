"""Real Chromium as a guest's phone or computer, on loopback alone. The benchmark uses this too."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WEB = "--web", "--web-port=0"
PHONE: dict[str, Any] = {
    "viewport": {"width": 375, "height": 667},
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 760}}
_PATIENCE = 60_000  # ms


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """`errors` has whatever a script raised, or the security policy refused."""

    def __init__(self, browser: Browser, url: str, **device: Any) -> None:
        self.page: Page = browser.new_context(**(device or PHONE)).new_page()
        self.errors: list[str] = []
        self.page.set_default_timeout(_PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: self._note(line.text))
        self._has_touch = (device or PHONE).get("has_touch")
        self.page.goto(url)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name)

    def text(self, part: str) -> str:
        return self.page.locator(f"#{part}").inner_text()

    def wait(self, part: str, words: str) -> None:
        self.page.locator(f"#{part}", has_text=words).wait_for(state="attached")

    def tap(self, target: Locator | str) -> None:
        """It returns once the host has answered."""
        target = self.button(target) if isinstance(target, str) else target
        target.first.tap() if self._has_touch else target.first.click()
        self.settle()

    def settle(self) -> None:
        self.page.locator("#table[aria-busy=false], #notice:visible").first.wait_for()

    def join(self) -> "Tab":
        """Go in, and past any introduction to this seat's first turn."""
        self.tap("Join")
        self.reach_turn()
        return self

    def reach_turn(self) -> bool:
        """Tap past pages and pauses. False if the game ends instead."""
        going_on = self.page.locator("#sheet[open] #close-sheet, #keys .primary")
        over = self.page.locator("#status:text('Game over'), #notice:visible")
        turn = self.page.locator("#table.turn:not(:has(~ #sheet[open]))")
        while True:
            going_on.or_(over).or_(turn).first.wait_for()
            if over.count() or turn.count():
                return not over.count()
            self.tap(going_on.last)

    def _note(self, line: str) -> None:
        if "Content Security Policy" in line:
            self.errors.append(line)
