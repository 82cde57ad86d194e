// Leaving the editor with unsaved lines asks first.
import { clearAlerts } from "../alerts.js";

const form = document.getElementById("table-form");
let unsaved = false;

form.addEventListener("input", () => (unsaved = true));
form.querySelector("[data-cancel]").addEventListener("click", () => (unsaved = false));
form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  clearAlerts();
  if (detail.xhr.getResponseHeader("HX-Redirect")) unsaved = false;
});
form.addEventListener("htmx:afterSettle", () => form.querySelector(".alert")?.scrollIntoView({ block: "center" }));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
