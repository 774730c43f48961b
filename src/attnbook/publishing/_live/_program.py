"""A page's code as a list of steps, for the browser to run. ``attnbook._browser`` describes the kinds."""

import ast
import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import exercise_enumerable_node, exercise_node, solution_node

from attnbook.language import gettext as _
from attnbook.publishing._fingerprint import digest

_EXERCISE = (exercise_node, exercise_enumerable_node)


class Translator(HTML5Translator):
    """Writes a node's ``html`` dictionary as attributes of its tag."""

    def starttag(self, node: nodes.Element, tagname: str, *args: Any, **attributes: Any) -> str:
        attributes |= node.get("html", {})
        return super().starttag(node, tagname, *args, **attributes)


def _checked_name(code: str) -> str:
    call = re.search(r"""\bcheck\(["']([\w-]+)["']""", code)
    return call[1] if call else ""


def _stub(exercise: nodes.Element) -> nodes.Element | None:
    blocks = exercise.findall(nodes.literal_block)
    return next(
        (b for b in blocks if b["language"] == "python" and "library-source" not in b["classes"]), None
    )


def _exercises(doctree: nodes.document) -> list[nodes.Element]:
    return [node for node in doctree.findall(nodes.Element) if isinstance(node, _EXERCISE)]


def note_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Every page's menu counts the checked exercises of all pages."""
    app.env.metadata[app.env.docname]["checked"] = [
        exercise["label"]
        for exercise in _exercises(doctree)
        if (stub := _stub(exercise)) is not None and _checked_name(stub.astext())
    ]


def _statements(code: str) -> list[str]:
    """A hidden cell is cut up, so that an edit runs only the studies that it reaches."""
    try:
        return [ast.unparse(statement) for statement in ast.parse(code).body]
    except SyntaxError:  # IPython's own syntax, or a fault that has been reported already
        return [code]


def _steps(node: nodes.Element) -> Iterator[dict[str, str]]:
    if "expression" in node:
        yield {"kind": "eval", "source": node["expression"]}
    elif "hidden_code" in node:
        for code in _statements(node["hidden_code"]):
            claim = re.search(r"^\s*(assert\b|np\.testing\.)", code, re.MULTILINE)
            yield {"kind": "claim" if claim else "hidden", "source": code}
    elif "answer" in node:
        yield {"kind": "answer", "source": node.astext(), "exercise": _checked_name(node.astext())}
    elif (listing := _listing(node)) is not None:
        yield {"kind": "cell", "source": listing.astext()}
    elif "code" in node:
        yield {"kind": "output", "source": node["code"]}


def _listing(node: nodes.Element) -> nodes.Element | None:
    """The code that a cell shows, if this is a cell and it shows any."""
    parts = node.findall(nodes.container) if "code" in node else []
    shown = next((part for part in parts if part.get("nb_element") == "cell_code_source"), None)
    return None if shown is None else next(shown.findall(nodes.literal_block))


def _solution(node: nodes.Element | None) -> str:
    while node is not None and not isinstance(node, solution_node):
        node = node.parent
    return "" if node is None else str(node["ids"][0])


def _set_language(listing: nodes.Element, language: str) -> None:
    """So that code copied from this page answers in its language."""
    code = f'from attnbook.language import set_language\n\nset_language("{language}")\n\n{listing.astext()}'
    listing.rawsource, listing[:] = code, [nodes.Text(code)]


def _how_to_run(app: Sphinx, page: str) -> nodes.raw:
    """What stands where the page cannot run its code. A script replaces it where it can."""
    advice = _("To run the code, {notebook}.")
    if app.config.attnbook_python:
        advice = _("To run the code, read this page on the web with JavaScript on, or {notebook}.")
    link = f'<a href="_downloads/{page}.ipynb" download>{escape(_("download it as a notebook"))}</a>'
    return nodes.raw(text=f'<p class="how-to-run">{escape(advice).format(notebook=link)}</p>', format="html")


def number_steps(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """List the steps, and mark the place of each in the HTML."""
    cells = [node for node in doctree.findall(nodes.container) if _listing(node) is not None]
    if cells and app.config.language != "en":
        _set_language(next(cells[0].findall(nodes.literal_block)), app.config.language)
    if cells and page != app.config.root_doc:  # which has no notebook
        cells[0].parent.insert(cells[0].parent.index(cells[0]), _how_to_run(app, page))
    for exercise in _exercises(doctree) if cells else []:
        if (answer := _stub(exercise)) is None:
            exercise += (answer := nodes.container())
        answer["answer"] = exercise["label"]
    program = []
    for place, node in enumerate(node for node in doctree.findall(nodes.Element) if any(_steps(node))):
        steps = [step | {"place": place, "solution": _solution(node)} for step in _steps(node)]
        program += steps
        node["html"] = {"data-place": place} | _attributes(node, steps[0])
    doctree["program"] = program if cells else []


def _attributes(node: nodes.Element, step: dict[str, Any]) -> dict[str, str]:
    if step["kind"] == "answer":
        checked = {"data-exercise": step["exercise"]} if step["exercise"] else {}
        return {"data-cell": "", "data-answer": node["answer"], **checked}
    names = {"cell": "data-cell", "eval": "data-eval", "claim": "hidden", "hidden": "hidden"}
    return {names[step["kind"]]: ""} if step["kind"] in names else {}


def write_program(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or not doctree.get("program") or not app.config.attnbook_python:
        return
    text = json.dumps(doctree["program"], ensure_ascii=False)
    file = Path(app.outdir, "_programs", f"{page}.json")
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    context["program_url"] = context["pathto"](f"_programs/{page}.json", 1) + f"?v={digest([], text)[:8]}"
