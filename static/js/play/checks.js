// The Check tab's choices. The odds come from the server's table, and follow each choice at once.
import { on, play, tell } from "./page.js";
import { composer, returnToText, showTab } from "./tabs.js";

const SIDES = ["for", "against"];
const byId = (id) => document.getElementById(id);
const reasons = new Map(); // A trait's text, and "for" or "against".
let reasonsOpen = false;

const circumstanceFields = (side) => [...composer.querySelectorAll(`[name=circumstance_${side}]`)];

function circumstances(side) {
  return circumstanceFields(side)
    .map(({ value }) => value.trim())
    .filter(Boolean);
}

// Each circumstance has a field of its own, and there is always an empty one for the next.
function offerAnotherCircumstance(side) {
  const fields = circumstanceFields(side);
  if (!fields.length || fields.some(({ value }) => !value.trim())) return;
  const row = fields.at(-1).closest("li");
  const another = row.cloneNode(true);
  another.querySelector("input").removeAttribute("id");
  another.querySelector("input").value = "";
  row.after(another);
}

function setCircumstances(side, texts) {
  const [first, ...others] = circumstanceFields(side);
  if (!first) return;
  first.value = "";
  for (const field of others) field.closest("li").remove();
  for (const text of texts) {
    circumstanceFields(side).at(-1).value = text;
    offerAnotherCircumstance(side);
  }
}

function reasonsOn(side) {
  const traits = [...reasons.keys()].filter((reason) => reasons.get(reason) === side);
  return [...traits, ...circumstances(side)];
}

// As FormData would give it. That makes the browser lay out the page, in the middle of an action.
function chosenValue(name) {
  const isSent = (field) => !field.matches(":disabled, [type=radio]:not(:checked), [type=checkbox]:not(:checked)");
  return [...composer.querySelectorAll(`[name="${name}"]`)].find(isSent)?.value ?? "";
}

// What is chosen under one tab: no more than the screen shows.
export function choicesFor(tab) {
  const fields = composer.querySelectorAll(`[data-for=${tab}] [name], [data-for=${tab}][name]`);
  const choices = Object.fromEntries([...fields].map(({ name }) => [name, chosenValue(name)]));
  if (tab !== "check" || !byId("reasons")) return choices;
  for (const side of SIDES) {
    choices[`circumstance_${side}`] = circumstances(side);
    choices[`reasons_${side}`] = reasonsOn(side);
  }
  return choices;
}

function setReasons(values) {
  reasons.clear();
  for (const side of SIDES) {
    const typed = [values[`circumstance_${side}`] ?? []].flat();
    setCircumstances(side, typed);
    reasonsOpen ||= typed.length > 0;
    for (const reason of values[`reasons_${side}`]) {
      if (!typed.includes(reason)) reasons.set(reason, side);
    }
  }
}

export function setChoices(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = composer.elements[name];
    if (!field || name.startsWith("circumstance_")) continue;
    // A choice that is gone, such as a fallen foe, gives way to the default.
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field.value = value;
  }
  if (values.reasons_for) setReasons(values);
  tell("choices", values);
  refresh();
}

// Reasons are for one roll. The difficulty and skill stay, ready for the next.
export function clearChoices() {
  reasonsOpen = false;
  setChoices({ reasons_for: [], reasons_against: [], against: "" });
}

export function setUpCheck(values) {
  setChoices(values);
  showTab("check");
}

