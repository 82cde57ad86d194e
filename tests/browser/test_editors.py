"""Editing entries in place, and writing between them."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import hold_actions, release


def edit_in_two_tabs(play, maud):
    maud.say("First draft.")
    first = play(maud)
    second = first.second_tab()
    for screen, text in ((first, "From the laptop."), (second, "From the phone.")):
        screen.button("Edit entry").click()
        screen.page.get_by_role("textbox", name="Text").fill(text)
    return first, second


def text_between(screen):
    """Not the entry's own editor, which stays until this one has come."""
    form = screen.page.get_by_role("form", name="Write between entries")
    return form.get_by_role("textbox", name="Text")


def test_editing_one_entry_in_two_tabs_keeps_both_texts(play, maud):
    first, second = edit_in_two_tabs(play, maud)
    first.click("Save")
    second.click("Save")
    expect(second.alert).to_contain_text("changed in another tab")
    expect(second.newest).to_contain_text("From the laptop.")
    expect(second.page.get_by_role("textbox", name="Text")).to_have_value("From the phone.")
    second.click("Save")
    expect(second.newest).to_contain_text("From the phone.")


def test_an_open_editor_outlasts_a_move_an_undo_and_a_reload(play, maud):
    maud.say("One.", "Two.", "/hit")
    screen = play(maud)
    editor = screen.page.get_by_role("textbox", name="Text")
    screen.button("Edit entry").first.click()
    editor.fill("One, at more length")
    screen.click("Move down")
    screen.say("/undo")
    expect(editor).to_have_value("One, at more length")
    screen.page.reload()
    expect(editor).to_have_value("One, at more length")
    screen.click("Save")
    expect(screen.entries).to_have_text(["Two.", "One, at more length"])


def test_prose_can_be_written_before_a_roll(play, maud):
    maud.say("/ask Is it raining?")
    screen = play(maud)
    screen.button("Edit entry").click()
    screen.button("Write before").click()
    text_between(screen).fill("I look up.")
    screen.click("Save")
    expect(screen.entries).to_contain_text(["I look up.", "Is it raining?"])


def test_writing_between_entries_is_not_doubled_by_a_retry_or_by_typing_on(play, maud):
    maud.say("First.")
    screen = play(maud)
    page, editor = screen.page, text_between(screen)
    screen.button("Edit entry").click()
    screen.button("Write before").click()
    editor.fill("Lost.")
    page.route("**/act/", lambda route: (route.fetch(), route.abort()), times=1)
    editor.press("Enter")
    expect(screen.alert).to_be_visible()
    screen.say("Last.")
    screen.button("Save").click()
    expect(screen.notice).to_contain_text("not done twice")

    screen.button("Edit entry").nth(1).click()
    screen.button("Write after").click()
    held = hold_actions(page)
    editor.press_sequentially("Between.\n More.")
    release(page, held)
    expect(screen.log.get_by_role("article", include_hidden=True)).to_have_count(4)
    page.keyboard.press("Enter")
    release(page, held)
    expect(screen.entries).to_have_text(["Lost.", "First.", "Between. More.", "Last."])


def test_an_unsaved_edit_of_an_entry_that_is_gone_comes_to_the_composer(play, maud):
    maud.say("Draft.")
    screen = play(maud)
    screen.button("Edit entry").click()
    screen.page.get_by_role("textbox", name="Text").fill("A long rewrite.")
    maud.say("/undo")
    screen.page.reload()
    expect(screen.composer).to_have_value("A long rewrite.")


def test_a_deleted_entry_is_restored_from_the_notice(play, maud):
    maud.say("One.", "Two.", "Three.", "Four.")
    screen = play(maud)
    screen.button("Edit entry").nth(1).click()
    screen.click("Delete")
    expect(screen.entries).to_have_count(3)
    screen.click("Restore")
    expect(screen.entries).to_have_text(["One.", "Two.", "Three.", "Four."])


@pytest.mark.parametrize("button", ["Save", "Cancel"])
def test_closing_an_editor_in_one_tab_leaves_the_other_tabs_edit_alone(play, maud, button):
    first, second = edit_in_two_tabs(play, maud)
    second.button(button).click()
    expect(second.page.get_by_role("textbox", name="Text")).to_have_count(0)
    first.page.reload()
    expect(first.page.get_by_role("textbox", name="Text")).to_have_value("From the laptop.")


def test_an_edit_is_saved_when_its_entry_is_put_out_of_the_story(play, maud):
    maud.say("A note.")
    screen = play(maud)
    screen.button("Edit entry").click()
    screen.page.get_by_role("textbox", name="Text").fill("A longer note.")
    screen.button("Out of the story").click()
    expect(screen.newest).to_have_text("Out of the story A longer note.")


def test_moving_an_old_entry_in_a_tab_that_is_behind_keeps_it_in_view(play, maud):
    maud.say(*(f"Paragraph {number}." for number in range(1, 91)))
    screen = play(maud)
    screen.page.goto(maud.url("play") + "?at=20")
    moved = screen.page.locator("#entry-20")
    moved.get_by_role("button", name="Edit entry").click()
    maud.say("Unseen.")
    screen.click("Move down")
    expect(screen.page.get_by_role("textbox", name="Text")).to_be_in_viewport()
    screen.button("Cancel").click()
    expect(screen.page.locator("#entry-21 + #entry-20")).to_be_in_viewport()
