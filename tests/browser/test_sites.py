"""Exploring a site on the play screen."""

from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.journal.adventure.test_sites import GAOL, enter_known_site


def test_ways_and_the_map_work_by_mouse_and_by_keyboard(play, ilse):
    screen = play(enter_known_site(ilse))
    steps = screen.page.get_by_role("group", name="Next steps")
    plan = screen.page.get_by_role("group", name="Plan of The Lockup")

    screen.click(steps.get_by_role("button", name="North"))
    expect(screen.newest).to_contain_text("Inside Hall.")
    expect(plan.get_by_role("img", name="You are in 2: Hall")).to_be_visible()
    screen.click(plan.get_by_role("button", name="1: Porch"))
    expect(screen.newest).to_contain_text("Back to room 1: Porch")

    plan.get_by_role("button", name="Go east").focus()
    screen.page.keyboard.press("Enter")
    expect(screen.newest).to_contain_text("Inside Cell.")
    expect(screen.composer).to_be_focused()

    screen.say("I listen.")
    screen.page.reload()
    expect(steps.get_by_role("button", name=GAOL.people[0].action)).to_be_in_viewport()
    assert_accessible(screen.page)


def test_on_a_phone_a_traits_check_is_set_up_from_a_step_and_the_map_is_a_tap_away(play, maud):
    enter_known_site(maud).say("/go north", "/go west")
    screen = play(maud, phone=True)
    steps = screen.page.get_by_role("group", name="Next steps")

    steps.get_by_role("button", name=GAOL.hazards[0].action).tap()
    expect(screen.page.locator("#ready")).to_contain_text("press Roll")
    expect(steps.get_by_role("button", name="Press again to roll")).to_be_in_viewport()
    screen.click(steps.get_by_role("button", name="Press again to roll"))
    expect(screen.page.locator("#ready")).to_be_empty()
    expect(screen.newest).to_contain_text(GAOL.hazards[0].action)
    expect(steps.get_by_role("button", name="Search")).to_be_visible()

    screen.button("Map").tap()
    screen.click("2: Hall")
    expect(screen.newest).to_contain_text("Room 2, again")
    expect(screen.newest).to_be_in_viewport()


def test_a_check_that_was_set_up_is_put_away_on_leaving_its_room_and_the_draft_returns(play, maud):
    enter_known_site(maud).say("/go north")
    screen = play(maud)
    screen.composer.fill("I hold my breath")
    screen.page.get_by_role("button", name="Pick the lock").click()
    expect(screen.tab("Check")).to_have_attribute("aria-selected", "true")
    screen.click("South: Porch")
    expect(screen.tab("Write")).to_have_attribute("aria-selected", "true")
    expect(screen.composer).to_have_value("I hold my breath")


def test_a_step_that_is_ready_gives_the_chance_with_what_has_been_added(play, maud):
    enter_known_site(maud).say("/go north", "/go west")
    screen = play(maud)
    step = screen.page.get_by_role("group", name="Next steps").locator("button").first
    plain = step.locator("b").inner_text()
    step.click()
    screen.sheet.locator("[data-side=for]").first.click()
    chance = screen.page.locator("#check-odds :checked ~ .chance").inner_text()
    assert chance not in plain
    expect(step).to_contain_text(f"· {chance}")
    screen.tab("Write").click()
    expect(step.locator("b")).to_have_text(plain)
