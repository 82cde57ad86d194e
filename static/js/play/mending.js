// Makes an element's contents match a new drawing of them, and leaves alone what is right already.
// The browser then has to style, lay out and paint only what has changed.

// What has been typed or chosen is not in the markup, so two fields may only seem alike.
// They start afresh, except within an element that is marked `data-keeps-choices`.
const FIELDS = "input, select, textarea";
const hasFields = (node) => node instanceof Element && (node.matches(FIELDS) || node.querySelector(FIELDS));

export function mend(element, drawing) {
  const old = [...element.childNodes];
  const fresh = [...drawing.childNodes];
  // The two are paired from the end while they agree, so that a new row does not shift all the rest.
  let following = null;
  while (old.length && fresh.length && isRight(old.at(-1), fresh.at(-1))) {
    following = old.pop();
    fresh.pop();
  }
  for (const node of old.splice(fresh.length)) node.remove();
  for (const [place, node] of fresh.entries()) {
    if (old[place]) mendOne(old[place], node);
    else element.insertBefore(node, following);
  }
}

// A map that has only grown keeps what is on it.
function reframe(old, fresh) {
  const frame = fresh.getAttribute("viewBox");
  if (frame && frame !== old.getAttribute("viewBox")) old.setAttribute("viewBox", frame);
}

function mendOne(old, fresh) {
  if (old.nodeName === "svg" && fresh.nodeName === "svg") reframe(old, fresh);
  if (isRight(old, fresh)) return;
  if (old.open && isSameFold(old, fresh)) fresh.open = true;
  if (differsOnlyInside(old, fresh)) mend(old, fresh);
  else old.replaceWith(fresh);
}

function isRight(old, fresh) {
  if (fresh.matches?.("[data-kept]")) return old.id === fresh.id;
  return old.isEqualNode(fresh) && (!hasFields(old) || Boolean(old.closest("[data-keeps-choices]")));
}

function isSameFold(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return false;
  return Boolean(old.id) || old.firstElementChild.textContent === fresh.firstElementChild.textContent;
}

function differsOnlyInside(old, fresh) {
  return old.firstChild && !old.matches(FIELDS) && old.cloneNode().isEqualNode(fresh.cloneNode());
}
