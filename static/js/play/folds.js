// An element marked `data-fold` stays open, and scrolled to where it was, when it is drawn again.
import { on, play } from "./page.js";

const states = new Map();

function remember({ target }) {
  if (!target.matches("[data-fold]") || !target.isConnected) return;
  states.set(target.id, { open: target.open, scrollTop: target.scrollTop });
}

// Neither event bubbles, so both are caught on their way down.
play.addEventListener("toggle", remember, true);
play.addEventListener("scroll", remember, true);

function restore() {
  for (const fold of play.querySelectorAll("[data-fold]")) {
    const state = states.get(fold.id);
    if (state?.open) fold.open = true;
    if (state) fold.scrollTop = state.scrollTop;
  }
}

// Another character's sheet is shown from its top, with nothing unfolded.
const heroNow = () => play.querySelector("[data-hero]").dataset.hero;
let hero = heroNow();
function turnToHero() {
  hero = heroNow();
  const side = document.getElementById("sheet-side");
  side.scrollTop = 0;
  for (const fold of side.querySelectorAll("details:not([data-kept])")) {
    states.delete(fold.id);
    fold.open = false;
  }
}

on("acted", () => {
  if (hero !== heroNow()) turnToHero();
  restore();
});
play.addEventListener("htmx:afterSwap", restore);
