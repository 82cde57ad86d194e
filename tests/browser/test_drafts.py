"""Nothing that a player types is lost, doubled or disturbed."""

import pytest
from playwright.sync_api import expect

from journal.campaigns.seeded import seeded
from tests.browser.actions import hold_actions, release, texts
from tests.game import Game


def test_a_draft_is_back_after_a_reload_in_the_middle_of_a_word(play, maud):
    screen = play(maud)
    screen.tab("Ask").click()
    screen.page.keyboard.type("Is the wheel turni")
    screen.page.reload()
    expect(screen.composer).to_have_value("Is the wheel turni")
    expect(screen.tab("Ask")).to_have_attribute("aria-selected", "true")


def test_two_tabs_keep_a_draft_each_and_a_closed_tabs_draft_is_found_again(play, maud):
    first = play(maud)
    second = first.second_tab()
    first.composer.fill("From the first")
    second.composer.fill("From the second")
    first.page.reload()
    expect(first.composer).to_have_value("From the first")
    first.say("Sent.")
    second.page.close()
    first.page.reload()
    expect(first.composer).to_have_value("From the second")


def test_typing_while_a_slow_answer_arrives_keeps_every_character_and_the_caret(play, maud):
    screen = play(maud)
    page, held = screen.page, hold_actions(screen.page)
    page.keyboard.type("/hit\nIt hurts.")
    page.keyboard.press("ArrowLeft")
    release(page, held)
    expect(screen.sheet).to_contain_text("Endurance 2/3")
    page.keyboard.type(" a lot")
    expect(screen.composer).to_have_value("It hurts a lot.")


def sent_and_not_yet_cleared(screen, words):
    """As on a quick connection, in the moment before the answer."""
    held = hold_actions(screen.page)
    screen.page.evaluate("document.getElementById('outbox').classList.remove('slow')")
    screen.page.evaluate("() => { window.setTimeout = () => 0; }")
    screen.page.keyboard.type(f"{words}\n")
    expect(screen.composer).to_have_value(words)
    return held


def test_what_is_typed_straight_after_enter_starts_a_new_line(play, maud):
    screen = play(maud)
    held = sent_and_not_yet_cleared(screen, "One")
    screen.page.keyboard.insert_text("Two")
    release(screen.page, held)
    expect(screen.entries).to_have_count(1)
    expect(screen.composer).to_have_value("Two")


def test_a_reload_straight_after_enter_does_not_bring_the_line_back_as_a_draft(play, maud):
    screen = play(maud)
    held = sent_and_not_yet_cleared(screen, "One")
    screen.page.reload()
    del held[0]  # The first page's, which never arrived.
    release(screen.page, held)
    expect(screen.entries).to_have_count(1)
    expect(screen.composer).to_have_value("")
    assert texts(maud) == ["One"]


def test_lines_sent_in_quick_succession_all_land_in_order(play, maud):
    screen = play(maud)
    held = hold_actions(screen.page)
    screen.page.keyboard.type("One\nTwo\nTwo\n")
    for _ in range(3):
        release(screen.page, held)
    expect(screen.entries).to_have_count(3)
    assert texts(maud) == ["One", "Two", "Two"]


def test_a_half_typed_trait_and_line_both_outlast_a_hit_and_a_reload(play, maud):
    screen = play(maud)
    screen.sheet.get_by_text("Add or roll").click()
    trait = screen.page.get_by_label("New trait")
    trait.fill("Afraid of dee")
    screen.composer.fill("The water is")
    screen.click("Hit")
    for _ in range(2):
        expect(screen.sheet).to_contain_text("Endurance 2/3")
        expect(trait).to_be_visible()
        expect(trait).to_have_value("Afraid of dee")
        expect(screen.composer).to_have_value("The water is")
        screen.page.reload()
    screen.click("Gain trait")
    expect(trait).to_be_hidden()
    assert maud.hero.sheet.trait_texts[-1] == "Afraid of dee"


def test_with_the_server_down_the_draft_is_kept_and_a_retry_makes_one_entry(play, maud):
    screen = play(maud)
    screen.page.route("**/act/", lambda route: route.abort())
    screen.page.keyboard.type("A paragraph.\n")
    expect(screen.alert).to_contain_text("cannot be reached")
    expect(screen.composer).to_have_value("A paragraph.")
    screen.page.unroute("**/act/")
    screen.page.keyboard.press("Enter")
    expect(screen.entries).to_have_count(1)
    expect(screen.alert).to_have_count(0)


