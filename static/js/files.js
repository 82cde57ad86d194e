// Files that are dropped anywhere on a page, and the limit on a picture.
import { showAlert } from "./alerts.js";

const MAX_PICTURE = 20 * 2 ** 20;

export function pictureFits({ size }) {
  if (size > MAX_PICTURE) showAlert("A picture can be up to 20 MB. Scale it down first.");
  return size <= MAX_PICTURE;
}

// `marked` has the class "dropping" while files hang over the page.
export function onDroppedFiles(marked, take) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      marked.classList.toggle("dropping", name === "dragover");
      if (name === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files);
    });
  }
}
