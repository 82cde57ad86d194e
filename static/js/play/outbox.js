// Sends actions one at a time, in order, each with a one-use key so that a retry is harmless.
import { failure } from "../alerts.js";

export const play = document.getElementById("play");
const sender = play.appendChild(document.createElement("div"));
sender.hidden = true;
sender.dataset.ownErrors = "";

const queue = [];

// Not crypto.randomUUID, which a page on plain HTTP lacks.
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

export const tell = (name, detail) => play.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => play.addEventListener(name, ({ detail }) => listener(detail));

// An action is its values and its key. Tried again after an `unanswered` one, it must not be done
// twice: the same values keep the key, and writing that has only grown names what it goes on from.
export function action(values, unanswered) {
  const { continues_key, continues_text, ...earlier } = unanswered?.values ?? {};
  if (JSON.stringify(earlier) === JSON.stringify(values)) return unanswered;
  const isProse = ["write", "insert"].includes(values.form) && !values.text.startsWith("/");
  const grown = isProse && earlier.text && values.text.startsWith(earlier.text);
  return { values: grown ? { ...values, continues_key: unanswered.key, continues_text: earlier.text } : values, key: newKey() };
}

// Resolves to the server's outcome. Its `refusal` says why, if the action was not carried out,
// and `unanswered` is set if it may have been.
export function send({ values, key }) {
  return new Promise((resolve) => {
    queue.push({ values, key, resolve });
    tell("sending");
    if (queue.length === 1) drain();
  });
}

async function drain() {
  while (queue.length) {
    const xhr = await post(queue[0]);
    if (xhr?.status === 200 || xhr?.status === 422) {
      const outcome = { ...document.getElementById("outcome").dataset };
      play.dataset.revision = outcome.revision ?? play.dataset.revision;
      tell("acted", outcome);
      queue.shift().resolve(outcome);
    } else {
      // What waits behind it must not overtake it.
      for (const { resolve } of queue.splice(0)) resolve({ refusal: failure(xhr), unanswered: true });
    }
  }
}

async function post({ values, key }) {
  let xhr;
  const hasFile = values.picture instanceof File;
  sender.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
  sender.setAttribute("hx-request", JSON.stringify({ timeout: hasFile ? 300_000 : 30_000 }));
  sender.addEventListener("htmx:beforeRequest", ({ detail }) => (xhr = detail.xhr), { once: true });
  const state = { key, seen: play.dataset.revision, hero: play.querySelector("[data-hero]").dataset.hero };
  tell("posting", state);
  await htmx
    .ajax("POST", `${play.dataset.url}act/`, { source: sender, target: sender, swap: "none", values: { ...state, ...values } })
    .catch(() => {});
  return xhr;
}

sender.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap) tell("drawing", { appends: !!detail.xhr.getResponseHeader("Log-Appends") });
});

export function valuesOf(form) {
  return Object.fromEntries(new FormData(form));
}