def reloaded_after_a_lost_answer(screen):
    """A hit arrived unanswered. The new page has asked what became of it, and is kept waiting."""
    screen.cut(arrives=True)
    screen.page.keyboard.type("/hit\n")
    expect(screen.alert).to_contain_text("cannot be reached")
    asked = []
    screen.page.route("**/settle/", lambda route: asked.append(route))
    screen.page.reload()
    expect(screen.composer).to_have_value("/hit")
    return asked


def test_an_action_whose_answer_was_lost_leaves_the_composer_after_a_reload(play, maud):
    screen = play(maud)
    release(screen.page, reloaded_after_a_lost_answer(screen))
    expect(screen.composer).to_be_empty()
    screen.say("And more.")
    assert (maud.hero.sheet.endurance, texts(maud)) == (2, ["", "And more."])


def test_an_action_whose_answer_was_lost_is_not_done_twice_by_a_player_who_types_on(play, maud):
    screen = play(maud)
    asked = reloaded_after_a_lost_answer(screen)
    screen.type_on("\nAnd more.")
    screen.page.keyboard.press("Enter")
    release(screen.page, asked)
    expect(screen.notice).to_contain_text("not done twice")
    expect(screen.composer).to_have_value("\nAnd more.")
    screen.say("And more.")
    assert (maud.hero.sheet.endurance, texts(maud)) == (2, ["", "And more."])


def test_a_line_under_way_at_a_reload_still_lands_once(play, maud):
    screen = play(maud)
    screen.page.route("**/act/", lambda route: None, times=1)
    with screen.page.expect_request("**/act/"):
        screen.page.keyboard.type("Last words.\n")
    screen.page.reload()
    expect(screen.entries).to_have_count(1)
    expect(screen.composer).to_be_empty()


def test_a_server_error_is_shown_and_the_draft_kept(play, maud):
    screen = play(maud)
    screen.page.route("**/act/", lambda route: route.fulfill(status=500, body="<h1>Oh</h1>"))
    screen.page.keyboard.type("Words.\n")
    expect(screen.alert).to_contain_text("error 500")
    expect(screen.composer).to_have_value("Words.")


def test_a_refused_check_comes_back_with_its_tab_and_its_choices(play, maud):
    screen = play(maud)
    reason = screen.sheet.get_by_role("button", name="Smuggler helps")
    reason.click()
    screen.say("Row [1 2]")
    expect(screen.alert).to_contain_text("takes 3 dice")
    expect(screen.composer).to_have_value("Row [1 2]")
    expect(reason).to_have_attribute("aria-pressed", "true")
    screen.say("Row [1 2 3]")
    expect(screen.newest).to_contain_text("advantage: Smuggler")


def test_a_double_click_acts_once(play, maud):
    screen = play(maud)
    screen.button("Hit").dblclick()
    screen.tab("Check").click()
    screen.button("Roll").dblclick()
    screen.say("Done.")
    expect(screen.newest).to_contain_text("Done.")
    assert [entry.kind for entry in maud.entries] == ["event", "traits_check", "prose"]


def test_enter_does_not_send_during_composition_or_with_shift(play, maud):
    screen = play(maud)
    screen.composer.fill("りゅう")
    screen.composer.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    screen.composer.press("Shift+Enter")
    expect(screen.composer).to_have_value("りゅう\n")


@pytest.mark.parametrize("draft", ["Half a thought", "//Half a thought", "/ask Half a"])
def test_a_button_that_begins_a_command_gives_the_draft_back_afterwards(play, maud, draft):
    screen = play(maud)
    screen.composer.fill(draft)
    screen.button("Menu").click()
    screen.page.get_by_role("navigation", name="More").get_by_text("New scene").click()
    screen.page.keyboard.type("The mill\n")
    expect(screen.newest).to_contain_text("The mill")
    expect(screen.composer).to_have_value(draft)


