"""Runs a reader's answer beside the reference, and says what went wrong."""

import inspect
import reprlib
import textwrap
import traceback
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from attnbook.exercises._exercise import Answer, Case, Exercise, find_exercise
from attnbook.language import gettext as _
from attnbook.ops._types import Weighted

_LONGEST = 1500  # characters of one value in a report
_BRIEF = reprlib.Repr()
_BRIEF.maxlist, _BRIEF.maxtuple, _BRIEF.maxlevel, _BRIEF.maxother = 12, 12, 3, 400


@dataclass(frozen=True, repr=False)
class Report:
    """The verdict on an answer. It is true if the answer ``passed``, and prints as its ``message``."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


latest_reports: dict[str, Report] = {}  # by exercise: a page reads its ticks from here


def _run(answer: Answer, case: Case) -> Any:
    """The answer's result, or the exception that it raised. It gets copies, which it may change."""
    try:
        with np.errstate(all="ignore"):
            return answer(*deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _agree(received: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(received, BaseException) or isinstance(expected, BaseException):
        return type(received) is type(expected)
    if isinstance(expected, tuple):
        return (
            isinstance(received, tuple | list)
            and len(received) == len(expected)
            and all(_agree(a, b, tolerance) for a, b in zip(received, expected, strict=True))
        )
    try:
        got, wanted = np.asarray(received), np.asarray(expected)
        if wanted.dtype == bool and got.dtype != bool:  # the library would refuse it as a mask
            return False
        return got.shape == wanted.shape and np.allclose(got, wanted, tolerance, tolerance, equal_nan=True)
    except (TypeError, ValueError):  # not numbers at all
        return False


def _raised(error: BaseException, answer: Answer | None) -> str:
    """The exception, after the last line of the reader's own that it came through."""
    file = getattr(getattr(answer, "__code__", None), "co_filename", None)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = [f"{_('line {number}').format(number=f.lineno)}: {f.line}" for f in frames[-1:] if f.line]
    return "\n".join([*where, f"{type(error).__name__}: {error}"])


def _show(label: str, value: Any, answer: Answer | None = None) -> str:
    if isinstance(value, BaseException):
        shown = _raised(value, answer)
    elif isinstance(value, np.ndarray | np.generic):
        shown = np.array2string(
            np.asarray(value), precision=7, suppress_small=True, separator=", ", threshold=60
        )
        shown += f"  # shape {value.shape}" if value.ndim else ""
    else:
        shown = _BRIEF.repr(value)
    shown = shown if len(shown) <= _LONGEST else f"{shown[:_LONGEST]} ..."
    return f"{label}\n{textwrap.indent(shown, '    ')}" if "\n" in shown else f"{label} {shown}"


def _used_as_an_array(result: Any) -> bool:
    return isinstance(result, TypeError | AttributeError) and "'Weighted'" in str(result)


def _hints(exercise: Exercise, cases: list[Case], results: list[Any]) -> list[str]:
    """A slip is recognised when the answer behaves like it on every input."""

    def behaves_like(slip: Answer) -> bool:
        pairs = zip(cases, results, strict=True)
        return all(_agree(got, _run(slip, case), exercise.tolerance) for case, got in pairs)

    if all(result is None or result is ... for result in results):
        return [_("The function returns nothing yet.")]
    if any(isinstance(result, Weighted) or _used_as_an_array(result) for result in results):
        return [_("The library returns the output and the weights together. Take .output or .weights.")]
    wants_mask = np.asarray(_run(exercise.reference, cases[0])).dtype == bool
    if wants_mask and behaves_like(lambda *case: 1.0 * exercise.reference(*case)):
        return [_("The pattern is right, but a mask holds True and False, not numbers. Use dtype=bool.")]
    return [hint for hint, slip in exercise.slips.items() if behaves_like(slip)]


def check(name: str, answer: Answer) -> Report:
    """Try ``answer`` on the seeded inputs of the exercise called ``name``.

    The report, in the current language, shows the first input that fails, with the expected and the
    received value, and names the slip if it is a common one. An exception in ``answer`` is reported too.

    >>> check("kernel-weights", lambda x_query, x, h: None).passed
    False
    """
    exercise = find_exercise(name)
    if not callable(answer):
        raise TypeError(f"answer must be the function itself, not its result, got {type(answer).__name__}")
    latest_reports[name] = _judge(exercise, answer)
    return latest_reports[name]


def _judge(exercise: Exercise, answer: Answer) -> Report:
    cases = list(exercise.cases(np.random.default_rng(0)))
    results = [_run(answer, case) for case in cases]
    for number, (case, received) in enumerate(zip(cases, results, strict=True), start=1):
        expected = exercise.reference(*deepcopy(case))
        if not _agree(received, expected, exercise.tolerance):
            inputs = inspect.signature(exercise.reference).bind(*case).arguments
            raised = isinstance(received, BaseException)
            lines = [
                _("Not yet: input {number} of {count} fails.").format(number=number, count=len(cases)),
                *(_show(f"{parameter} =", value) for parameter, value in inputs.items()),
                _show(_("Expected:"), expected),
                _show(_("Your function raised:") if raised else _("Received:"), received, answer),
                *(_("Hint: {hint}").format(hint=hint) for hint in _hints(exercise, cases, results)),
            ]
            return Report(False, "\n".join(lines))
    return Report(True, _("Correct on all {count} inputs.").format(count=len(cases)))
