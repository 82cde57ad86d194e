// Puts each piece of an action's answer where it says that it belongs. See acted.html.
// htmx could, but it sends an event for every element that it removes, which takes most of a frame.
import { mend } from "./mending.js";

// The scripts of the journal and the composer count on getting new elements.
function fill(target, piece) {
  if (target.closest("#log, #composer")) target.replaceChildren(...piece.childNodes);
  else mend(target, piece);
}

const WAYS = {
  inside: fill,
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
    // A form that the player may have begun to fill in stays as it is.
    const kept = [...piece.querySelectorAll("[data-kept]")].map((empty) => [empty, document.getElementById(empty.id)]);
    WAYS[way](target, piece);
    for (const [empty, form] of kept) if (form && empty.isConnected) empty.replaceWith(form);
  }
  if (focused === document.activeElement) return;
  // A kept form has been moved, or a button has been drawn again under the same id.
  (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
}
