// Sending what is typed, and giving it back if it did not arrive.
import { clearAlerts, showAlert } from "../alerts.js";
import { clearChoices, composerValues, setChoices, setUpCheck } from "./checks.js";
import { composerDraft, keep, recallComposer } from "./drafts.js";
import { newKey, on, send } from "./outbox.js";
import { composer, currentTab, isTouch, returnToText, showTab, text } from "./tabs.js";

let flying = []; // Sent, and not yet answered: { values, key }.
let returned = []; // Not carried out, and so back at the start of the text, a line each.
let parked = ""; // A draft that made way for a command begun by a button.
let lastCommand = "";

function save() {
  const any = text.value || flying.length || parked;
  keep(composerDraft, any && { text: text.value, tab: currentTab(), flying, returned, parked, at: Date.now() });
}

export function setText(value) {
  text.value = value;
  text.dispatchEvent(new Event("input", { bubbles: true }));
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

function giveBack(item) {
  const { items, rest } = peel();
  const fromEnd = text.value.length - text.selectionStart;
  if (!text.value) {
    setChoices(item.values);
    showTab(item.values.form);
  }
  if (!item.values.text) return;
  returned = [...items, item];
  setText([...returned.map(({ values }) => values.text), rest].filter(Boolean).join("\n"));
  text.selectionStart = text.selectionEnd = text.value.length - fromEnd;
}

async function post(item) {
  flying.push(item);
  save();
  const outcome = await send(item.values, item.key);
  flying = flying.filter((other) => other !== item);
  if (outcome.refusal) {
    giveBack(item);
    showAlert(outcome.refusal);
  } else if (parked && !text.value) {
    unpark();
  }
  save();
}

export function submit(more = {}) {
  const values = { ...composerValues(), form: currentTab(), ...more };
  if (values.form === "write" && !values.text.trim()) return;
  const { items, rest } = peel();
  // A line sent again keeps its key, in case the first try arrived after all.
  if (items.length === 1 && !rest) items[0] = { values, key: items[0].key };
  else if (rest || !items.length) items.push({ values: { ...values, text: "text" in more ? more.text : rest }, key: values.text ? newKey() : undefined });
  if (values.text.startsWith("/")) lastCommand = values.text;
  returned = [];
  clearAlerts();
  if (values.form !== "write") clearChoices();
  showTab("write");
  items.forEach(post);
  setText("");
  returnToText();
}

// A button may begin a command for the player to finish. Any draft comes back afterwards.
export function begin(start) {
  if (!text.value.startsWith("/")) parked = [parked, text.value].filter(Boolean).join("\n");
  showTab("write");
  text.focus();
  setText(start);
}

function unpark() {
  const draft = parked;
  parked = "";
  setText(draft);
}

text.addEventListener("input", (event) => {
  if (parked && !text.value && event.isTrusted) unpark();
  save();
});
on("tab", save);
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);

text.addEventListener("keydown", (event) => {
  // Safari reports the Enter that ends IME composition only by its old key code.
  if (event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
  if (event.key === "Enter" && !event.shiftKey && (!isTouch() || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (!event.repeat) submit();
  } else if (event.key === "ArrowUp" && !event.altKey && !text.value && lastCommand) {
    event.preventDefault();
    setText(lastCommand);
  } else if (event.key === "Escape" && parked && text.value.startsWith("/")) {
    unpark();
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
  const { move, dice } = target.dataset;
  if (move) submit({ move });
  if (dice) submit({ text: `${dice}: ${text.value}` });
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
  if (setup && !text.value && !parked) setUpCheck(JSON.parse(setup));
});

const draft = recallComposer();
if (draft) {
  ({ returned, parked } = draft);
  showTab(draft.tab);
  text.value = draft.text + text.value;
  draft.flying.filter(({ key }) => key).forEach(post);
}
