"""What the page's scripts are told: their words, the size of the download, and each chapter's exercises."""

import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from attnbook.language import gettext as _


def _menu_words() -> dict[str, str]:
    return {
        "progress": _("{done} of {count} exercises solved"),
        "answers": _("Your answers"),
        "kept": _("They are kept in this browser only."),
        "cannotSave": _("This browser cannot save your answers. Save them to a file from the menu."),
        "save": _("Save to a file"),
        "load": _("Load a file"),
        "clear": _("Clear all"),
        "confirmClear": _("Clear all your answers, in every chapter? This cannot be undone."),
        "confirmLoad": _("The file would replace {count} of the answers in this browser. Load it?"),
        "cleared": _("Your answers were cleared."),
        "loaded": _("Answers loaded: {count}."),
        "notAnswers": _("Nothing was loaded: this is not a file of answers to this book."),
        "tooNew": _("Nothing was loaded: this file is from a later edition of the book."),
        "tooLarge": _("Nothing was loaded: a file of answers is at most {size} MB."),
    }


def _cell_words() -> dict[str, str]:
    return {
        "invitation": _("You can edit and run the code on this page"),
        "help": "\n".join(
            [
                _("The first Run downloads Python ({size} MB), which then runs on your own device."),
                _("A cell first runs what it needs from above. The numbers in the text follow your edits."),
                _("A 2-D array on the last line is shown as a table, and plot(x, y) draws a curve."),
                _("This browser keeps your answers to exercises. Other edits last until you leave."),
                _("Shift+Enter runs a cell. Ctrl+] and Ctrl+[ change the indent, and Tab moves on."),
            ]
        ),
        "code": _("Python code, cell {number}"),
        "answer": _("Your answer: {exercise}"),
        "scratch": "# " + _("Work out your answer here."),
        "run": _("Run"),
        "stop": _("Stop"),
        "reset": _("Reset"),
        "undo": _("Undo reset"),
        "indent": _("Indent more"),
        "outdent": _("Indent less"),
        "downloading": _("Downloading Python ({size} MB)…"),
        "starting": _("Starting Python…"),
        "waiting": _("Waiting for another cell…"),
        "above": _("Running the cells that this one needs…"),
        "running": _("Running…"),
        "following": _("Updating the text below…"),
        "seconds": _("{seconds} s"),
        "done": _("Done."),
        "failed": _("There was an error."),
        "passed": _("Solved"),
        "notPassed": _("Not solved yet."),
        "stopped": _("Stopped."),
        "unfinished": _("The text is only partly up to date with your edits."),
        "offline": _("The download failed. Check your connection, then press Run to try again."),
        "crashed": _("Python stopped, perhaps for lack of memory. Run starts it afresh."),
        "unsupported": _("Python could not start in this browser. The notebook has the same code."),
        "blocked": _("This needs a cell above, which has an error."),
        "goThere": _("Go to that cell"),
        "was": _("The book has {value}."),
        "unknown": _("This cannot be computed from your values. The book has {value}."),
        "stale": _("This figure still shows the book's values: it cannot be drawn here with yours."),
        "broken": _("The passage above no longer holds for your values."),
        "unchecked": _("The passage above cannot be checked with your values."),
        "condition": _("The condition that fails"),
        "edited": _(
            "Showing your values. Numbers changed: {numbers}. Passages that no longer hold: {claims}."
        ),
        "restore": _("Restore the book's values"),
        "source": _("Source:"),
        "uses": _("It uses:"),
        "noSource": _("The source could not be loaded."),
    }


def add_words(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if not app.config.attnbook_python:
        return
    program = context.get("program_url")
    settings = {
        "size": app.config.attnbook_python,
        "page": page,
        "program": program,
        "chapters": {
            name: app.env.metadata[name]["checked"]
            for name in sorted(app.env.found_docs)
            if app.env.metadata[name].get("checked")
        },
        "words": _menu_words() | (_cell_words() if program else {}),
    }
    context["live"] = json.dumps(settings, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
