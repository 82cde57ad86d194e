// The Check tab's choices. The odds come from the server's table, and follow each choice at once.
import { on, play, valuesOf } from "./outbox.js";
import { composer, returnToText, showTab } from "./tabs.js";

const byId = (id) => document.getElementById(id);
const reasons = new Map(); // A trait's text, and "for" or "against".
let reasonsOpen = false;

function sides() {
  const side = (name) => [
    ...[...reasons].filter(([, chosen]) => chosen === name).map(([reason]) => reason),
    ...(composer.elements[`circumstance_${name}`]?.value.split(",") ?? []).map((one) => one.trim()).filter(Boolean),
  ];
  return { reasons_for: side("for"), reasons_against: side("against") };
}

export const composerValues = () => ({ ...valuesOf(composer), ...sides() });

export function setChoices(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = composer.elements[name];
    if (!field || name === "text") continue;
    // A choice that is gone, such as a fallen foe, gives way to the default.
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field.value = value;
  }
  if (values.reasons_for) {
    reasons.clear();
    for (const side of ["for", "against"]) for (const reason of values[`reasons_${side}`]) reasons.set(reason, side);
  }
  refresh();
}

// Reasons and real dice are for one roll. The difficulty and skill stay, ready for the next.
export function clearChoices() {
  reasonsOpen = false;
  setChoices({ reasons_for: [], reasons_against: [], circumstance_for: "", circumstance_against: "", against: "", faces: "" });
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

  const { reasons_for: pro, reasons_against: con } = sides();
  const knockedOut = "knockedOut" in tiles.dataset;
  const edge = knockedOut ? -1 : Math.sign(pro.length - con.length);
  const [name, tone, why] = {
    1: ["Advantage", "good", `from ${pro.join(", ")} · best two of 3d6`],
    0: ["Plain roll", "", pro.length ? "· the reasons cancel out" : "· 2d6"],
    [-1]: ["Disadvantage", "bad", `from ${knockedOut ? "K.O." : con.join(", ")} · worst two of 3d6`],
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
  const odds = JSON.parse(tiles.dataset.odds)[byId("skill") ? showExample(tiles) : showEdge(tiles)];
  for (const tile of tiles.querySelectorAll(".tile")) {
    [tile.querySelector("b").textContent, tile.querySelector("progress").value] = odds[tile.querySelector("input").value];
  }
}

function chooseSkill(skill) {
  byId("skill").value = skill;
  setChoices({ stat: guide().stats[0][0] });
}

composer.addEventListener("input", ({ target }) => {
  if (target.id === "skill") chooseSkill(target.value);
  else if (target.id !== "text") refresh();
});

play.addEventListener("click", (event) => {
  const button = event.target.closest("[data-reason], [data-skill], #show-reasons");
  if (event.target.matches(".tile input") && event.detail) returnToText();
  if (!button) return;
  const { reason, side, skill } = button.dataset;
  if (skill) chooseSkill(skill);
  else if (!reason) reasonsOpen = !reasonsOpen;
  else if (reasons.get(reason) === side) reasons.delete(reason);
  else reasons.set(reason, side);
  refresh();
  showTab("check");
  if (event.detail || skill) returnToText();
});

// The server draws these options afresh when a sheet changes; the player's choices carry over.
let before;
const likeliestTarget = () => composer.querySelector("[name=target][checked]")?.value;
const foes = () => [...(byId("against")?.options ?? [])].map(({ value }) => value).filter(Boolean);
on("drawing", () => (before = { tiles: byId("check-odds"), values: valuesOf(composer), foes: foes(), target: likeliestTarget() }));
on("acted", () => {
  if (before.tiles === byId("check-odds")) return;
  if (before.target !== likeliestTarget()) delete before.values.target;
  // A foe who is brought in while a suggested check waits is the one that it is against.
  const against = before.values.suggested && foes().find((foe) => !before.foes.includes(foe));
  setChoices(against ? { ...before.values, against } : before.values);
});

if (byId("skill")) chooseSkill(byId("skill").value);
else refresh();
