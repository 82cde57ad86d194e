// Takes a dropped archive, stops one that is too large before it is sent, and shows the wait.
const form = document.getElementById("import");
const chooser = form.elements.archive;
const zone = form.querySelector(".archive-drop");
const refusal = document.getElementById("refusal");
const button = form.querySelector("[type=submit]");

function showUnderWay(file) {
  button.disabled = Boolean(file);
  form.querySelector("progress").hidden = !file;
  form.querySelector("[role=status]").textContent = file ? `Importing “${file.name}”… Keep this page open.` : "";
}

function fits() {
  const tooLarge = chooser.files[0]?.size > Number(form.dataset.maxUpload);
  refusal.textContent = tooLarge ? form.dataset.tooLarge : "";
  return !tooLarge;
}

chooser.addEventListener("change", fits);

form.addEventListener("submit", (event) => {
  if (fits()) showUnderWay(chooser.files[0]);
  else event.preventDefault();
});

// Anywhere on the page: after a near miss, the browser would open the file in its place.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const { files } = event.dataTransfer;
  if (button.disabled || !files.length) return;
  if (files.length > 1) {
    refusal.textContent = "Drop one archive at a time.";
    return;
  }
  chooser.files = files;
  if (fits()) button.focus();
});

// The Back button brings the page back as it was left, and Escape stops the upload.
addEventListener("pageshow", ({ persisted }) => persisted && showUnderWay(null));
window.navigation?.addEventListener("navigateerror", () => showUnderWay(null));
