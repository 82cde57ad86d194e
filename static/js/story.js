// The story view: remembering the switch, printing, and copying the share link.
const FOREVER = 400 * 24 * 60 * 60; // As long as browsers allow.

// In a cookie, so that the next page arrives with its mechanics already hidden.
document.getElementById("story-only")?.addEventListener("change", ({ target }) => {
  document.cookie = `story_only=yes; path=/; samesite=lax; max-age=${target.checked ? FOREVER : 0}`;
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// `navigator.clipboard` is withheld from a page on plain HTTP, as on a home network.
document.querySelector("[data-copy]")?.addEventListener("click", () => {
  const link = document.getElementById("share-link");
  link.focus();
  link.select();
  document.getElementById("copied").textContent = document.execCommand("copy")
    ? "Copied."
    : "The link is selected. Copy it from there.";
});
