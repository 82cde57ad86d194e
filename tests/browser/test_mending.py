"""An answer changes only the elements that differ, and leaves the page as a reload would."""

from playwright.sync_api import expect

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
    assert rows.evaluate_all("rows => rows.filter((row) => !row.wasHere).length") == 0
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