def test_scrolling_back_fast_while_a_roll_lands_shows_each_entry_once_and_stays_put(
    play, client, player
):
    screen = play(Game(client, seeded(player, "traits", 284)))
    page, held = screen.page, hold_actions(screen.page)
    expect(screen.entries).to_have_count(44)
    page.keyboard.type("/roll d6\n")
    scroller = page.get_by_role("group", name="Journal pages")
    for count in range(74, 285, 30):
        top = screen.entries.first.element_handle()
        before = scroller.evaluate(
            "(s, top) => { s.scrollTop = 0; return top.getBoundingClientRect().top }", top
        )
        if count == 164:
            release(page, held)
        expect(screen.entries).to_have_count(count + 1 if count >= 164 else count)
        assert abs(top.bounding_box()["y"] - before) < 2
    numbers = screen.entries.evaluate_all("all => all.map(entry => +entry.dataset.number)")
    assert numbers == list(range(1, 286))


def test_acting_from_an_old_moment_returns_to_the_present(visit, play, client, player):
    game = Game(client, seeded(player, "traits", 200))
    screen = play(game)
    screen.page.goto(game.url("play") + "?at=30")
    expect(screen.page.locator("#entry-30")).to_be_in_viewport()
    screen.say("Now.")
    expect(screen.newest).to_be_in_viewport()
    numbers = screen.entries.evaluate_all("all => all.map(entry => +entry.dataset.number)")
    assert numbers == list(range(172, 202))


def test_a_refused_line_waits_its_turn_behind_a_newer_draft(play, maud):
    screen = play(maud)
    held = hold_actions(screen.page)
    screen.page.keyboard.type("/chek Jump\nShe lands badly.")
    release(screen.page, held)
    expect(screen.alert).to_contain_text("Did you mean /check")
    screen.page.keyboard.press("Enter")
    release(screen.page, held)
    expect(screen.composer).to_have_value("/chek Jump")
    assert texts(maud) == ["She lands badly."]


@pytest.mark.parametrize("arrives", [True, False])
def test_going_on_with_an_unanswered_paragraph_logs_each_word_once(play, maud, arrives):
    screen = play(maud)
    screen.page.route("**/act/", lambda r: (arrives and r.fetch(), r.abort()), times=1)
    screen.page.keyboard.type("One.\n")
    expect(screen.composer).to_have_value("One.")
    screen.page.keyboard.type(" Two.\n")
    expect(screen.entries).to_have_text(["One. Two."])


def test_a_duplicated_tab_neither_takes_nor_spoils_the_draft_of_its_original(play, maud):
    screen = play(maud)
    screen.composer.fill("Precious")
    with screen.page.expect_popup() as popup:
        screen.page.evaluate("void open(location.href)")
    popup.value.wait_for_selector("#play[data-ready]")
    popup.value.wait_for_timeout(1500)  # Longer than it waits for open tabs to answer.
    expect(popup.value.locator("#text")).to_be_empty()
    screen.page.goto("/")
    popup.value.goto(screen.page.url)
    screen.page.goto(maud.url("play"))
    expect(screen.composer).to_have_value("Precious")


def test_an_undo_under_way_at_a_reload_takes_back_nothing_that_came_since(play, maud):
    maud.say("Seen.")
    screen = play(maud)
    screen.page.route("**/act/", lambda route: None, times=1)
    with screen.page.expect_request("**/act/"):
        screen.page.keyboard.type("/undo\n")
    maud.say("Unseen.")
    screen.page.reload()
    expect(screen.alert).to_contain_text("fallen behind")
    assert texts(maud) == ["Seen.", "Unseen."]


def test_a_suggested_check_does_not_use_up_a_draft(play, ilse):
    screen = play(ilse)
    screen.composer.fill("A paragraph.")
    screen.click(screen.page.get_by_role("region", name="Prompts").get_by_text("Cast a spell"))
    screen.newest.get_by_role("button", name="Check:").click()
    screen.click("Roll")
    expect(screen.composer).to_have_value("A paragraph.")
    expect(screen.newest).not_to_contain_text("A paragraph.")


def wait_until_left(screen, count):
    """A page marks its draft as it goes, which can be after the next page has loaded."""
    for _ in range(500):
        stored = screen.page.evaluate("Object.values(localStorage)")
        if sum('"left":true' in draft for draft in stored) == count:
            return
        screen.page.wait_for_timeout(20)
    raise AssertionError("The closed tab did not mark its draft.")


