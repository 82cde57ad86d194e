import json

import pytest
from playwright.sync_api import expect

from tests.browser.access import LOOKS, assert_accessible, assert_accessible_unfolded
from tests.browser.screen import Screen
from tests.journal.adventure.test_sites import enter_known_site
from tests.own_games import at_sea, own, under
from tests.rolls.games.making import deeps, pack_from, saltsworn


def roll(screen, faces, label=""):
    """Whatever the Move tab has ready, with these dice."""
    page = screen.page
    expect(page.locator("#move-odds")).to_contain_text("%")
    if page.locator("#faces").is_hidden():
        screen.button("My own dice").click()
    page.get_by_label("The faces you rolled").fill(faces)
    screen.composer.fill(label)
    screen.click(page.locator("#send"))


def under_newest(screen, name):
    return screen.newest.get_by_role("button", name=name)


def next_step(screen, name):
    return screen.page.get_by_role("group", name="Next steps").get_by_role("button", name=name)


def test_a_vow_is_sworn_fought_for_and_fulfilled(visit, tmp_path):
    (file := tmp_path / "salt.json").write_text(json.dumps(saltsworn()))
    page = visit("/campaigns/new/")
    page.get_by_role("link", name="Another game").click()
    page.get_by_label("Datasworn file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    assert_accessible(page)
    page.get_by_role("button", name="Play Saltsworn").click()
    page.get_by_text("Companion", exact=True).click()
    page.get_by_role("checkbox", name="Gull").check()
    assert_accessible(page)
    page.get_by_role("button", name="Start playing").click()
    screen = Screen(page)
    page.wait_for_selector("#play[data-ready]")

    screen.button("Swear an Iron Vow").click()
    page.get_by_role("combobox", name="Rank").select_option("Troublesome")
    roll(screen, "6 1 2", "Raise the bell")
    screen.click(under_newest(screen, "+1 momentum"))
    for _ in range(4):
        screen.click("One more: Momentum")
    expect(screen.sheet).to_contain_text("Momentum 7")

    page.get_by_text("Add or roll").click()
    screen.button("Foes").click()
    page.get_by_text("Folk").click()
    screen.click("Bring in Wrecker")
    next_step(screen, "Strike").click()
    page.get_by_role("radio", name="Edge 3").check()
    page.get_by_label("Adds").fill("-1")
    expect(page.locator("#move-odds")).to_contain_text("Strong hit 23% · Weak hit 44% · Miss 33%")
    assert_accessible(page)
    roll(screen, "1 5 6", "Put out his lantern")
    expect(screen.newest).to_contain_text("Miss")
    screen.click(under_newest(screen, "Burn momentum: strong hit"))
    expect(screen.sheet).to_contain_text("Momentum 2")
    screen.click(under_newest(screen, "Mark progress twice: Wrecker"))
    next_step(screen, "End the Fight").click()
    roll(screen, "1 3")
    expect(screen.scene).to_contain_text("Nobody else is here")

    for _ in range(3):
        screen.click("Mark progress on Raise the bell")
    next_step(screen, "Fulfill Your Vow").click()
    expect(page.locator("#move-odds")).to_contain_text("Strong hit 64%")
    roll(screen, "8 2")
    expect(screen.newest).to_contain_text("Ended: Raise the bell")
    expect(screen.button("Mark progress on Raise the bell")).to_have_count(0)


def test_a_game_is_made_in_the_editor_and_played_on_a_phone(visit, client, player):
    game = under(client, player, "blank")
    page = visit(game.url("edit_field"), phone=True)
    page.get_by_label("Name").fill("Cool, Hard")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    assert_accessible(page)
    page.get_by_role("link", name="Add a move").click()
    page.get_by_label("Name").fill("Act")
    page.get_by_label("The roll").fill("1d20+stat>=target")
    for stat in ("Cool", "Hard"):
        page.get_by_role("checkbox", name=stat).check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Act", exact=True).click()
    assert_accessible(page)
    page.goto(game.url("play"))
    screen = Screen(page)
    screen.button("Sheet").click()
    screen.button("Hard 0").click()
    page.get_by_label("Target").fill("16")
    expect(page.get_by_role("radio", name="Hard 0 25%")).to_be_checked()
    roll(screen, "16")
    expect(screen.newest).to_contain_text("Success")


def test_a_sites_check_waits_while_a_stat_is_picked_and_another_oracle_is_asked(
    play, client, player
):
    wren = enter_known_site(at_sea(client, player))
    client.post(wren.url("campaign_settings"), {"title": "T", "oracle": "Oracles: Odds and chaos"})
    screen = play(wren)
    page = screen.page
    page.get_by_role("group", name="Next steps").get_by_role("button", name="Search").click()
    screen.button("Wits 1").click()
    expect(page.get_by_role("radio", name="Wits 1")).to_be_checked()
    roll(screen, "1 9 8")
    expect(screen.newest).to_contain_text("Wits 1")
    assert wren.entries[-1].kind == "trial"

    screen.tab("Ask").click()
    page.get_by_role("radio", name="Likely 70%").check()
    screen.click("One more: Chaos")
    expect(page.get_by_role("radio", name="Likely 75%")).to_be_checked()
    assert_accessible(page)
    page.get_by_label("The faces you rolled").fill("75")
    screen.say("Is it locked?")
    expect(screen.newest).to_contain_text("75 against 75")


def test_the_editor_keeps_save_in_sight_and_asks_before_changes_are_left(visit, client, player):
    game = under(client, player, "2d6")
    page, asked = visit(game.url("own_game"), phone=True), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    save = page.get_by_role("button", name="Save the fields")
    name = page.get_by_role("group", name="Force").get_by_label("Name")
    name.tap()
    name.fill("Hard")
    expect(save).to_be_in_viewport(ratio=1)
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Add fields").tap()
    save.tap()
    expect(page.get_by_role("group", name="Hard")).to_be_visible()

    page.get_by_role("link", name="Take a risk").tap()
    formula = page.get_by_label("Worked out as").first
    expect(formula).to_have_value("sum(thrown) + stat + adds")
    assert formula.evaluate("box => box.scrollWidth <= box.clientWidth")
    formula.fill("sum(")
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("alert").first).to_be_visible()
    page.wait_for_load_state()
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Play", exact=True).tap()
    page.get_by_role("link", name="Cancel").tap()
    expect(save).to_be_visible()
    assert asked == ["beforeunload"] * 2


