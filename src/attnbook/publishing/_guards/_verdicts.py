"""A printed solution passes its own check. Outside a solution, a page may show a check that fails."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from attnbook.language import LANGUAGES, gettext, using
from attnbook.publishing._report import report

_ON_PURPOSE = "fails-on-purpose"
_CHECK = re.compile(r"""^(?!\s*assert\b)[^#\n]*\bcheck\(\s*["']""", re.MULTILINE)  # an assertion would raise


def require_passing_solutions(app: Sphinx, doctree: nodes.document) -> None:
    for solution in doctree.findall(solution_node):
        for cell in _parts(solution, "cell_code"):
            tags = cell["cell_metadata"].get("tags", ())
            if _ON_PURPOSE in tags:
                continue
            if "skip-execution" in tags:
                message = "the solution is not run: remove skip-execution, or show the code in a python fence"
                report(app.env, message, cell.line, "skip-execution")
            elif _ran_to_its_end(cell):
                _judge(app, cell)


def _parts(node: nodes.Element, kind: str) -> list[nodes.container]:
    return [part for part in node.findall(nodes.container) if part.get("nb_element") == kind]


def _ran_to_its_end(cell: nodes.Element) -> bool:
    """If not, the exception has been reported."""
    raised = any("traceback" in block["classes"] for block in cell.findall(nodes.literal_block))
    return cell["exec_count"] is not None and not raised


def _judge(app: Sphinx, cell: nodes.Element) -> None:
    code, printed = (
        "\n".join(part.astext() for part in _parts(cell, kind))
        for kind in ("cell_code_source", "cell_code_output")
    )
    checks = _CHECK.findall(code)
    passed, failed = _verdicts(printed)
    if failed:
        message = f"the solution fails its check: {failed[0]} If that is meant, tag the cell {_ON_PURPOSE}"
    elif len(passed) < len(checks):
        message = "the solution does not show that it passes: end the cell with check(...), or print it"
    else:
        return
    report(app.env, message, cell.line, checks[0] if checks else "{code-cell}")


def _verdicts(printed: str) -> tuple[list[str], list[str]]:
    """Those that pass and those that fail, in any language."""
    passed, failed = [], []
    for language in LANGUAGES:
        with using(language):
            passed += _occurrences(gettext("Correct on all {count} inputs."), printed)
            failed += _occurrences(gettext("Not yet: input {number} of {count} fails."), printed)
    return passed, failed


def _occurrences(message: str, printed: str) -> list[str]:
    return re.findall(r"\d+".join(map(re.escape, re.split(r"\{\w+\}", message))), printed)
