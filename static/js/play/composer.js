// Sending what is typed, and giving it back if it did not arrive.
import { clearAlerts, showAlert } from "../alerts.js";
import { clearChoices, composerValues, setChoices, setUpCheck } from "./checks.js";
import { adoptComposer, keepComposer } from "./drafts.js";
import { action, on, send } from "./outbox.js";
import { composer, currentTab, isTouch, returnToText, showTab, text } from "./tabs.js";

let flying = []; // Actions that are sent, and not yet answered.
let returned = []; // Those that got no answer, and so are back at the start of the text, a line each.
let parked = []; // Texts that wait for the composer to be free.
let begun = ""; // The start of a command that a button put there.
let lastCommand = "";

function save() {
  const any = text.value || flying.length || parked.length;
  keepComposer(any && { text: text.value, tab: currentTab(), flying, returned, parked });
  const waiting = parked.length ? `Comes back after this: ${parked[0].slice(0, 120)}` : "";
  const note = document.getElementById("parked");
  if (note.textContent !== waiting) note.textContent = waiting;
}

export function setText(value) {
  text.value = value;
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

// Into the composer if it is free, and otherwise as soon as it is.
export function offerText(value) {
  if (value) parked.push(value);
  if (!text.value && parked.length) setText(parked.shift());
  save();
}

// Takes the lines that came back off the front of the text, as far as they are unchanged.
function peel() {
  const items = [];
  let rest = text.value;
  for (const item of returned) {
    if (!`${rest}\n`.startsWith(`${item.values.text}\n`)) break;
    items.push(item);
    rest = rest.slice(item.values.text.length + 1);
  }
  return { items, rest };
}

function giveBack(item, { unanswered }) {
  if (!text.value) {
    setChoices(item.values);
    showTab(item.values.form);
  }
  // A refused line needs mending, so it must not run into whatever is being typed now.
  if (!unanswered) return offerText(item.values.text);
  const { items, rest } = peel();
  const fromEnd = text.value.length - text.selectionStart;
  returned = [...items, item];
  setText([...returned.map(({ values }) => values.text), rest].filter(Boolean).join("\n"));
  text.selectionStart = text.selectionEnd = text.value.length - fromEnd;
}

async function post(item) {
  flying.push(item);
  save();
  const outcome = await send(item);
  flying = flying.filter((other) => other !== item);
  if (outcome.refusal) {
    giveBack(item, outcome);
    showAlert(outcome.refusal);
  }
  if (outcome.refusal || flying.length) save();
  else offerText();
}

export function submit(more = {}) {
  const values = { ...composerValues(), form: currentTab(), ...more };
  if (values.form === "write" && !values.text.trim()) return;
  const { items, rest } = peel();
  if (rest || !items.length) {
    items.push(action(items.length ? { ...values, text: rest } : values, returned[items.length]));
  }
  if (values.text.startsWith("/")) lastCommand = values.text;
  returned = [];
  clearAlerts();
  if (values.form !== "write") clearChoices();
  items.forEach(post);
  showTab("write");
  setText("");
  returnToText();
}

// A suggested check brings its own action, so a draft waits until it has been rolled.
export function suggestCheck(values) {
  if (text.value) parked.unshift(text.value);
  setText("");
  setUpCheck(values);
}

// A button may begin a command for the player to finish. Any draft comes back afterwards.
export function begin(start) {
  if (text.value && text.value !== begun) parked.unshift(text.value);
  text.focus();
  setText((begun = start));
  showTab("write");
}

text.addEventListener("input", (event) => (event.isTrusted && !text.value ? offerText() : save()));
on("tab", () => (currentTab() === "write" && !flying.length ? offerText() : save()));
for (const name of ["pagehide", "pageshow", "visibilitychange"]) addEventListener(name, save);

text.addEventListener("keydown", (event) => {
  // Safari reports the Enter that ends IME composition only by its old key code.
  if (event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
  if (event.key === "Enter" && !event.shiftKey && (!isTouch() || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (!event.repeat) submit();
  } else if (event.key === "ArrowUp" && !event.altKey && !text.value && lastCommand) {
    event.preventDefault();
    setText(lastCommand);
  } else if (event.key === "Escape" && begun && text.value === begun) {
    setText("");
    offerText();
  }
});

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

// A tap on a button leaves the caret, and a phone's keyboard, where they are.
composer.addEventListener("mousedown", (event) => {
  if (event.target.closest("button, .tile, [role=option]")) event.preventDefault();
});

composer.addEventListener("click", ({ target }) => {
  if (target.dataset.move) submit({ move: target.dataset.move });
  if (target.id === "quick-ask") submit({ form: "ask", asking: "even" });
  if (target.closest("#own-dice")) {
    const faces = document.getElementById("faces");
    Object.assign(faces, { hidden: !faces.hidden, value: "" });
    target.closest("#own-dice").setAttribute("aria-pressed", !faces.hidden);
    (faces.hidden ? text : faces).focus();
  }
});

on("acted", ({ setup }) => {
  // Never over a draft, which would then be read as the action of a check.
  if (setup && !text.value && !parked.length) setUpCheck(JSON.parse(setup));
});

adoptComposer((draft) => {
  if (!text.value) showTab(draft.tab);
  returned = draft.returned;
  parked.push(...[draft.text, ...draft.parked].filter(Boolean));
  // What was under way was sent from a page that may not have shown all that this one does.
  for (const { values, key } of draft.flying) post({ values: { ...values, seen: "" }, key });
  offerText();
});
