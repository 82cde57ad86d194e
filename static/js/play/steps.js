// The next steps: a cue when they are out of sight, the ones that are folded away, and the one
// whose check has been made ready.
import { log } from "./log.js";
import { on } from "./page.js";
import { composer, currentTab } from "./tabs.js";

const steps = document.getElementById("steps");
const scroller = document.getElementById("scroller");
const cue = document.getElementById("steps-cue");
const ready = document.getElementById("ready");

// The newest entry has been read, so the journal need no longer keep its top in view.
function showSteps() {
  log.lastElementChild?.classList.remove("fresh");
  steps.scrollIntoView({ block: "nearest" });
}

// The cue is for steps that a tall entry has pushed just below the fold, not for reading far back.
const within = { sight: true, reach: true };
for (const [name, below] of Object.entries({ sight: "-44px", reach: "900px" })) {
  const update = (changes) => {
    within[name] = changes.at(-1).isIntersecting;
    cue.hidden = within.sight || !within.reach || !steps.querySelector(".first");
  };
  new IntersectionObserver(update, { root: scroller, rootMargin: `0px 0px ${below} 0px` }).observe(steps);
}
cue.addEventListener("click", () => {
  showSteps();
  steps.querySelector("button").focus({ preventScroll: true });
});

steps.addEventListener("click", ({ target }) => {
  if (!target.closest(".more")) return;
  const folded = [...steps.querySelectorAll(".folded, .folded-if-narrow")];
  const firstHidden = folded.find((step) => !step.offsetParent);
  for (const step of folded) step.classList.remove("folded", "folded-if-narrow");
  firstHidden.focus({ preventScroll: true });
  for (const more of steps.querySelectorAll(".more")) more.remove();
  showSteps();
  // If they do not all fit, those that were hidden are the ones to show.
  folded.at(-1).scrollIntoView({ block: "nearest" });
  firstHidden.scrollIntoView({ block: "nearest" });
});

// A market's list opens at the foot of the journal, where the composer would hide it.
// The page goes to its very end, as it will after a purchase, so that no button moves then.
document.getElementById("market").addEventListener("click", ({ target }) => {
  const list = target.closest("summary")?.parentElement;
  if (list && !list.open) requestAnimationFrame(() => (scroller.scrollTop = scroller.scrollHeight));
});

export function isReady(step) {
  if (currentTab() !== "check" || !steps.contains(step)) return false;
  const { challenge, suggested } = JSON.parse(step.dataset.setup);
  return challenge === composer.elements.challenge.value && suggested === composer.elements.suggested.value;
}

// The step that is ready gives the chance with whatever the player has added, as the composer does.
function showChances() {
  const chosen = composer.querySelector("#check-odds :checked ~ .chance")?.textContent;
  for (const label of steps.querySelectorAll(".ready > b, b[data-plain]")) {
    label.dataset.plain ??= label.textContent;
    const { plain } = label.dataset;
    label.textContent = chosen && label.matches(".ready > b") ? plain.replace(/[^ ]+%$/, chosen) : plain;
  }
}
on("odds", showChances);

export function markReady() {
  const checks = [...steps.querySelectorAll("[data-setup]")];
  for (const step of checks) step.classList.toggle("ready", isReady(step));
  showChances();
  // The check may have come from a case's board, and not be among the steps.
  const isWaiting = checks.some(isReady) || (currentTab() === "check" && composer.elements.challenge.value);
  const words = isWaiting ? "Ready: add what counts, then press Roll." : "";
  if (ready.textContent === words) return;
  ready.textContent = words;
  if (words) showSteps();
}

// In a microtask, so that the composer has answered the same event first.
for (const name of ["tab", "acted"]) on(name, () => queueMicrotask(markReady));
