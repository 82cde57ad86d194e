// The buttons that send an action, begin a command or make a check ready.
import { clearAlerts, showAlert, withoutText } from "../alerts.js";
import { begin, setText, submit, suggestCheck } from "./composer.js";
import { closeEditor, saveEdits } from "./editors.js";
import { stopFollowing } from "./log.js";
import { send } from "./outbox.js";
import { clearFaces, ownFaces, restoreFaces } from "./own-dice.js";
import { on, tell } from "./page.js";
import { closeDrawer } from "./panels.js";
import { sameValues } from "./resending.js";
import { isReady, markReady } from "./steps.js";
import { currentTab, returnToText, showTab, text } from "./tabs.js";

// A roll is read in the journal; a change to the sheet is seen where it was made.
const READ_IN_THE_JOURNAL = /^\/(move|table|draw|pick|milestone|consequence|undo|redo|go|journey|site|try|accuse|case)/;

// The player is told to try an unanswered press again. Only the very next action can be that retry.
let unanswered;
on("sending", () => (unanswered = undefined));

const undoings = new WeakMap(); // The outcome to come of each entry's Undo button.

async function act(values, button) {
  const isRetry = unanswered && sameValues(values, unanswered.values);
  const action = { values, attempt: isRetry ? unanswered : undefined };
  clearAlerts();
  const outcome = await send(action);
  if (outcome.unanswered && action.attempt) unanswered = action.attempt;
  // The alert must not push a market's list up, and so put another ware under the pointer.
  if (outcome.refusal && button?.closest("#market")) stopFollowing();
  if (outcome.refusal) showAlert(withoutText(outcome.refusal), button);
  return outcome;
}

// An entry's Undo button names that entry. Once it has been taken back, more presses go further.
function undoEntry(button) {
  const previous = undoings.get(button);
  const undo = (typed) => act({ form: "write", text: typed }, button);
  const { line } = button.dataset;
  const undoing = previous?.then(({ refusal }) => undo(refusal ? line : "/undo")) ?? undo(line);
  undoings.set(button, undoing);
}

async function rollFromComposer(button) {
  const label = text.value.trim();
  if (currentTab() === "dice" && label && !label.startsWith("/")) {
    setText(`${button.dataset.line}: ${label}`);
    return submit();
  }
  const faces = ownFaces();
  clearFaces();
  showTab("write");
  tell("tab-chosen"); // A draft that was set aside for this roll comes back.
  const { refusal } = await act({ form: "write", text: button.dataset.line, ...faces }, button);
  if (refusal) restoreFaces(faces);
}

async function sendLine(button) {
  const { line } = button.dataset;
  const editor = button.closest(".editor");
  if (editor && !(await saveEdits(editor))) return;
  editor?.remove();
  // A switch keeps the focus, which drawing.js gives back by its id when it is drawn again.
  if (!button.matches("[id][aria-pressed]")) returnToText();
  if (button.closest("#composer") || /^\/(option|try|attack|fight|flee)/.test(line)) return rollFromComposer(button);
  if (line.startsWith("/undo #")) return undoEntry(button);
  await act({ form: "write", text: line }, button);
}

async function sendValues(button) {
  const values = Object.fromEntries(new URLSearchParams(button.dataset.send));
  const editor = button.closest(".editor");
  if (!editor) {
    await act(values, button);
    return returnToText();
  }
  const stays = "stay" in button.dataset;
  if (!stays && !(await saveEdits(editor))) return;
  const { refusal } = await act({ entry: editor.dataset.entry, ...values }, button);
  if (stays) editor.scrollIntoView({ block: "nearest" });
  else if (!refusal) closeEditor(editor);
}

function press(button) {
  const { line, begins, setup, skill } = button.dataset;
  if (begins || setup || skill || READ_IN_THE_JOURNAL.test(line)) closeDrawer();
  if (line) {
    sendLine(button);
  } else if (begins) {
    begin(begins);
  } else if (setup && isReady(button)) {
    submit();
  } else if (setup) {
    // One that suggests no check of its own, such as a stat on the sheet, joins the one that waits.
    const values = JSON.parse(setup);
    suggestCheck("suggested" in values ? { challenge: "", ...values } : values);
    markReady();
    returnToText();
  } else if (button.dataset.send) {
    sendValues(button);
  }
}

document.addEventListener("unlink", async ({ target, detail: name }) => {
  await act({ form: "link", entry: target.closest("article").dataset.number, name });
  returnToText();
});

on("pressed", press);
let lastClicked;
document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button");
  if (!button) return;
  // After a sale the next row moves up, and the rest of a double click was not meant for it.
  if (clicks > 1 && button.closest(".deals") && button.dataset.line !== lastClicked) return;
  lastClicked = button.dataset.line;
  press(button);
});
