// The browser's storage can be full or forbidden. Writing goes on; leaving the page then asks first.
let unsafe = false;

export function guarded(act) {
  try {
    return act();
  } catch {
    unsafe = true;
  }
}

addEventListener("beforeunload", (event) => {
  const written = [...document.querySelectorAll("textarea")].some((area) => area.value !== area.defaultValue);
  if (unsafe && written) event.preventDefault();
});
