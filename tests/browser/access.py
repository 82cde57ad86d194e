"""What every page owes its readers."""

from axe_playwright_python.sync_playwright import Axe

SMALL_PHONE = {"width": 320, "height": 640}
# The page itself, and any part of it that scrolls.
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("body, body *")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 1)
    .filter((part) => part.matches("html, body, .scroller")
        || /auto|scroll/.test(getComputedStyle(part).overflowX))
    .filter((part) => !part.matches("textarea"))
    .map((part) => `${part.tagName}#${part.id}.${part.className}`)"""


def assert_accessible(page):
    """Axe finds no violation, and nothing scrolls sideways."""
    violations = Axe().run(page).response["violations"]
    faults = [(fault["id"], node["html"][:200]) for fault in violations for node in fault["nodes"]]
    assert faults + page.evaluate(SIDEWAYS) == [], page.url
