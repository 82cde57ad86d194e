// Editing an entry in place, and writing between entries.
import { offerText } from "./composer.js";
import { draftsNamed, keep, recallForm } from "./drafts.js";
import { log, stopFollowing } from "./log.js";
import { on, play } from "./outbox.js";
import { isTouch, returnToText } from "./tabs.js";

const leaf = log.parentElement;

function attach(editor) {
  const article = document.getElementById(`entry-${editor.dataset.entry}`);
  const before = editor.dataset.side === "before" || "replaces" in editor.dataset;
  if (!article) {
    // Its entry is not among those shown. The editor stays in sight, with whatever is in it.
    const strays = document.getElementById("stray-editors");
    if (editor.parentElement !== strays) strays.append(editor);
  } else if ((before ? editor.nextElementSibling : editor.previousElementSibling) !== article) {
    article[before ? "before" : "after"](editor);
  }
}

function fetchEditor(number, side, opened, failed) {
  const handler = (_, info) => {
    if (info.xhr.status !== 200) return failed(info);
    const editor = document.createRange().createContextualFragment(info.xhr.response).querySelector("form");
    for (const other of leaf.querySelectorAll(`.editor[data-entry="${number}"]`)) {
      if (other.dataset.draft === editor.dataset.draft || other.elements.text.value === other.elements.text.defaultValue) other.remove();
    }
    log.setAttribute("aria-live", "off");
    attach(editor);
    recallForm(editor);
    opened(editor);
  };
  const url = `${play.dataset.url}entries/${number}/editor/${side && `?insert=${side}`}`;
  return htmx.ajax("GET", url, { source: log, target: log, handler }).catch(() => {});
}

export function openEditor(number, side = "") {
  const show = (editor) => {
    stopFollowing();
    log.querySelector(".touched")?.classList.remove("touched");
    const { text } = editor.elements;
    text.selectionStart = text.value.length;
    if (side || !isTouch()) text.focus({ preventScroll: true });
    editor.scrollIntoView({ block: "nearest" });
  };
  fetchEditor(number, side, show, (info) => htmx.trigger(log, "htmx:responseError", info));
}

// What was being written between entries is now an entry, so saving again is an edit of it.
export function becomeEditorOf(number, editor) {
  keep(editor.dataset.draft, null);
  Object.assign(editor.dataset, { entry: number, side: "", draft: `edit-${number}`, replaces: "" });
  editor.elements.form.value = "edit";
  editor.elements.entry.value = number;
  attach(editor);
  editor.elements.text.focus();
}

// Another tab got there first. Its text shows above this one, and the next save goes through.
export function meetRival(edition, editor) {
  editor.elements.edition.value = edition;
  delete editor.dataset.replaces;
  attach(editor);
  editor.elements.text.focus();
}

// Unsaved edits open again. One whose entry is gone goes to the composer.
async function reopen() {
  for (const [name, draft] of draftsNamed(/^(edit|before|after)-\d+$/)) {
    const [kind, number] = name.split("-");
    await fetchEditor(number, kind === "edit" ? "" : kind, () => {}, ({ xhr }) => {
      if (xhr.status !== 404) return;
      offerText(draft.text);
      keep(name, null);
    });
  }
}
reopen();

export function closeEditor(editor) {
  editor.remove();
  returnToText();
}

leaf.addEventListener("click", ({ target }) => {
  const article = target.closest("article");
  const editor = target.closest(".editor");
  if (target.matches("[data-editor]")) {
    openEditor(article?.dataset.number ?? editor.dataset.entry, target.dataset.editor);
  } else if (target.matches("[data-close-editor]")) {
    keep(editor.dataset.draft, null);
    closeEditor(editor);
  } else if (target.matches("[data-use-version]")) {
    editor.elements.text.value = target.closest("li").querySelector("p").textContent;
    editor.elements.text.focus();
  } else if (article && !target.closest("a, button, summary")) {
    for (const other of log.querySelectorAll(".touched")) if (other !== article) other.classList.remove("touched");
    article.classList.toggle("touched");
  }
});

leaf.addEventListener("keydown", (event) => {
  const editor = event.target.closest(".editor");
  if (!editor || event.isComposing || event.keyCode === 229) return;
  // Escape keeps what was typed for when the editor is next opened; only Cancel throws it away.
  if (event.key === "Escape") closeEditor(editor);
  if (event.key === "Enter" && event.target.matches("textarea") && !event.shiftKey && !isTouch()) {
    event.preventDefault();
    editor.requestSubmit();
  }
});

// Open editors outlive whatever the server draws, and follow their entries when those move.
let open = [];
let focused;
on("drawing", () => {
  open = [...leaf.querySelectorAll(".editor")];
  focused = document.activeElement;
});
on("acted", () => {
  open.forEach(attach);
  if (focused !== document.activeElement && open.some((editor) => editor.contains(focused))) focused.focus();
});
