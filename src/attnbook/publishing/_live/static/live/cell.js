// One cell as the reader sees it: editor, buttons, status and output.

import * as answers from "./answers.js";
import { Editor } from "./editor.js";
import { button, element, say } from "./page.js";

export class Cell {
  /** `on` holds what to do on run, reset and edit. */
  constructor(root, name, on) {
    this.root = root;
    this.place = Number(root.dataset.place);
    this.label = root.dataset.answer;
    if (!root.querySelector("pre")) {
      root.classList.add("live-scratch");
      root.append(element("div", { class: "highlight" }, element("pre", {}, "\n")));
    }
    const run = () => on.run(this);
    this.onedit = () => on.edit(this);
    this.editor = new Editor(root.querySelector("pre"), name, { onchange: () => this.edited(), onrun: run });
    this.original = this.text;
    if (!this.original) this.editor.area.placeholder = say("scratch");

    const shift = (action, sign) => {
      const made = button(action, () => this.editor.shift(action === "indent"), sign);
      made.title = made.ariaLabel = say(action);
      return made;
    };
    this.runButton = button("run", run);
    this.stopButton = Object.assign(
      button("stop", () => this.job.abort()),
      { hidden: true },
    );
    this.undoButton = Object.assign(
      button("undo", () => this.undo()),
      { hidden: true },
    );
    const reset = button("reset", () => on.reset(this));
    const buttons = [this.runButton, this.stopButton, reset, this.undoButton];
    const tools = element(
      "div",
      { class: "live-tools" },
      ...buttons,
      shift("outdent", "⇤"),
      shift("indent", "⇥"),
    );
    // The caret stays in the editor, and so a phone's keyboard stays where it is.
    tools.onmousedown = (event) => event.preventDefault();
    this.status = element("span", { role: "status" });
    this.unsaved = element("p", { class: "live-note", role: "alert" });
    this.sources = element("div");
    this.footer = element("div", { class: "live-status" }, this.status);
    (root.querySelector(".cell_input") ?? root).append(tools, this.footer, this.unsaved);

    this.output = root.querySelector(".cell_output") ?? element("div", { class: "cell_output" });
    this.output.dataset.output = "";
    this.bookOutput = [...this.output.childNodes];
    if (!this.output.isConnected) root.append(this.output);
    root.append(this.sources);
    if (this.label) answers.watch(() => this.recall());
  }

  get text() {
    return this.editor.text;
  }

  tell(message) {
    if (this.status.textContent !== message) this.status.textContent = message;
  }

  /** Hide a button without leaving the keyboard nowhere. */
  hide(gone) {
    if (document.activeElement === gone) this.runButton.focus();
    gone.hidden = true;
  }

  showBookOutput() {
    this.output.replaceChildren(...this.bookOutput);
  }

  edited() {
    this.hide(this.undoButton);
    if (this.label) this.store(this.text === this.solvedText);
    this.onedit();
  }

  /** Go back to the book's code. What the reader had is one tap away, since a phone has no Ctrl+Z. */
  reset() {
    const before = this.text;
    this.editor.text = this.original;
    this.showBookOutput();
    this.tell("");
    if (before === this.original) return;
    this.edited();
    this.beforeReset = before;
    this.undoButton.hidden = false;
  }

  undo() {
    this.editor.text = this.beforeReset;
    this.edited();
  }

  /** A tick belongs to the code that earned it. */
  store(passed) {
    answers.set([[this.label, this.text === this.original ? null : { code: this.text, passed }]]);
  }

  judge(passed) {
    this.solvedText = passed ? this.text : undefined;
    this.store(passed);
    this.root.dataset.passed = passed;
  }

  recall() {
    const { code, passed } = answers.get(this.label) ?? { code: this.original, passed: false };
    const replaced = code !== this.text;
    this.editor.text = code;
    if (replaced) this.showBookOutput();
    if (passed) {
      this.solvedText = code;
      this.root.dataset.passed = true;
    } else if (replaced || this.root.dataset.passed === "true") delete this.root.dataset.passed;
    if (!this.job && (replaced || passed || this.status.textContent === say("passed"))) {
      this.tell(passed ? say("passed") : "");
    }
    const warning = answers.isUnsaved(this.label) ? say("cannotSave") : "";
    if (this.unsaved.textContent !== warning) this.unsaved.textContent = warning;
    if (replaced) this.onedit();
  }
}
