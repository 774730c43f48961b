// In the menu: each chapter's progress, and saving, loading and clearing all answers.

import * as answers from "./answers.js";
import { button, element, say, settings } from "./page.js";

const LARGEST_FILE = 5; // MB, which is about what a browser stores

const menu = document.getElementById("site-menu");
const status = element("p", { role: "status" });
const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });

function save() {
  const file = { book: "attnbook", format: answers.FORMAT, answers: Object.fromEntries(answers.all()) };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 2)], { type: "application/json" }));
  element("a", { href, download: "attnbook-answers.json" }).click();
}

/** Add a file's answers to those here: all of them, or none. Returns what to tell the reader. */
async function load(file) {
  if (file.size > LARGEST_FILE * 1e6) return say("tooLarge", { size: LARGEST_FILE });
  const content = await new Response(file).json().catch(() => null);
  if (content?.book !== "attnbook") return say("notAnswers");
  if (content.format > answers.FORMAT) return say("tooNew");
  const given = content.format === answers.FORMAT && content.answers?.constructor === Object;
  if (!given || !Object.values(content.answers).every(answers.isAnswer)) return say("notAnswers");
  const entries = Object.entries(content.answers).map(([label, { code, passed }]) => [
    label,
    { code, passed },
  ]);
  const count = entries.filter(([label, { code }]) => (answers.get(label)?.code ?? code) !== code).length;
  if (count && !confirm(say("confirmLoad", { count }))) return "";
  answers.set(entries);
  return answers.isUnsaved() ? say("cannotSave") : say("loaded", { count: entries.length });
}

function clear() {
  if (!confirm(say("confirmClear"))) return;
  answers.set(answers.all().map(([label]) => [label, null]));
  status.textContent = say("cleared");
}

picker.onchange = async () => {
  status.textContent = await load(picker.files[0]);
  picker.value = ""; // so that the same file can be chosen again
};

menu.append(
  element(
    "div",
    { class: "live-answers", role: "group", "aria-label": say("answers") },
    element("p", { class: "caption" }, say("answers")),
    element("p", {}, say("kept")),
    button("save", save),
    button("load", () => picker.click()),
    button("clear", clear),
    picker,
    status,
  ),
);

for (const link of menu.querySelectorAll(".toctree-l1 > a")) {
  const labels =
    settings.chapters[
      link.classList.contains("current") ? settings.page : link.pathname.match(/([^/]*)\.html$/)?.[1]
    ];
  if (!labels) continue;
  const badge = element("span", { class: "live-progress", role: "img" });
  link.append(badge);
  answers.watch(() => {
    const done = labels.filter((label) => answers.get(label)?.passed).length;
    badge.textContent = `${done === labels.length ? "✓ " : ""}${done}/${labels.length}`;
    badge.dataset.done = done;
    badge.setAttribute("aria-label", say("progress", { done, count: labels.length }));
  });
}
