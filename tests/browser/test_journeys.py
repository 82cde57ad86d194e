"""Travelling on the play screen, and pinning a page on a map of one's own."""

from playwright.sync_api import expect

from rolls.names import in_a_sentence
from tests.browser.access import assert_accessible
from tests.exploring import seeded
from tests.journal.adventure.test_journeys import days_of, region
from tests.journal.adventure.test_own_maps import add_map, chart


def test_a_place_is_chosen_on_the_map_by_key_and_reached_by_the_first_step(play, ilse):
    ilse.say("/town")
    goal = region(ilse).known().others()[0].name
    screen = play(ilse)
    steps = screen.page.get_by_role("group", name="Next steps")

    screen.page.get_by_role("button", name=f"Travel to {goal}").focus()
    screen.page.keyboard.press("Enter")
    expect(screen.notice).to_contain_text(f"Two ways to {in_a_sentence(goal)}")
    assert_accessible(screen.page)
    with days_of():
        for _ in range(3):
            screen.click(steps.get_by_role("button").first)
    expect(screen.newest).to_contain_text("Arrival")
    expect(screen.page.get_by_role("region", name="Map")).to_contain_text(
        f"At {in_a_sentence(goal)}"
    )

    screen.page.get_by_role("link", name="Enlarge").click()
    expect(screen.page.get_by_role("img", name=f"Map of {region(ilse).name}")).to_be_visible()
    assert_accessible(screen.page)


def test_pressing_ones_own_map_places_a_pin_that_is_a_link(visit, maud):
    add_map(maud)
    page = visit(maud.url("subject", chart(maud).number))
    page.locator("#chart").click()
    page.keyboard.type("Vell\n")
    expect(page.get_by_text("50% across, 50% down")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("group", name="Pins").locator("path").click()
    expect(page.get_by_role("heading", name="Vell", exact=True)).to_be_visible()


def test_a_phone_points_to_steps_below_the_fold_and_keeps_the_later_ones_behind_a_button(
    play, ilse
):
    screen = play(ilse, phone=True)
    screen.page.set_viewport_size({"width": 390, "height": 560})
    steps = screen.page.get_by_role("group", name="Next steps")
    with seeded(1):  # The town's names decide how many rows its steps fill.
        screen.say("/town")
    expect(steps.get_by_role("button").first).not_to_be_in_viewport()
    screen.button("Next steps ↓").tap()
    expect(steps.get_by_role("button").first).to_be_in_viewport()
    expect(screen.button("Next steps ↓")).to_be_hidden()
    expect(steps.get_by_role("button")).to_have_count(5)
    # It may lie where the cue was, and the second half of a double tap is ignored.
    screen.page.wait_for_timeout(600)
    steps.get_by_role("button", name="more").tap()
    expect(screen.button("Put the map away")).to_be_in_viewport()


def test_the_whole_map_opens_on_a_phone_with_the_party_in_sight(visit, maud):
    maud.say("/town")
    spots = [[number, kind, -3 * n, 0] for n, (number, kind, *_) in enumerate(region(maud).spots)]
    maud.campaign.regions.update(spots=spots, routes=[])
    page = visit(maud.url("subject", region(maud).number), phone=True)
    expect(page.locator(".ink-party")).to_be_in_viewport(ratio=1)
