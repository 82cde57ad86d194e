// Editing an entry in place, and writing between entries.
import { keep, recallForm } from "./drafts.js";
import { log, stopFollowing } from "./log.js";
import { on, play } from "./outbox.js";
import { isTouch, returnToText } from "./tabs.js";

function attach(editor) {
  const article = document.getElementById(`entry-${editor.dataset.entry}`);
  const before = editor.dataset.side === "before";
  if (!article) {
    // Its entry has scrolled out of the log. The editor stays, with whatever is in it.
    editor.removeAttribute("data-replaces");
    if (!editor.isConnected) log.prepend(editor);
  } else if ((before ? editor.nextElementSibling : editor.previousElementSibling) !== article) {
    article[before ? "before" : "after"](editor);
  }
}

export function openEditor(number, side = "") {
  const handler = (_, info) => {
    if (info.xhr.status !== 200) return htmx.trigger(log, "htmx:responseError", info);
    const editor = document.createRange().createContextualFragment(info.xhr.response).querySelector("form");
    for (const other of log.querySelectorAll(`.editor[data-entry="${number}"]`)) other.remove();
    log.setAttribute("aria-live", "off");
    stopFollowing();
    attach(editor);
    recallForm(editor);
    const { text } = editor.elements;
    text.selectionStart = text.value.length;
    if (side || !isTouch()) text.focus({ preventScroll: true });
    editor.scrollIntoView({ block: "nearest" });
  };
  const url = `${play.dataset.url}entries/${number}/editor/${side && `?insert=${side}`}`;
  htmx.ajax("GET", url, { source: log, target: log, handler }).catch(() => {});
}

export function closeEditor(editor) {
  editor.remove();
  returnToText();
}

log.addEventListener("click", ({ target }) => {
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

log.addEventListener("keydown", (event) => {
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
  open = [...log.querySelectorAll(".editor")];
  focused = document.activeElement;
});
on("acted", () => {
  open.forEach(attach);
  if (focused !== document.activeElement && open.some((editor) => editor.contains(focused))) focused.focus();
});
