"""The page stays light however long play goes on. This counts work, and never times it."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def rolled(maud):
    for number in range(50):
        maud.say(f"/check +smuggler: Attempt {number}")
    return maud


def most_restyled_by(action, screen, browser):
    """The number of elements, in any one go."""
    browser.start_tracing(page=screen.page, categories=["devtools.timeline"])
    action()
    screen.page.evaluate("document.body.offsetHeight")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    return max(e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree")


@pytest.mark.parametrize("phone", [False, True])
def test_a_roll_restyles_its_own_entry_and_not_the_whole_log(play, rolled, browser, phone):
    screen = play(rolled, phone=phone)
    screen.page.wait_for_load_state("networkidle")  # The older entries have been fetched.
    screen.say("/check Once")
    assert 0 < most_restyled_by(lambda: screen.say("/check Twice"), screen, browser) < 100


def test_an_edit_further_up_does_not_restyle_the_whole_log(play, rolled, browser):
    screen = play(rolled)
    screen.page.wait_for_load_state("networkidle")

    def edit():
        screen.entries.nth(-3).get_by_role("button", name="Edit entry").click()
        screen.log.get_by_role("textbox").fill("Reworded")
        screen.click("Save")

    assert 0 < most_restyled_by(edit, screen, browser) < 150


def test_old_entries_leave_the_page_and_come_back_on_scrolling(play, rolled):
    screen = play(rolled)
    expect(screen.entries).to_have_count(44)
    for number in range(78):
        screen.composer.fill(f"/ask Question {number}?")
        screen.composer.press("Enter")
    expect(screen.newest).to_contain_text("Question 77?", timeout=30_000)
    assert screen.entries.count() < 70

    pages = screen.page.get_by_role("group", name="Journal pages")
    for further_back in ("Question 10?", "Attempt 49"):
        pages.evaluate("pages => pages.scrollTo(0, 0)")
        expect(screen.log.get_by_text(further_back)).to_have_count(1)
    expect(screen.log.get_by_text("Question 0?")).to_have_count(1)


def test_undo_and_redo_leave_the_page_as_a_reload_would(play, ilse):
    ilse.say(
        "/scene The door",
        "/check thievery 13 Pick the lock [5 1 5]",
        "/clock 4 The guard",
        "/session Inside",
        "/foe Ghoul 2",
        "/attack [6 6]",
        "/tick guard",
        "Quiet now.",
    )
    ilse.act("insert", entry=1, after=True, text="Written afterwards.")
    screen = play(ilse)
    other = screen.second_tab()
    parts = "#log, #sheet, #scene, #threads"
    for line in ["/undo"] * 9 + ["/redo"] * 9:
        screen.say(line)
        other.page.reload()
        drawn, loaded = (tab.page.locator(parts).all_inner_texts() for tab in (screen, other))
        assert drawn == loaded
    expect(screen.entries).to_have_count(9)


def test_undo_goes_on_past_the_entries_that_were_loaded(play, rolled):
    rolled.say(*["/hit", "/rest"] * 5)
    screen = play(rolled)
    screen.say(*["/undo"] * 55)
    expect(screen.entries).to_have_count(5)
    expect(screen.newest).to_contain_text("Attempt 4")
