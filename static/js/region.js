// A map that is wider than the screen opens with the party in the middle.
const sheet = document.querySelector(".sheet-of-map");
const pin = sheet.querySelector(".ink-party").getBoundingClientRect();
const frame = sheet.getBoundingClientRect();
sheet.scrollLeft += pin.left + pin.width / 2 - (frame.left + frame.width / 2);
