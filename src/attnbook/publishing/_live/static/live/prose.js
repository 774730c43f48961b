// What an edit does to the parts of the page that are not cells. Each function takes the replies for the
// steps at one place, leaving out those that the edits make no difference to. With none, it restores the book.

import { show } from "./outputs.js";
import { element, say } from "./page.js";

const originals = new WeakMap();

/** A node's children as the book has them. */
function original(node) {
  if (!originals.has(node)) originals.set(node, [...node.childNodes]);
  return originals.get(node);
}

export const bookWidget = (nodes) => nodes.map((node) => node.querySelector?.("[data-widget]")).find(Boolean);

function number(root, [reply]) {
  const book = original(root)
    .map((node) => node.textContent)
    .join("");
  const value = reply ? (reply.failed ? "?" : reply.outputs.at(-1).text) : book;
  root.replaceChildren(value);
  root.toggleAttribute("data-changed", value !== book);
  root.removeAttribute("title");
  root.removeAttribute("tabindex");
  if (value === book) return;
  root.title = say(reply.failed ? "unknown" : "was", { value: book });
  root.tabIndex = 0; // with the focus it shows its title, which a finger cannot hover for
}

function claim(root, replies) {
  const conditions = replies.flatMap(({ broken }) => broken).join("\n");
  root.hidden = !conditions && !replies.some(({ failed }) => failed);
  if (root.hidden) return root.replaceChildren();
  if (!conditions) return root.replaceChildren(element("p", { class: "live-note" }, say("unchecked")));
  const fold = element(
    "details",
    {},
    element("summary", {}, say("condition")),
    element("code", {}, conditions),
  );
  root.replaceChildren(element("div", { class: "live-note", "data-broken": "" }, say("broken"), fold));
}

function picture(root, [reply]) {
  const box = root.querySelector(".cell_output");
  if (!box) return;
  const book = original(box);
  root.querySelector("[data-stale]")?.remove();
  if (reply?.outputs.length && !reply.failed && reply.outputs.every(({ type }) => type !== "figure")) {
    show(box, reply.outputs, bookWidget(book));
    if (!box.querySelector("[data-widget]:not([data-ready])")) return;
  }
  if (box.firstChild !== book[0]) box.replaceChildren(...book);
  if (reply) root.prepend(element("p", { class: "live-note", "data-stale": "" }, say("stale")));
}

const KINDS = { eval: number, claim, output: picture };
const shown = new WeakMap();

export function update(root, kind, replies) {
  const content = JSON.stringify(replies);
  if (content === (shown.get(root) ?? "[]")) return; // and so a widget keeps its state
  shown.set(root, content);
  KINDS[kind](root, replies);
}
