// The Move tab of a game that is data, and the Ask tab of a chosen oracle. The server draws each
// move's controls, and its odds again whenever one of them changes.
import { choicesFor, setUpCheck } from "./checks.js";
import { on, play, tell } from "./page.js";
import { closeDrawer } from "./panels.js";
import { composer, currentTab, returnToText, showTab, text } from "./tabs.js";

const TABS = { check: ["move-controls", "in_"], ask: ["oracle-controls", "ask_"] };
const dialog = document.getElementById("dialog");
const boxOf = (tab) => document.getElementById(TABS[tab]?.[0]);
let latest = 0;

async function load({ onlyOdds = false } = {}) {
  const tab = currentTab();
  const box = boxOf(tab);
  if (!box) return;
  const asked = ++latest;
  const response = await fetch(`${box.dataset.url}?${new URLSearchParams(choicesFor(tab))}`).catch(() => {});
  const html = response?.ok && !response.redirected && (await response.text());
  if (!html || asked !== latest) return;
  if (onlyOdds && box.querySelector("[data-odds]")) {
    // The fields stay as they are, since the player may be typing in one.
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const part of fresh.querySelectorAll("[data-odds]")) document.getElementById(part.id)?.replaceWith(part);
  } else {
    htmx.swap(box, html, { swapStyle: "innerHTML" });
  }
  if (tab === "check" && tab === currentTab() && !composer.elements.suggested.value) {
    text.placeholder = box.querySelector("[data-placeholder]")?.dataset.placeholder || "What do you try?";
  }
  tell("chosen");
}

// Until the controls arrive, hidden fields hold the values, so that a quick Enter sends them.
function hold(tab, values) {
  const own = Object.entries(values).filter(([name]) => name.startsWith(TABS[tab][1]));
  const fields = own.map(([name, value]) =>
    Object.assign(document.createElement("input"), { type: "hidden", name, value }),
  );
  boxOf(tab)?.replaceChildren(...fields);
  latest++;
}

on("choices", (values) => {
  const tab = "move_name" in values ? "check" : "asking" in values && "ask";
  if (!tab) return;
  hold(tab, values);
  if (tab === currentTab()) load();
});
on("tab", () => load());

composer.addEventListener("input", ({ target }) => {
  if (target.name === "move_name") {
    hold("check", {});
    load();
  } else if (target.closest(".move-controls")) {
    load({ onlyOdds: true });
  }
});

// The list of moves may be drawn again with the sheet. Adds are for one roll, and the move stays.
let before;
on("drawing", () => (before = choicesFor("check")));
on("acted", ({ refusal }) => {
  const moves = composer.elements.move_name;
  if (moves && [...moves.options].some(({ value }) => value === before.move_name)) moves.value = before.move_name;
  for (const tab of Object.keys(TABS)) {
    if (tab !== currentTab() && !refusal) hold(tab, {});
  }
  if (currentTab() === "check" && !boxOf("check")?.firstElementChild) hold("check", before);
  load();
  const live = dialog.open && !refusal && dialog.querySelector("[data-live]");
  if (live) htmx.ajax("GET", live.dataset.live, { source: dialog, target: dialog, swap: "innerHTML" }).catch(() => {});
});

// A link in a game's text makes that move ready, or begins the roll of that table.
function follow(query) {
  if (query.has("move") && boxOf("check")) {
    composer.elements.challenge.value = "";
    setUpCheck({ move_name: query.get("move"), suggested: "" });
  } else if (query.has("table") && !text.value) {
    showTab("table");
    text.value = query.get("table");
    text.dispatchEvent(new Event("input", { bubbles: true }));
  } else {
    return;
  }
  dialog.close();
  closeDrawer();
  returnToText();
}

play.addEventListener("click", (event) => {
  const link = event.target.closest(".game-text a.mention");
  if (!link) return;
  event.preventDefault();
  follow(new URLSearchParams(link.search));
});

addEventListener("load", () => {
  const query = new URLSearchParams(location.search);
  if (!query.has("move") && !query.has("table")) return;
  history.replaceState(null, "", location.pathname);
  follow(query);
});
