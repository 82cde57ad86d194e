// Unsent text, kept in the browser on every keystroke.
import { guarded } from "../storage.js";
import { newKey, play } from "./outbox.js";

const prefix = `solorpg:${play.dataset.drafts}:`;
const ANSWER_WITHIN = 400;

const recall = (name) => guarded(() => JSON.parse(localStorage.getItem(prefix + name)));
export const keep = (name, value) =>
  guarded(() => (value ? localStorage.setItem(prefix + name, JSON.stringify(value)) : localStorage.removeItem(prefix + name)));

export function draftsNamed(pattern) {
  const names = (guarded(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(prefix));
  return names.map((name) => name.slice(prefix.length)).filter((name) => pattern.test(name)).map((name) => [name, recall(name)]);
}

// Each page has a composer draft of its own, so that two tabs never overwrite each other's.
const own = `composer:${newKey()}`;
const beforeReload = guarded(() => sessionStorage.getItem(prefix));
guarded(() => sessionStorage.setItem(prefix, own));
let left = false;
addEventListener("pagehide", () => (left = true));
addEventListener("pageshow", () => (left = false));

export const keepComposer = (draft) => keep(own, draft && { ...draft, left, at: Date.now() });

// A page that crashed, or that a phone put away, never said that it left. So the living are asked.
const tabs = new BroadcastChannel(prefix);
const living = new Set([own]);
tabs.onmessage = ({ data }) => (data === "anyone?" ? tabs.postMessage(own) : living.add(data));

// Hands over one draft that no open page holds: this tab's last one, or else the latest.
export function adoptComposer(take) {
  const adopt = (isFree) => {
    const free = draftsNamed(/^composer:/).filter(isFree).sort(([, a], [, b]) => b.at - a.at);
    const [name, draft] = free.find(([name]) => name === beforeReload) ?? free[0] ?? [];
    if (draft) {
      take(draft);
      keep(name, null);
    }
    return draft;
  };
  const ownIsUnclear = recall(beforeReload)?.left === false;
  if (!ownIsUnclear && adopt(([, draft]) => draft.left)) return;
  tabs.postMessage("anyone?");
  setTimeout(adopt, ANSWER_WITHIN, ([name]) => !living.has(name));
}

// The forms marked `data-draft`: those beside the journal, and entry editors.
const keptFields = (form) => [...form.elements].filter((field) => field.name && (field.type !== "hidden" || "kept" in field.dataset));

export function keepForm(form) {
  const values = Object.fromEntries(keptFields(form).map((field) => [field.name, field.value]));
  keep(form.dataset.draft, { ...values, unanswered: form.unanswered });
}

export function recallForm(form) {
  const values = recall(form.dataset.draft);
  if (values) for (const field of keptFields(form)) field.value = values[field.name] ?? field.value;
  form.unanswered = values?.unanswered;
  return values;
}

play.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft) keepForm(target.form);
});