def test_the_drafts_of_two_closed_tabs_both_come_back(play, maud):
    screen = play(maud)
    closing = [screen.second_tab(), screen.second_tab()]
    for tab, text in zip(closing, ("Older.", "Newer."), strict=True):
        tab.composer.fill(text)
    for count, tab in enumerate(closing, 1):
        tab.page.goto("about:blank")
        wait_until_left(screen, count)
    screen.page.reload()
    expect(screen.composer).to_have_value("Newer.")
    expect(screen.page.get_by_text("Comes back after this: Older.")).to_be_visible()
    screen.click("Send")
    expect(screen.composer).to_have_value("Older.")


def test_a_tab_that_wakes_to_find_its_draft_taken_over_does_not_keep_a_copy(play, maud):
    asleep = play(maud)
    asleep.page.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    asleep.page.reload()
    asleep.composer.fill("Only once.")
    awake = asleep.second_tab()
    expect(awake.composer).to_have_value("Only once.")
    expect(asleep.notice).to_contain_text("moved to another tab")


def test_a_draft_kept_by_the_first_release_comes_back(play, maud):
    screen = play(maud)
    draft = {"text": "Is it?", "tab": "ask", "flying": [], "returned": [], "parked": ["Later."]}
    screen.page.evaluate(
        """(draft) => localStorage.setItem(
            `solorpg:${play.dataset.drafts}:composer:old`, JSON.stringify(draft))""",
        draft | {"left": True, "at": 1},
    )
    screen.page.reload()
    screen.click("Ask")
    expect(screen.newest).to_contain_text("Is it?")
    expect(screen.composer).to_have_value("Later.")


def test_a_half_filled_check_outlasts_a_hit_and_a_reload(play, maud):
    screen = play(maud)
    page = screen.page
    screen.sheet.get_by_role("button", name="Smuggler helps").click()
    page.get_by_role("radio", name="Hard 9").check()
    screen.button("For and against").click()
    for index, circumstance in enumerate(["Cold, wet night", "No lantern"]):
        page.get_by_label("A circumstance that hinders").nth(index).fill(circumstance)
    screen.button("My own dice").click()
    page.keyboard.type("6 5 4")
    screen.click("Hit")
    page.reload()
    screen.click("Roll")
    expect(screen.newest).to_contain_text("9 against Hard 9 · disadvantage")
    for reason in ("Smuggler", "Cold, wet night", "No lantern"):
        expect(screen.newest).to_contain_text(reason)


def test_edit_sheet_comes_back_after_a_reload_and_spares_a_hit_taken_meanwhile(play, maud):
    screen = play(maud)
    name = screen.page.get_by_role("dialog").get_by_label("Name", exact=True)
    screen.button("Edit").click()
    name.fill("Maud Vell")
    maud.say("/hit")
    screen.page.reload()
    expect(name).to_have_value("Maud Vell")
    screen.click("Save")
    assert (maud.hero.name, maud.hero.sheet.endurance) == ("Maud Vell", 2)

    screen.button("Edit").click()
    name.fill("Thought better of")
    screen.button("Cancel").click()
    screen.button("Edit").click()
    expect(name).to_have_value("Maud Vell")


def test_a_new_campaign_comes_back_after_a_reload_until_it_is_started(visit):
    page = visit("/campaigns/new/")
    name, goal = page.get_by_label("Name", exact=True), page.get_by_label("Goal", exact=True)
    concept = page.get_by_label("In a few words").input_value()
    page.get_by_role("radio", name="Skills").check()
    name.fill("Ysolde")
    goal.fill("Find the ferry")
    page.reload()
    expect(name).to_have_value("Ysolde")
    expect(page.get_by_role("radio", name="Skills")).to_be_checked()
    expect(page.get_by_label("In a few words")).to_have_value(concept)
    page.get_by_role("button", name="Start playing").click()
    expect(page.locator("#play[data-ready]")).to_contain_text("Find the ferry")
    page.goto("/campaigns/new/")
    expect(goal).to_be_empty()

    goal.fill("A false start")
    page.reload()
    page.get_by_role("button", name="Start afresh").click()
    expect(goal).to_be_empty()


def test_an_error_low_on_the_creation_form_is_brought_into_view(visit):
    page = visit("/campaigns/new/", phone=True)
    page.get_by_label("Copy a sheet from paper").check()
    endurance = page.get_by_label("Endurance", exact=True)
    endurance.fill("99")
    page.get_by_role("button", name="Start playing").tap()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(endurance).to_be_focused()
