"""An adventure on the play screen, by its first next step alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.exploring import seeded


@pytest.mark.parametrize("phone", [False, True])
def test_the_first_step_reaches_the_end_of_an_adventure(play, ilse, maud, phone):
    game = maud if phone else ilse
    with seeded(4):
        game.say('/adventure "A Decent Burial"')
        screen = play(game, phone=phone)
        page = screen.page
        assert_accessible(page)
        first = page.get_by_role("group", name="Next steps").get_by_role("button").first
        for _ in range(120):
            if game.campaign.adventures.get().status != "open":
                break
            if first.get_attribute("data-line"):
                screen.click(first)
            else:  # It makes a check ready, or begins a line.
                words = "A scar" if first.get_attribute("data-begins") else ""
                first.click()
                page.keyboard.type(words)
                screen.click(page.locator("#composer [type=submit]:visible").last)
    if phone:
        page.get_by_role("button", name="Scene", exact=True).click()
    expect(page.get_by_role("region", name="Adventure")).to_contain_text("Ended")
    assert_accessible(page)


def test_the_button_for_more_steps_keeps_its_size_beside_a_long_step(play, ilse):
    ilse.say("/town")
    page = play(ilse, phone=True).page
    more = page.get_by_role("button", name="more…")
    width = more.bounding_box()["width"]
    page.locator("#steps button:not(.more)").evaluate_all(
        "steps => steps.forEach(step => step.style.width = '90%')"
    )
    assert more.bounding_box()["width"] == width


def test_on_a_phone_a_long_remark_goes_under_its_step(play, ilse):
    ilse.say('/adventure "A Bell for the Valley"')
    first = play(ilse, phone=True).page.locator("#steps .first")
    label, remark = (first.locator(part).bounding_box() for part in ("b", "small"))
    assert (remark["x"], remark["y"] > label["y"]) == (label["x"], True)


def test_the_first_setting_ticked_replaces_the_one_that_surprise_me_rolled(visit):
    page = visit("/campaigns/new/?surprise")
    settings = [page.get_by_role("checkbox", name=name) for name in ("Fantasy", "Space", "Mystery")]
    first, second, rolled = sorted(settings, key=lambda box: box.is_checked())
    first.check()
    expect(rolled).not_to_be_checked()
    second.check()
    page.reload()
    rolled.check()
    assert [box.is_checked() for box in settings] == [True, True, True]


@pytest.mark.parametrize(("phone", "shown"), [(True, 4), (False, 6)])
def test_a_button_unfolds_the_later_steps_and_moves_on_to_the_first(play, ilse, phone, shown):
    ilse.say("/town", "/table Stranger", "/table Loot")
    page = play(ilse, phone=phone).page
    steps = page.locator("#steps button:not(.more)")
    expect(steps.filter(visible=True)).to_have_count(shown)
    page.get_by_role("button", name=f"{steps.count() - shown} more…").click()
    expect(steps.nth(shown)).to_be_focused()
    expect(page.locator("#steps button:visible")).to_have_count(steps.count())
