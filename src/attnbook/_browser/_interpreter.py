"""Run one step, on copies of the values that it needs."""

import ast
import builtins
import linecache
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from attnbook._browser._errors import FILE_PREFIX, explain
from attnbook._browser._names import Names, names_in
from attnbook._browser._outputs import Output, Screen, described, shortened
from attnbook._browser._values import Value, copies, fingerprint
from attnbook.exercises import Report
from attnbook.exercises._check import latest_reports
from attnbook.language import get_language, using
from attnbook.language import gettext as _
from attnbook.widgets import plot


@dataclass(frozen=True)
class Step:
    number: int
    kind: str
    source: str
    place: int  # the element of the page that it belongs to
    solution: str = ""  # the solution that it stands in, if any
    exercise: str = ""  # for an answer, the name that it is checked under
    original: str | None = None  # the book's source, if the reader has changed it

    @property
    def names(self) -> Names:
        """Code that does not parse still stands for what the book's did, so what needs it finds the error."""
        return names_in(self.source) or names_in(self.original or "") or Names()


@dataclass
class Result:
    outputs: list[Output]
    values: dict[str, Value] = field(default_factory=dict)
    error: type[BaseException] | None = None
    broken: list[str] = field(default_factory=list)  # the conditions of a claim that fail
    passed: bool = False


class _SoftAssertions(ast.NodeTransformer):
    """Each part of an assertion reports its failure and goes on, so that the reader hears of them all."""

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        joined = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
        parts = map(ast.unparse, getattr(node.test, "values", []) if joined else [node.test])
        return [_attempt(f"assert ({part})", part) for part in parts]

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        code = ast.unparse(node)
        return _attempt(code, code) if code.startswith("np.testing.") else node


def _attempt(code: str, condition: str) -> ast.stmt:
    return ast.parse(f"try: {code}\nexcept AssertionError: __broken__({condition!r})").body[0]


def _import(name: str, *arguments: Any, **options: Any) -> Any:
    if name.partition(".")[0] == "matplotlib":  # the library's own imports get a stand-in
        raise ModuleNotFoundError("No module named 'matplotlib'")
    return builtins.__import__(name, *arguments, **options)


def _input(prompt: object = "") -> str:
    raise RuntimeError(_("input() cannot ask here. Write the value in the code."))


class Interpreter:
    """All steps share one dictionary of globals, refilled for each: so a function sees its caller's page."""

    def __init__(self) -> None:
        self._globals: dict[str, Any] = {}
        self._builtins = vars(builtins) | {"__import__": _import, "input": _input}

    def execute(self, step: Step, inputs: Mapping[str, Value], watch: Callable[[Output], object]) -> Result:
        screen = Screen(watch)
        result = Result(screen.outputs)
        file = f"{FILE_PREFIX}{step.number}>"
        linecache.cache[file] = (len(step.source), None, step.source.splitlines(keepends=True), file)
        self._builtins |= {
            "display": screen.display,
            "plot": wraps(plot)(lambda *given, **named: screen.display(plot(*given, **named))),
            "__broken__": result.broken.append,
        }
        latest_reports.clear()
        try:
            self._globals |= {"__name__": "__main__", "__builtins__": self._builtins, **copies(inputs)}
            with (
                redirect_stdout(screen),
                redirect_stderr(screen),
                warnings.catch_warnings(action="default"),
                using(get_language()),
            ):
                warnings.showwarning = screen.warn  # type: ignore[assignment]
                # NumPy keeps its settings in the context, so they do not outlast the step.
                copy_context().run(self._run, step, file, screen)
        except BaseException as error:
            result.error = type(error)
            screen.add({"type": "error", "text": explain(error, file)})
        else:
            result.passed = bool(latest_reports.get(step.exercise))
        result.values = {
            name: Value(thing, fingerprint(thing))
            for name, thing in self._globals.items()
            if not name.startswith("__") and step.kind != "eval"
        }
        self._globals.clear()
        return result

    def _run(self, step: Step, file: str, screen: Screen) -> None:
        tree = ast.parse(step.source.strip() if step.kind == "eval" else step.source, file)
        if step.kind == "claim":
            tree = _SoftAssertions().visit(tree)
        last = tree.body[-1] if tree.body else None
        value = None
        if isinstance(last, ast.Expr):
            exec(compile(ast.Module(tree.body[:-1], []), file, "exec"), self._globals)
            value = eval(compile(ast.Expression(last.value), file, "eval"), self._globals)
        else:
            exec(compile(tree, file, "exec"), self._globals)
        if step.kind == "eval":
            screen.add({"type": "value", "text": shortened(str(value), 200)})
        elif value is not None and not (step.exercise and isinstance(value, Report)):
            screen.add(described(value))
        if step.exercise:
            screen.add(_verdict(step.exercise))


def _verdict(exercise: str) -> Output:
    if exercise in latest_reports:
        return described(latest_reports[exercise])
    advice = _('Nothing was checked. End the cell with check("{name}", your_function).')
    return {"type": "warning", "text": advice.format(name=exercise)}
