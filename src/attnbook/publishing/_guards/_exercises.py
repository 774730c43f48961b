"""Check what sphinx-exercise would crash on: a start or end without its partner, and a mistyped label.

What is at fault is taken out of the page, so that the build can go on to report everything else.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_exercise.nodes import exercise_end_node, solution_end_node, solution_node, solution_start_node

from attnbook.publishing._report import report

_ENDS = {"exercise-start": "exercise-end", "solution-start": "solution-end"}
_STARTS = {end: start for start, end in _ENDS.items()}


def _directive(node: nodes.Node) -> str:
    """The name of the start or end that made a node. It is empty for any other node."""
    if getattr(node, "gated", False):
        return "exercise-start"
    return {
        exercise_end_node: "exercise-end",
        solution_start_node: "solution-start",
        solution_end_node: "solution-end",
    }.get(type(node), "")


def _unpaired(document: nodes.document) -> Iterator[nodes.Node]:
    """A start pairs only with the next marker, if that is its end and is in the same section or box."""
    markers = list(document.findall(lambda node: bool(_directive(node))))
    while markers:
        marker = markers.pop(0)
        if (
            markers
            and markers[0].parent is marker.parent
            and _directive(markers[0]) == _ENDS.get(_directive(marker))
        ):
            markers.pop(0)
        else:
            yield marker


class _RequirePairs(SphinxTransform):
    default_priority = 0  # before sphinx-exercise's own check

    def apply(self, **kwargs: Any) -> None:
        vars(self.env).pop("sphinx_exercise_gated_registry", None)  # which leaves that check nothing to do
        if unpaired := list(_unpaired(self.document)):
            name = _directive(unpaired[0])  # the others may only follow from it
            if name in _ENDS:
                problem = f"no {{{_ENDS[name]}}} closes it in the same section or box, before another starts"
            else:
                problem = f"no {{{_STARTS[name]}}} opens it"
            report(self.env, f"{{{name}}}: {problem}", unpaired[0].line, f"{{{name}}}")
        for marker in unpaired:
            marker.parent.remove(marker)


class _RequireExercises(SphinxPostTransform):
    default_priority = 20  # before sphinx-exercise titles the solutions

    def run(self, **kwargs: Any) -> None:
        known = getattr(self.env, "sphinx_exercise_registry", {})
        exercises = {label for label, entry in known.items() if entry["type"].startswith("exercise")}
        for solution in list(self.document.findall(solution_node)):
            if (label := solution["target_label"]) not in exercises:
                message = f"the solution is to {label}, but no exercise being built has that label"
                report(self.env, message, solution.line, f"}} {label}")
                solution.parent.remove(solution)
        for label, entry in known.items():
            if label not in exercises and entry["node"]["target_label"] not in exercises:
                entry["node"].resolved_title = True  # or a link to it would look for the exercise again


def setup(app: Sphinx) -> None:
    app.add_transform(_RequirePairs)
    app.add_post_transform(_RequireExercises)
