// Editing a subject's notes. The draft is kept on every keystroke, until the server has it.
import { guarded } from "./storage.js";

const main = document.querySelector("main");
const key = document.getElementById("notes")?.dataset.draft;
const form = () => document.querySelector("#notes form");

// The tab's own copy comes first, so that two tabs keep a draft each. The other outlives the tab.
const stores = () => [sessionStorage, localStorage];

function keep() {
  const { notes, edition } = form().elements;
  const draft = JSON.stringify({ notes: notes.value, edition: edition.value });
  guarded(() => stores().forEach((store) => store.setItem(key, draft)));
}

function forget(text) {
  guarded(() => stores().forEach((store) => JSON.parse(store.getItem(key))?.notes === text && store.removeItem(key)));
}

function open(draft) {
  const { notes, edition } = form().elements;
  if (draft) [notes.value, edition.value] = [draft.notes, draft.edition];
  form().hidden = false;
  notes.focus();
  notes.setSelectionRange(notes.value.length, notes.value.length);
}

function close() {
  form().hidden = true;
  main.querySelector("[data-edit-notes]").focus();
}

if (form()) {
  const edition = () => form().elements.edition;
  let saved = edition().value;
  let sent, typed;

  const draft = guarded(() => JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key)));
  if (draft?.notes.trim() === form().elements.notes.defaultValue) forget(draft.notes);
  else if (draft) open(draft);

  main.addEventListener("input", ({ target }) => target.form === form() && keep());
  main.addEventListener("keydown", (event) => {
    if (event.target.form === form() && event.key === "Enter" && (event.ctrlKey || event.metaKey)) form().requestSubmit();
  });
  main.addEventListener("click", ({ target }) => {
    if (target.matches("[data-edit-notes]")) open();
    if (!target.matches("[data-cancel-notes]")) return;
    forget(form().elements.notes.value);
    form().reset();
    edition().value = saved;
    close();
  });

  main.addEventListener("htmx:beforeRequest", () => (sent = form().elements.notes.value));
  main.addEventListener("htmx:beforeSwap", () => (typed = { notes: form().elements.notes.value, edition: edition().value }));
  main.addEventListener("htmx:afterSwap", () => {
    saved = edition().value;
    if (typed.notes === sent) {
      forget(sent);
      return close();
    }
    // Typing went on while it was saved. After a clash, the draft still lacks the other tab's text.
    const clashed = main.querySelector("#notes > .alert");
    open(clashed ? typed : { ...typed, edition: saved });
    keep();
  });

}
