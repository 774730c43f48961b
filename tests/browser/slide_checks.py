"""Questions to a deck of slides, as JavaScript, for every browser."""

READY = """() => "fitted" in document.documentElement.dataset
  && [...document.querySelectorAll(".scaled")].every((box) => box.style.getPropertyValue("--zoom"))"""
# Of everything that is drawn, and not by the measure that fitting.js itself uses.
OVERFLOWING = """() => [...document.querySelectorAll(".sheet")].filter((sheet) => {
  const room = sheet.querySelector(".sheet-body").getBoundingClientRect();
  const drawn = sheet.querySelectorAll(".sheet-body :is(h1, p, li, pre, table, math, img, .ab-widget)");
  return [...drawn].map((part) => part.getBoundingClientRect()).some((box) => box.width && Math.max(
    room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom) > 1);
}).map((sheet) => sheet.id)"""
