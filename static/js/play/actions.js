// The buttons and short forms that send an action, and the pictures that are pasted or dropped.
import { clearAlerts, showAlert } from "../alerts.js";
import { onDroppedFiles, pictureFits } from "../files.js";
import { begin, suggestCheck } from "./composer.js";
import { keep, keepForm, recallForm } from "./drafts.js";
import { becomeEditorOf, closeEditor, meetRival } from "./editors.js";
import { action, play, send, valuesOf } from "./outbox.js";
import { closeDrawer } from "./panels.js";
import { returnToText, showTab } from "./tabs.js";

let unansweredClick; // A second click on the same button is then a retry.

async function act(sent, source) {
  clearAlerts();
  const outcome = await send(sent);
  if (outcome.refusal) showAlert(outcome.refusal, source);
  return outcome;
}

async function click(values, button) {
  const sent = action(values, unansweredClick);
  unansweredClick = undefined;
  const outcome = await act(sent, button);
  if (outcome.unanswered) unansweredClick = sent;
  return outcome;
}

// A double click acts once, even when its second half lands on what the first one drew.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (event.detail < 2 || !button || button.matches("[data-repeats], [data-suggest], [data-reason]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const { line, begins, setup, send: query } = button?.dataset ?? {};
  // A roll is read in the journal; a change to the sheet is seen where it was made.
  if (begins || setup || button?.dataset.skill || /^\/(table|pick|milestone|consequence|undo|redo)/.test(line)) closeDrawer();
  if (line) {
    if (button.closest("#composer")) showTab("write");
    if (button.closest(".editor")) button.closest(".editor").remove();
    returnToText();
    const { refusal } = await click({ form: "write", text: line }, button);
    if (!refusal && "lasts" in button.dataset) button.hidden = true;
  } else if (begins) {
    begin(begins);
  } else if (setup) {
    suggestCheck(JSON.parse(setup));
    returnToText();
  } else if (query) {
    const editor = button.closest(".editor");
    const values = Object.fromEntries(new URLSearchParams(query));
    const { refusal } = await click(editor ? { entry: editor.dataset.entry, ...values } : values, button);
    if (!editor) returnToText();
    else if ("stay" in button.dataset) editor.scrollIntoView({ block: "nearest" });
    else if (!refusal) closeEditor(editor);
  }
});

play.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-act]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const values = valuesOf(form);
  form.unanswered = action(values, form.unanswered);
  if (form.dataset.draft) keepForm(form);
  const { refusal, unanswered, edition, placed } = await act(form.unanswered, form);
  form.ariaBusy = null;
  if (!unanswered) form.unanswered = undefined;
  if (edition) {
    meetRival(edition, form);
    keepForm(form);
  }
  if (refusal) return;
  if (JSON.stringify(values) !== JSON.stringify(valuesOf(form))) {
    // More was typed while this was on its way, and stays to be saved.
    if (placed) becomeEditorOf(placed, form);
    else if (form.elements.edition) form.elements.edition.value++;
    if (form.dataset.draft) keepForm(form);
    return;
  }
  if (form.dataset.draft) keep(form.dataset.draft, null);
  form.reset();
  form.closest("dialog")?.close();
  form.closest("details")?.removeAttribute("open");
  if (form.matches(".editor")) form.remove();
  returnToText();
});

for (const form of play.querySelectorAll("form[data-draft]")) {
  if (Object.values(recallForm(form) ?? {})[0]) form.closest("details").open = true;
}

function addPictures(files) {
  for (const picture of files) {
    if (pictureFits(picture)) act(action({ form: "picture", picture }));
  }
}

const chooser = document.getElementById("picture-file");
document.getElementById("add-picture").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  addPictures(chooser.files);
  chooser.value = "";
});

// Text copied from a word processor comes with a picture of itself, which is not what was meant.
document.getElementById("text").addEventListener("paste", (event) => {
  if (event.clipboardData.files.length && !event.clipboardData.getData("text/plain")) {
    event.preventDefault();
    addPictures(event.clipboardData.files);
  }
});

onDroppedFiles(play.querySelector(".book"), addPictures);