function showEdge(tiles) {
  const buttons = [...play.querySelectorAll("[data-reason]")];
  for (const reason of reasons.keys()) {
    if (!buttons.some((button) => button.dataset.reason === reason)) reasons.delete(reason);
  }
  for (const button of buttons) {
    button.setAttribute("aria-pressed", reasons.get(button.dataset.reason) === button.dataset.side);
  }
  byId("reasons").hidden = !reasonsOpen;
  byId("show-reasons").setAttribute("aria-expanded", reasonsOpen);

  const [pro, con] = SIDES.map(reasonsOn);
  const knockedOut = "knockedOut" in tiles.dataset;
  const edge = knockedOut ? -1 : Math.sign(pro.length - con.length);
  const [name, tone, why] = {
    1: ["Advantage", "good", `from ${pro.join("; ")} · best two of 3d6`],
    0: ["Plain roll", "", pro.length ? "· the reasons cancel out" : "· 2d6"],
    [-1]: ["Disadvantage", "bad", `from ${knockedOut ? "K.O." : con.join("; ")} · worst two of 3d6`],
  }[edge];
  Object.assign(byId("edge"), { textContent: name, className: tone });
  byId("edge-reasons").textContent = why;
  return edge;
}

const guide = () => JSON.parse(byId("check-odds").dataset.guide)[byId("skill").value];

function showExample(tiles) {
  const dc = tiles.querySelector(":checked");
  const { examples, stats } = guide();
  const uses = stats.filter(([, use]) => use).map(([stat, use]) => `${stat[0].toUpperCase()}${stat.slice(1)} ${use}`);
  byId("dc-name").textContent = `${dc.dataset.name}:`;
  byId("example-task").textContent = [examples[dc.value], uses.join(", ")].filter(Boolean).join(" · ");
  return ["skill", "stat"].reduce((sum, id) => sum + Number(byId(id).selectedOptions[0].dataset.bonus), 0);
}

function refresh() {
  const tiles = byId("check-odds");
  if (!tiles) return; // A game that is data has moves instead: see moves.js.
  const odds = JSON.parse(tiles.dataset.odds)[byId("skill") ? showExample(tiles) : showEdge(tiles)];
  for (const tile of tiles.querySelectorAll(".tile")) {
    [tile.querySelector("b").textContent, tile.querySelector("progress").value] =
      odds[tile.querySelector("input").value];
  }
  tell("odds");
}

function chooseSkill(skill) {
  byId("skill").value = skill;
  setChoices({ stat: guide().stats[0][0] });
}

composer.addEventListener("input", ({ target }) => {
  SIDES.forEach(offerAnotherCircumstance);
  if (target.id === "skill") chooseSkill(target.value);
  else if (target.id !== "text") refresh();
});

play.addEventListener("click", (event) => {
  // To press the words of one of the hero's own traits is to press its +.
  const plus = event.target.closest(".reason-words")?.parentElement.querySelector("[data-side=for]");
  const button = plus ?? event.target.closest("[data-reason], [data-skill], #show-reasons");
  if (event.target.matches(".tile input") && event.detail) returnToText();
  if (!button) return;
  const { reason, side, skill } = button.dataset;
  if (skill) chooseSkill(skill);
  else if (!reason) reasonsOpen = !reasonsOpen;
  else if (reasons.get(reason) === side) reasons.delete(reason);
  else reasons.set(reason, side);
  refresh();
  showTab("check");
  tell("chosen");
  if (event.detail || skill) returnToText();
});

// The server draws these options afresh when a sheet changes; the player's choices carry over.
let before;
const optionFields = () => [...byId("rule-options").querySelectorAll("[name]")];
const areSame = (these, those) => these.length === those.length && these.every((each, at) => each === those[at]);
const likeliestTarget = () => composer.querySelector("[name=target][checked]")?.value;
const foes = () => [...(byId("against")?.options ?? [])].map(({ value }) => value).filter(Boolean);
on("drawing", () => {
  const values = { ...choicesFor("check"), ...choicesFor("fight") };
  before = { fields: optionFields(), values, foes: foes(), target: likeliestTarget() };
});
on("acted", () => {
  if (!byId("check-odds") || areSame(before.fields, optionFields())) return;
  if (before.target !== likeliestTarget()) delete before.values.target;
  // A foe who is brought in while a suggested check waits is the one that it is against.
  const against = before.values.suggested && foes().find((foe) => !before.foes.includes(foe));
  setChoices(against ? { ...before.values, against } : before.values);
  tell("chosen");
});

if (byId("skill")) chooseSkill(byId("skill").value);
else refresh();
