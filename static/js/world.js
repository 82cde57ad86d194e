// The world's pages: forms that unfold, printing, and a picture by file, paste or drop.
import { showAlert } from "./alerts.js";

const MAX_BYTES = 20 * 2 ** 20;
const main = document.querySelector("main");
const picture = document.getElementById("picture");

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { unfolds, chooses, print: prints } = button?.dataset ?? {};
  if (chooses) picture.click();
  if (prints !== undefined) print();
  if (!unfolds) return;
  const form = document.getElementById(unfolds);
  form.hidden = !form.hidden;
  button.setAttribute("aria-expanded", !form.hidden);
  form.elements.name.focus();
});

document.querySelector(".group-tabs [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });

function send(files) {
  if (files[0].size > MAX_BYTES) return showAlert("A picture can be up to 20 MB. Scale it down first.");
  picture.files = files;
  picture.form.submit();
}

if (picture) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  picture.addEventListener("change", () => picture.files.length && send(picture.files));
  document.addEventListener("paste", ({ clipboardData, target }) => {
    // A word processor copies its text as a picture too, and in a field the text is what is meant.
    const isText = target.matches("input, textarea") && clipboardData.types.includes("text/plain");
    if (clipboardData.files.length && !isText) send(clipboardData.files);
  });
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    main.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => main.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    main.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    send(event.dataTransfer.files);
  });
}
