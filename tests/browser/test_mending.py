"""An answer changes only the elements that differ, and leaves the page as a reload would."""

from playwright.sync_api import expect

from tests.journal.adventure.test_cases import learn_everything, open_known_case
from tests.journal.adventure.test_sites import enter_known_site
from tests.random_play import correction

# Pairs of small random trees. The second is the first with a few nodes added, dropped or reworded.
WRONGLY_MENDED = """async (script) => {
  const { mend } = await import(script);
  let seed = 7;
  const below = (most) => (seed = (seed * 48271) % 2147483647) % most;
  const grow = (depth) => {
    if (!depth || !below(4)) return new Text("abc"[below(3)]);
    const element = document.createElement(["p", "b", "details", "input"][below(4)]);
    if (!below(3)) element.className = "xy"[below(2)];
    for (let count = below(5); count--; ) element.append(grow(depth - 1));
    return element;
  };
  const wrong = [];
  for (let trial = 0; trial < 2000; trial++) {
    const page = document.createElement("div");
    page.append(grow(3), grow(3), grow(3));
    const drawing = page.cloneNode(true);
    for (let changes = below(4); changes--; ) {
      const parents = [drawing, ...drawing.querySelectorAll("*")];
      const parent = parents[below(parents.length)];
      const child = parent.childNodes[below(5)] ?? null;
      if (below(2)) parent.insertBefore(grow(2), child);
      if (below(2)) child?.remove();
    }
    const wanted = drawing.cloneNode(true);
    mend(page, drawing);
    if (!page.isEqualNode(wanted)) wrong.push([page.innerHTML, wanted.innerHTML]);
  }
  return wrong.slice(0, 3);
}"""


def test_any_element_comes_to_match_its_drawing(play, maud):
    page = play(maud).page
    script = page.locator("link[href*='mending']").get_attribute("href")
    assert page.evaluate(WRONGLY_MENDED, script) == []


def test_a_purchase_leaves_the_other_rows_and_the_open_list_in_place(play, ilse):
    ilse.say("/town", "/town market", "/purse +900")
    screen = play(ilse)
    screen.page.get_by_text("For sale").click()
    rows = screen.page.locator("#buy-list li, .items li")
    rows.evaluate_all("rows => rows.forEach((row) => (row.wasHere = true))")
    screen.say("/buy 2 rations")
    assert rows.count() > 8
    new = rows.evaluate_all(
        "rows => rows.filter((row) => !row.wasHere).map((row) => row.innerText)"
    )
    assert [row.split()[0] for row in new] == ["Rations", "Rations"]
    expect(rows.last).to_be_visible()
    parts, loaded = "#sheet, #gear, #steps", screen.second_tab().page
    assert screen.page.locator(parts).all_inner_texts() == loaded.locator(parts).all_inner_texts()


def test_a_field_is_drawn_afresh_though_its_markup_is_the_same(play, maud):
    page = play(maud).page
    script = page.locator("link[href*='mending']").get_attribute("href")
    left = """async (script) => {
      const [page, drawing] = [0, 1].map(() => document.createElement("div"));
      page.innerHTML = drawing.innerHTML = "<p><input></p>";
      page.querySelector("input").value = "An answer to the last question";
      (await import(script)).mend(page, drawing);
      return page.querySelector("input").value;
    }"""
    assert page.evaluate(left, script) == ""


def test_what_is_unfolded_stays_so_when_its_panel_changes(play, maud):
    learn_everything(open_known_case(maud))
    screen = play(maud)
    fact = screen.page.get_by_role("group", name="Ada").locator("details").first
    fact.locator("summary").click()
    screen.say("/strike rita")
    expect(fact).to_have_attribute("open", "")


def test_the_map_in_words_stays_open_while_a_route_is_chosen(play, maud):
    maud.say("/town")
    screen = play(maud)
    screen.page.get_by_text("The map in words").click()
    screen.say(f"/journey #{maud.campaign.regions.get().known().others()[0].number}")
    expect(screen.page.locator(".region-places")).to_be_visible()


def test_another_characters_sheet_opens_with_nothing_unfolded(play, ilse):
    ilse.say("/npc Odo", "/play odo", "/play ilse")
    screen = play(ilse)
    screen.sheet.locator("#item-1 summary").click()
    screen.say("/play odo")
    expect(screen.sheet.locator("#item-1")).to_be_visible()
    expect(screen.sheet.locator("details[open]")).to_have_count(0)


