"""A tab that Playwright does not watch, for timing how long a page takes to load.

Playwright has the browser report on every file that one of its own pages asks for. On two cores
that adds some 30 ms to the play screen, which a player's browser does not pay.
"""

import json
import time
from itertools import count
from typing import Any

from play import HERE, VIEWPORT
from playwright.sync_api import Browser

_LEFT_ALONE = 0.5  # Seconds. Asking a page anything while it loads would slow it too.
_PATIENCE = 60


class UnwatchedTab:
    """It is driven by Chromium's own protocol, in a context of which Playwright knows nothing."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser.new_browser_cdp_session()
        self._context = self._browser.send("Target.createBrowserContext")
        tab = self._browser.send("Target.createTarget", {"url": "about:blank"} | self._context)
        self._session = self._browser.send("Target.attachToTarget", tab)
        self._numbers = count(1)
        self._answers: dict[int, Any] = {}
        self._browser.on("Target.receivedMessageFromTarget", self._receive)

        screen = {**VIEWPORT, "deviceScaleFactor": 1, "mobile": False}
        stopwatch = (HERE / "stopwatch.js").read_text()
        self._answer_to(self._ask("Page.enable"))
        self._answer_to(self._ask("Emulation.setDeviceMetricsOverride", **screen))
        self._answer_to(self._ask("Emulation.setFocusEmulationEnabled", enabled=True))
        self._answer_to(self._ask("Page.addScriptToEvaluateOnNewDocument", source=stopwatch))
        time.sleep(1)  # Starting the browser's own processes is no part of loading a page.

    def set_cookies(self, url: str, cookies: dict[str, str]) -> None:
        listed = [{"name": name, "value": value, "url": url} for name, value in cookies.items()]
        self._browser.send("Storage.setCookies", {"cookies": listed} | self._context)

    def load(self, url: str) -> float:
        """The milliseconds until the first frame after the page's scripts have run."""
        going = self._ask("Page.navigate", url=url)
        time.sleep(_LEFT_ALONE)
        if error := self._answer_to(going).get("errorText"):
            raise RuntimeError(f"{url}: {error}")
        if self._evaluate("performance.getEntriesByType('navigation')[0].redirectCount"):
            raise RuntimeError(f"{url} led to another page.")
        return float(self._evaluate("painted"))

    def close(self) -> None:
        self._browser.send("Target.disposeBrowserContext", self._context)

    def _evaluate(self, expression: str) -> Any:
        asked = self._ask("Runtime.evaluate", expression=expression, awaitPromise=True)
        return self._answer_to(asked)["result"]["value"]

    def _ask(self, method: str, **params: object) -> int:
        number = next(self._numbers)
        message = json.dumps({"id": number, "method": method, "params": params})
        self._browser.send("Target.sendMessageToTarget", {"message": message} | self._session)
        return number

    def _receive(self, event: dict[str, Any]) -> None:
        message = json.loads(event["message"])
        if "id" in message:
            self._answers[message["id"]] = message

    def _answer_to(self, number: int) -> Any:
        deadline = time.monotonic() + _PATIENCE
        while number not in self._answers:
            if time.monotonic() > deadline:
                raise TimeoutError("The tab did not answer.")
            time.sleep(0.005)
            self._browser.send("Browser.getVersion")  # Playwright hears events only during a call.
        return self._answers.pop(number)["result"]
