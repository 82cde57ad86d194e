// Fetches the file, so that the page can say that it is on its way, and when it has come.
import { clearAlerts, showAlert } from "./alerts.js";

const form = document.getElementById("export");
const progress = document.getElementById("progress");
const refusal = document.getElementById("refusal");

// An archive takes none of the choices that are hidden for it, so they must not be sent.
function fitChoices() {
  for (const part of form.querySelectorAll(".for-books")) part.disabled = form.elements.format.value === "json";
}

function save(response, blob) {
  const [, encoded, plain] = response.headers.get("Content-Disposition").match(/filename(?:\*=utf-8''(.*)|="(.*)")/);
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: plain ?? decodeURIComponent(encoded),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

async function download() {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
  if (response.headers.get("Content-Disposition")?.startsWith("attachment")) {
    return `Ready: “${save(response, await response.blob())}” is in your downloads.`;
  }
  if (response.status === 422) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    refusal.replaceChildren(...page.getElementById("refusal").childNodes);
  } else if (response.status >= 500) {
    showAlert(`The export failed (error ${response.status}). Your campaign is untouched: try again.`, form);
  } else {
    showAlert("This page has expired. Reload it, and try again.", form);
  }
  return "";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.classList.contains("under-way")) return;
  if (event.submitter?.name === "format") {
    form.elements.format.value = event.submitter.value;
    form.querySelector(".primary").focus();
  }
  clearAlerts();
  refusal.replaceChildren();
  form.classList.add("under-way");
  progress.textContent = "Exporting… Keep this page open. You can play on in another tab.";
  progress.textContent = await download().catch(() => {
    showAlert("The server cannot be reached. Try again when it is back.", form);
    return "";
  });
  form.classList.remove("under-way");
});

form.addEventListener("change", ({ target }) => {
  fitChoices();
  // What a choice reveals may be under the button, which stays at the foot of the screen.
  const revealed = { format: ".for-archive", some: ".export-sessions" }[target.name];
  if (revealed) form.querySelector(revealed).scrollIntoView({ block: "nearest" });
});
addEventListener("pageshow", fitChoices);
