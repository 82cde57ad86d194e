// Unsent text, kept in the browser on every keystroke.
import { guarded } from "../storage.js";
import { newKey, play } from "./outbox.js";

const prefix = `solorpg:${play.dataset.drafts}:`;

export const recall = (name) => guarded(() => JSON.parse(localStorage.getItem(prefix + name)));
export const keep = (name, value) =>
  guarded(() => (value ? localStorage.setItem(prefix + name, JSON.stringify(value)) : localStorage.removeItem(prefix + name)));

// Each tab has a composer draft of its own, so that two tabs never overwrite each other's.
export const composerDraft = `composer:${guarded(() => (sessionStorage.tab ??= newKey()))}`;

// A tab with no draft takes over the latest one that another left behind.
export function recallComposer() {
  const names = guarded(() => Object.keys(localStorage)) ?? [];
  const others = names.filter((name) => name.startsWith(`${prefix}composer:`)).map((name) => name.slice(prefix.length));
  const latest = others.sort((a, b) => recall(a).at - recall(b).at).pop();
  const name = recall(composerDraft) ? composerDraft : latest;
  const draft = name && recall(name);
  if (draft && name !== composerDraft) {
    keep(composerDraft, draft);
    keep(name, null);
  }
  return draft;
}

// The same for the forms marked `data-draft`: those beside the journal, and entry editors.
const keptFields = (form) => [...form.elements].filter((field) => field.name && (field.type !== "hidden" || "kept" in field.dataset));

export function keepForm(form) {
  keep(form.dataset.draft, Object.fromEntries(keptFields(form).map((field) => [field.name, field.value])));
}

export function recallForm(form) {
  const values = recall(form.dataset.draft);
  if (values) for (const field of keptFields(form)) field.value = values[field.name] ?? field.value;
  return values;
}

play.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft) keepForm(target.form);
});
