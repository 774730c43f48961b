// Turn the page's listings into cells. What runs them is loaded by the first Run.

import { Cell } from "./cell.js";
import { element, say, settings } from "./page.js";
import { offerSources } from "./sources.js";

export const cells = [];

let runner;
let failures = 0;

const on = {
  async run(cell) {
    try {
      // A browser remembers that an import failed, so a second try needs another address.
      runner ??= await import(`./running.js?${failures}`);
    } catch {
      failures += 1;
      return cell.tell(say("offline"));
    }
    runner.run(cell);
  },
  reset: (cell) => (runner ? runner.reset(cell) : cell.reset()),
  edit: (cell) => offerSources(cell.sources, cell.text, cells.map(({ text }) => text).join("\n")),
};

// The buttons take room, and not every browser keeps a linked place in view by itself.
const linked = document.querySelector("article :target");
const top = linked?.getBoundingClientRect().top;

for (const root of document.querySelectorAll("article [data-cell]")) {
  const exercise = root.closest(".exercise")?.querySelector(".admonition-title").textContent.trim();
  cells.push(new Cell(root, say(exercise ? "answer" : "code", { exercise, number: cells.length + 1 }), on));
}
cells.forEach(on.edit);

const tips = say("help", settings).split("\n");
const list = element("ul", {}, ...tips.map((tip) => element("li", {}, tip)));
const help = element("details", { class: "live-help" }, element("summary", {}, say("invitation")), list);
document.querySelector(".how-to-run")?.before(help);

if (linked) scrollBy(0, linked.getBoundingClientRect().top - top);