def test_a_markets_list_opens_in_sight_and_stays_put_for_a_second_purchase(play, ilse):
    ilse.say("/town", "/town market")
    screen = play(ilse)
    page = screen.page
    page.get_by_text("For sale").click()
    expect(page.locator("#buy-list")).to_be_in_viewport(ratio=0.99)
    rations = page.locator("#buy-list button").first
    before = rations.bounding_box()["y"]
    screen.click(rations)
    assert abs(rations.bounding_box()["y"] - before) < 2


def test_an_emptied_journal_asks_after_the_hero_by_the_name_that_has_come_back(play, maud):
    maud.act("correct", **correction(maud, maud.hero, name="Zed"))
    screen = play(maud)
    screen.say("/undo")
    expect(screen.page.get_by_role("heading", name="Where is Maud Tarrow")).to_be_visible()


def test_rows_that_shift_or_come_back_leave_the_lists_as_a_reload_would(play, ilse):
    ilse.say("/town", "/town market", *(f"/item Jar {number}" for number in range(8)))
    screen = play(ilse)
    loaded, lists = screen.second_tab().page, "#gear .items, .deals, #lately"
    screen.page.bring_to_front()
    lines = ["/item Rope", "/item Lamp", "/unequip sword", "/drop rope", "/undo", "/undo"]
    for line in [*lines, "/foe Rat 1", "/undo", "/sell sword", "/hit"]:
        screen.say(line)
        loaded.reload()
        drawn, fresh = (p.locator(lists).all_text_contents() for p in (screen.page, loaded))
        assert "".join("".join(drawn).split()) == "".join("".join(fresh).split()), line


def test_an_exchange_keeps_what_is_chosen_under_fight_and_shows_the_new_odds(play, ilse):
    ilse.say("/foe Ogre 5")
    screen = play(ilse)
    screen.say("/attack dex [6 1]")
    screen.tab("Fight").click()
    screen.page.locator("#flee-dc").select_option("13")
    screen.page.locator(".targets .tile").last.click()
    before = screen.page.locator(".targets").inner_text()
    screen.click(screen.scene.get_by_role("button", name="Hit Ogre"))
    expect(screen.page.locator("#flee-dc")).to_have_value("13")
    expect(screen.page.locator(".targets input").last).to_be_checked()
    assert screen.page.locator(".targets").inner_text() != before


def test_a_refusal_leaves_a_markets_list_where_it_was(play, ilse):
    ilse.say("/town", "/town market")
    screen = play(ilse)
    screen.page.get_by_text("For sale").click()
    expect(screen.page.locator("#buy-list")).to_be_in_viewport(ratio=0.99)
    dear = screen.page.locator("#buy-list .too-dear").first
    dear.scroll_into_view_if_needed()
    before = dear.bounding_box()["y"]
    screen.click(dear)
    expect(screen.alert).to_contain_text("costs")
    screen.page.evaluate("new Promise((done) => setTimeout(requestAnimationFrame, 50, done))")
    assert abs(dear.bounding_box()["y"] - before) < 2


def test_the_rest_of_a_double_click_does_not_sell_the_row_that_has_moved_up(play, ilse):
    ilse.say("/town", "/town market")
    screen = play(ilse)
    screen.page.get_by_text("Yours to sell").click()
    rows = screen.page.locator("#sell-list li")
    screen.click(rows.last.get_by_role("button"))
    count = rows.count()
    rows.last.get_by_role("button").dispatch_event("click", {"detail": 2})
    screen.say("I think again.")
    assert rows.count() == count


def test_a_map_that_grows_is_kept_and_comes_out_as_a_reload_would_draw_it(play, maud):
    enter_known_site(maud)
    screen = play(maud)
    drawing = screen.page.locator("#map svg")
    before, frame = drawing.element_handle(), drawing.get_attribute("viewBox")
    screen.say("/go north", "/go west")
    assert drawing.get_attribute("viewBox") != frame
    assert before.evaluate("svg => svg.isConnected")
    loaded = screen.second_tab().page.locator("#map svg")
    assert drawing.evaluate("svg => svg.outerHTML") == loaded.evaluate("svg => svg.outerHTML")
