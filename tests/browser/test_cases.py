"""The case board on the play screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import LOOKS, assert_accessible, assert_accessible_unfolded
from tests.journal.adventure.test_cases import learn_everything, open_known_case


def test_on_a_phone_a_case_is_solved_from_the_board(play, ilse):
    screen = play(open_known_case(ilse), phone=True)
    board = screen.page.get_by_role("region", name="Case")

    screen.button("Case").tap()
    screen.click(board.get_by_role("group", name="Otto").get_by_role("button", name="Question"))
    expect(screen.newest).to_contain_text("Otto wears a child's galoshes.")
    expect(screen.newest).to_be_in_viewport()
    screen.click(screen.page.get_by_role("button", name="Search the tent"))

    screen.button("Case").tap()
    expect(board).to_contain_text("The prints are huge.")
    for name in ("Otto", "Rita", "Percy"):
        screen.click(board.get_by_role("group", name=name).get_by_role("button", name="Strike off"))
    expect(board).to_contain_text("1 of 4 suspects left")
    assert_accessible(screen.page)

    board.get_by_role("group", name="Ada").get_by_role("button", name="Accuse").tap()
    expect(screen.composer).to_have_value("/accuse Ada ")
    screen.click("Send")
    expect(screen.newest).to_contain_text("You are right. It was Ada.")
    expect(screen.button("Case")).to_have_count(0)


def test_striking_off_by_keyboard_keeps_the_focus_on_the_board(play, maud):
    learn_everything(open_known_case(maud))
    screen = play(maud)
    strike = screen.page.get_by_role("group", name="Rita").get_by_role("button", name="Strike off")
    strike.focus()
    for is_pressed in ("true", "false"):
        screen.page.keyboard.press("Space")
        expect(strike).to_have_attribute("aria-pressed", is_pressed)
        expect(strike).to_be_focused()
    assert_accessible(screen.page)


def test_on_a_phone_the_board_opens_on_its_suspects_with_the_clues_at_hand(play, ilse):
    learn_everything(open_known_case(ilse))
    screen = play(ilse, phone=True)
    board = screen.page.get_by_role("region", name="Case")
    strike = board.get_by_role("button", name="Strike off")
    screen.button("Scene").tap()
    screen.button("New session").scroll_into_view_if_needed()
    screen.page.wait_for_timeout(600)  # The second half of a double tap is ignored.
    screen.button("Scene").tap()

    screen.button("Case").tap()
    for place in (0, 1):
        expect(strike.nth(place)).to_be_in_viewport(ratio=1)
    board.get_by_text("Clues:").tap()
    clue = board.locator("#case-clues").get_by_text("The prints are huge.")
    expect(clue).to_be_in_viewport()
    screen.click(strike.first)
    expect(clue).to_be_visible()


def test_whoever_is_struck_off_is_the_last_to_be_offered(play, maud):
    open_known_case(maud).say("/strike percy")
    screen = play(maud)
    screen.composer.fill("/tail ")
    offered = screen.page.get_by_role("listbox", name="Completions").get_by_role("option")
    expect(offered).to_contain_text(["Ada", "Otto", "Rita", "Percy"])


@pytest.mark.parametrize("look", ["desktop-light", "phone-dark"])
def test_the_board_and_the_cases_page_are_accessible_open_and_solved(play, maud, look):
    learn_everything(open_known_case(maud))
    maud.say("/strike otto")
    page = play(maud, **LOOKS[look]).page
    if "phone" in look:
        page.get_by_role("button", name="Case", exact=True).tap()
    assert_accessible_unfolded(page, "#map")
    page.get_by_role("link", name="Enlarge").click()
    expect(page.get_by_role("heading", name="Open", exact=True)).to_be_visible()
    assert_accessible_unfolded(page)
    maud.say("/accuse ada")
    page.reload()
    expect(page.get_by_role("heading", name="it was Ada")).to_be_visible()
    assert_accessible_unfolded(page)


def test_a_check_that_the_board_makes_ready_says_to_press_roll(play, maud):
    open_known_case(maud)
    screen = play(maud, phone=True)
    screen.button("Case").tap()
    screen.page.get_by_role("group", name="Percy").get_by_role("button", name="Tail").tap()
    expect(screen.page.locator("#ready")).to_contain_text("press Roll")
