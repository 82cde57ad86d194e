// Puts each piece of an action's answer where it says that it belongs. See acted.html.
// htmx could, but it sends an event for every element that it removes, which takes most of a frame.
import { mend } from "./mending.js";

// The scripts of the journal and the composer count on getting new elements.
function fill(target, piece) {
  if (target.closest("#log, #composer") && !target.matches("[data-keeps-choices]"))
    target.replaceChildren(...piece.childNodes);
  else mend(target, piece);
}

// A list that keeps only its newest few.
function putOnTop(list, piece) {
  list.prepend(...piece.children);
  list.children[list.dataset.most]?.remove();
}

const WAYS = {
  inside: fill,
  "on-top": putOnTop,
  "at-end": (target, piece) => target.append(...piece.childNodes),
  before: (target, piece) => target.before(...piece.childNodes),
  after: (target, piece) => target.after(...piece.childNodes),
  instead: (target, piece) => target.replaceWith(...piece.children),
};

export function draw(answer) {
  const focused = document.activeElement;
  const parsed = document.createElement("template");
  parsed.innerHTML = answer;
  for (const piece of parsed.content.querySelectorAll("[data-draw]")) {
    const [way, id] = piece.dataset.draw.split(" ");
    const target = document.getElementById(id);
    if (!target) continue;
    // A form that the player may have begun to fill in stays as it is. So does a row that has not changed.
    const kept = [...piece.querySelectorAll("[data-kept]")].map((empty) => [empty, document.getElementById(empty.id)]);
    WAYS[way](target, piece);
    for (const [empty, old] of kept) if (old && empty.isConnected) empty.replaceWith(old);
  }
  if (focused === document.activeElement) return;
  // What is kept has been moved, or a button has been drawn again under the same id.
  (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
}
