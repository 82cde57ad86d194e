// The journal's scrolling: older entries on the way up, and the newest kept in view.
import { on, play } from "./page.js";

export const log = document.getElementById("log");
const scroller = document.getElementById("scroller");
const start = document.getElementById("log-start");
const finish = document.getElementById("log-finish");
// However long the evening, the page stays light. Dropping old entries repaints all the others,
// so it is done in batches.
const KEPT = 60;
const MOST_KEPT = 120;
const NEAR = 800;
const DRAWN_WITHIN_MS = 100;

let following = true; // The reader is at the end, and stays there as the page changes size.
let wandered = false; // The reader has scrolled away since the last action was sent.
let settledTop = 0; // Where the script last put the page, to tell its scrolling from the reader's.
let loading = true; // Until the page has been drawn, nothing more is fetched.
let inView = []; // The entries from the top of the window down, and where each was before an answer.

const articles = () => [...log.querySelectorAll(":scope > article")];
const toEndGap = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

function scrollTo(top) {
  scroller.scrollTop = top;
  settledTop = scroller.scrollTop;
}

// The end of the page, unless that would hide the top of a result too tall to fit.
function showNewest() {
  const newest = log.lastElementChild;
  scrollTo(
    Math.min(
      scroller.scrollHeight,
      newest?.matches(".fresh:is(.roll-entry, .session-entry)") ? newest.offsetTop - 8 : Infinity,
    ),
  );
}

// A screen reader announces what is appended, but not what is loaded or drawn again.
const announce = (yes) => log.setAttribute("aria-live", yes ? "polite" : "off");

function load(end, direction, edgeOf) {
  const edge = edgeOf();
  if (loading || !end.dataset.more || !edge) return;
  loading = true;
  const handler = (_, { xhr }) => {
    // The log may have been drawn afresh, or trimmed, while this was on its way.
    if (xhr.status !== 200 || edgeOf() !== edge) return;
    const top = edge.getBoundingClientRect().top;
    announce(false);
    htmx.swap(log, xhr.response, { swapStyle: direction === "older" ? "afterbegin" : "beforeend" });
    end.dataset.more = xhr.getResponseHeader("Has-More") ?? "";
    scrollTo(scroller.scrollTop + edge.getBoundingClientRect().top - top);
    setTimeout(loadNearby);
  };
  const url = `${play.dataset.url}entries/${edge.dataset.number}/${direction}/`;
  htmx
    .ajax("GET", url, { source: end, target: end, handler })
    .catch(() => {})
    .finally(() => (loading = false));
}

function loadNearby() {
  if (scroller.scrollTop < NEAR) load(start, "older", () => articles()[0]);
  if (toEndGap() < NEAR) load(finish, "newer", () => articles().at(-1));
}

scroller.addEventListener("scroll", () => {
  if (scroller.scrollTop !== settledTop) {
    following = toEndGap() < 40 && !finish.dataset.more;
    wandered = !following;
    settledTop = scroller.scrollTop;
  }
  loadNearby();
});

const follow = new ResizeObserver(() => following && showNewest());
follow.observe(scroller);
follow.observe(log);
follow.observe(document.getElementById("steps"));

export function stopFollowing() {
  following = false;
}

on("sending", () => (wandered = false));
// While an old moment is shown, nothing can be appended to it: the answer must draw the present.
on("posting", (state) => {
  if (finish.dataset.more) state.seen = "";
});
on("drawing", ({ appends, keepsPlace }) => {
  announce(appends);
  if (!keepsPlace) return;
  const tops = articles().map((article) => [article.id, article.getBoundingClientRect()]);
  inView = tops.filter(([, { bottom, height }]) => height && bottom > 0);
});

// After the log is drawn afresh around an entry that is being edited, the reader stays where it was.
function keepPlace() {
  const [id, before] = inView.find(([id]) => document.getElementById(id)?.offsetHeight) ?? [];
  if (!id) return;
  scrollTo(scroller.scrollTop + document.getElementById(id).getBoundingClientRect().top - before.top);
}

// Only the newest entry keeps its own buttons.
function retireSteps() {
  const newest = articles().at(-1);
  for (const steps of scroller.querySelectorAll(".next-steps:not([hidden])")) {
    // Hidden, since removing what is under the pointer leaves its entry looking hovered for good.
    steps.hidden = !newest.contains(steps);
  }
}

on("acted", (outcome) => {
  const redrawn = "redrawn" in outcome;
  if (redrawn) {
    start.dataset.more = outcome.hasOlder;
    finish.dataset.more = outcome.hasNewer;
    // In a microtask, so that open editors are back in their places first.
    if ("keepsPlace" in outcome) return queueMicrotask(keepPlace);
    if (location.search) history.replaceState(null, "", location.pathname);
  }
  if ("added" in outcome) {
    log.lastElementChild.classList.add("fresh");
    retireSteps();
  }
  if (!redrawn && (wandered || !("added" in outcome || "stepped" in outcome))) return;
  const extra = log.childElementCount <= MOST_KEPT || log.querySelector(".editor") ? [] : articles().slice(0, -KEPT);
  for (const article of extra) article.remove();
  if (extra.length) start.dataset.more = "yes";
  following = true;
  showNewest();
});

const moment = document.getElementById(`entry-${log.dataset.moment}`);
if (moment) {
  following = false;
  moment.classList.add("moment");
  moment.scrollIntoView({ block: "center" });
  document.fonts.ready.then(() => moment.scrollIntoView({ block: "center" }));
} else {
  // A campaign's opening has not been read yet, so it is shown from its top.
  if (log.childElementCount === 1 && log.firstElementChild.matches(".story"))
    log.firstElementChild.classList.add("fresh");
  showNewest();
}
setTimeout(() => {
  loading = false;
  loadNearby();
}, DRAWN_WITHIN_MS);