@pytest.mark.parametrize("look", ["desktop-light", "phone-dark"])
def test_a_games_pages_and_dialogs_are_accessible(play, client, player, look):
    wren = at_sea(client, player)
    own(player, pack_from(deeps()))
    wren.say("/add assets: Gull", "/foe wrecker", "/move strike iron [4 3 9]")
    screen = play(wren, reduced_motion="reduce", **LOOKS[look])
    page = screen.page
    for side, opener in (
        ("sheet", "Gull"),
        ("sheet", "Add to Assets"),
        ("sheet", "Truths"),
        ("sheet", "Edit"),
        ("scene", "Foes"),
    ):
        if "phone" in look and page.locator(f"#{side}-side").is_hidden():
            page.locator(f"#open-{side}").click()
        if opener == "Foes":
            screen.scene.get_by_text("Add or roll").click()
        screen.button(opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible_unfolded(page, "#dialog")
        page.keyboard.press("Escape")

    page.goto("/campaigns/new/games/")
    assert_accessible(page)
    page.get_by_role("button", name="Play Saltsworn").click()
    page.get_by_label("Copy a sheet from paper").check()
    assert_accessible_unfolded(page)
    for name, query in (
        ("own_game", ""),
        ("edit_field", "?key=health"),
        ("edit_move", ""),
        ("edit_move", "?move=Strike"),
        ("newer_game", ""),
        ("rules", ""),
    ):
        assert page.goto(wren.url(name) + query).ok
        assert_accessible_unfolded(page)


def test_a_move_keeps_its_stat_its_adds_and_its_text_while_the_sheet_changes(play, client, player):
    screen = play(at_sea(client, player))
    page = screen.page
    screen.tab("Move").click()
    page.get_by_role("combobox", name="Move").select_option("Face Danger")
    page.get_by_role("radio", name="Wits").check()
    page.get_by_label("Adds").fill("2")
    page.locator("#move-text summary").click()
    screen.click("One more: Momentum")
    expect(page.get_by_role("radio", name="Wits")).to_be_checked()
    expect(page.get_by_label("Adds")).to_have_value("2")
    expect(page.locator("#move-text")).to_have_attribute("open", "")
