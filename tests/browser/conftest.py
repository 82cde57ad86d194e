import os
import shutil

import pytest

from tests.browser.screen import DESKTOP, PHONE, Screen

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("SOLORPG_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium: put it on PATH, or name it in SOLORPG_CHROMIUM.")
    return path


@pytest.fixture(scope="session")
def browser_type_launch_args(chromium, browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": chromium}


@pytest.fixture
def visit(chromium, new_context, live_server, player):
    """Open an address in a fresh browser. The test fails on a script error or a CSP violation."""
    errors = []

    def watch(page):
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))

    def open_page(path, *, phone=False, **options):
        context = new_context(base_url=live_server.url, **(PHONE if phone else DESKTOP) | options)
        context.on("page", watch)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    assert not errors


@pytest.fixture
def play(visit):
    """Open a game's play screen."""
    return lambda game, **options: Screen(visit(game.url("play"), **options))
