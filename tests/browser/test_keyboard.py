"""Playing without a pointer, and with a screen reader."""

from playwright.sync_api import expect

from journal.campaigns.seeded import seeded
from tests.game import Game

# Keeps what a screen reader would say: whatever is added to a region that is live at the time.
LISTEN = """() => {
    window.heard = [];
    const LIVE = "[aria-live], [role=log], [role=status], [role=alert]";
    new MutationObserver((records) => records.forEach(({target, addedNodes}) => {
        const region = target.closest?.(LIVE);
        if (!region || region.getAttribute("aria-live") === "off") return;
        heard.push(...[...addedNodes].map((node) => node.textContent.trim()).filter(Boolean));
    })).observe(document.body, {childList: true, subtree: true});
}"""


def test_a_roll_and_a_hit_are_each_announced_once_and_older_entries_are_not(play, client, player):
    screen = play(Game(client, seeded(player, "traits", 120)))
    page = screen.page
    page.evaluate(LISTEN)
    expect(screen.entries).to_have_count(44)
    screen.say("/check Leap [1 1]", "/hit")
    page.get_by_role("group", name="Journal pages").evaluate("s => s.scrollTop = 0")
    expect(screen.entries).to_have_count(76)
    check, hit = page.evaluate("heard")
    assert "Failure" in check
    assert "takes a hit" in hit


def test_entries_fetched_after_the_page_opens_leave_the_newest_in_sight(play, maud):
    maud.say(*(f"Line {number}." for number in range(40)))
    screen = play(maud)
    expect(screen.entries).to_have_count(len(maud.entries))
    expect(screen.newest).to_contain_text("Line 39.")
    expect(screen.newest).to_be_in_viewport(ratio=1)
    expect(screen.composer).to_be_focused()


def test_completion_builds_a_check_and_shows_its_odds_before_it_is_sent(play, maud):
    screen = play(maud)
    keys = screen.page.keyboard
    for typed, option in (("/che", "/check"), ("har", "Hard 9"), ("+eye", "One good eye")):
        keys.type(typed)
        expect(screen.page.get_by_role("listbox").get_by_role("option").first).to_contain_text(
            option
        )
        keys.press("Tab")
    keys.type("Spot it")
    expect(screen.composer).to_have_value('/check hard +"One good eye" Spot it')
    expect(screen.page.get_by_text("52% chance · “Spot it”")).to_be_visible()
    keys.press("Enter")
    expect(screen.newest).to_contain_text("advantage: One good eye")
    keys.press("ArrowUp")
    expect(screen.composer).to_have_value('/check hard +"One good eye" Spot it')


def test_an_at_sign_completes_a_name_or_makes_a_page(play, maud):
    maud.say("/npc Élodie Marsh")
    screen = play(maud)
    page = screen.page
    page.keyboard.type("I meet @elo")
    expect(page.get_by_role("option", name="Élodie Marsh", selected=True)).to_be_visible()
    page.keyboard.type("\nat @Harrow Weir")
    page.get_by_role("option", name="Harrow Weir New place").click()
    page.keyboard.type(".\n")
    expect(screen.newest.get_by_role("link")).to_have_text(["Élodie Marsh", "Harrow Weir"])
    expect(screen.newest).to_contain_text("I meet Élodie Marsh at Harrow Weir.")
    assert maud.campaign.pages.get().kind == "place"


def test_an_evening_works_by_keyboard_alone(play, maud):
    screen = play(maud)
    page, keys = screen.page, screen.page.keyboard

    def tab_to(target, key="Tab"):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            keys.press(key)
        raise AssertionError(f"{target} cannot be reached.")

    keys.type("The whel stops.\n")
    expect(screen.entries).to_have_count(1)
    keys.press("Alt+ArrowUp")
    expect(page.get_by_role("textbox", name="Text")).to_be_focused()
    keys.press("Control+a")
    keys.type("The wheel stops.\n")
    expect(screen.newest).to_have_text("The wheel stops.")

    keys.press("Alt+2")
    keys.press("Tab")
    keys.press("ArrowRight")
    keys.press("Escape")
    keys.type("Is Odo in?\n")
    expect(screen.newest).to_contain_text("likely · 75% yes")

    tab_to(screen.button("Hit"), "Shift+Tab")
    assert screen.button("Hit").evaluate("b => getComputedStyle(b).outlineStyle") == "solid"
    keys.press("Enter")
    expect(screen.sheet).to_contain_text("Endurance 2/3")
    expect(screen.composer).to_be_focused()

    tab_to(screen.button("Edit"), "Shift+Tab")
    keys.press("Enter")
    expect(page.get_by_role("dialog").get_by_label("Name", exact=True)).to_be_focused()
    keys.press("Control+a")
    keys.type("Maud Vell\n")
    expect(screen.sheet).to_contain_text("Maud Vell")
    expect(screen.composer).to_be_focused()

    keys.press("Tab")
    keys.press("?")
    expect(page.get_by_role("dialog", name="Commands and shortcuts")).to_be_visible()
    keys.press("Escape")
    keys.press("Escape")
    keys.type("/session Downriver\n")
    expect(screen.newest).to_contain_text("Endurance 2/3")
