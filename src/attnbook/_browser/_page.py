"""What a page asks of Python: take these steps, run this cell, and say what my edits do to this step."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attnbook._browser._comparison import Comparison
from attnbook._browser._interpreter import Interpreter, Result, Step
from attnbook._browser._values import Value
from attnbook._browser._version import Blocked, Version

Message = dict[str, Any]
Edits = Iterable[tuple[int, str]]  # a place, and the reader's code for it

_KEPT = 3  # results a step: the book's, and the reader's latest


class Page:
    """``tell`` hears of each step that starts, and of each output of the cell that was asked for."""

    def __init__(self, tell: Callable[[Message], object]) -> None:
        self._tell = tell
        self._interpreter = Interpreter()
        self._out_of_memory = False

    def open(self, program: Sequence[Message]) -> None:
        self._steps = [Step(number, **step) for number, step in enumerate(program)]
        self._kept: list[dict[object, Result]] = [{} for _ in program]

    def _result(self, step: Step, inputs: dict[str, Value], *, asked: bool = False) -> Result:
        """A step runs again only if it was asked for, or its code or inputs are new."""
        kept = self._kept[step.number]
        key = step.source, frozenset((name, value.fingerprint) for name, value in inputs.items())
        result = kept.pop(key, None)
        if result is None or asked or result.error is ConnectionError:
            self._tell({"started": step.place})
            watch = (lambda output: self._tell({"output": output})) if asked else (lambda output: None)
            result = self._interpreter.execute(step, inputs, watch)
            self._out_of_memory |= issubclass(result.error or Exception, MemoryError)
        kept[key] = result
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        return result

    def run(self, place: int, edits: Edits) -> Message:
        """Run the cell at a place. ``used`` lists the places of the code that it took values from."""
        mine = Version(self._steps, dict(edits), self._result)
        step = next(step for step in mine.steps if step.place == place)
        try:
            reply = _reply(self._result(step, mine.inputs(step), asked=True))
        except Blocked as blocked:
            reply = _blocked(blocked)
        return reply | {"used": [step.place for step in mine.results], "outOfMemory": self._out_of_memory}

    def follow(self, number: int, edits: Edits) -> Message | None:
        """What a step gives with these edits, or None if they make no difference to it.

        A figure that cannot follow them gives no output.
        """
        mine, book = (Version(self._steps, each, self._result) for each in (dict(edits), {}))
        comparison = Comparison(mine, book)
        try:
            if comparison.changes(number):
                return _reply(mine.result(mine.steps[number]))
        except Blocked as blocked:
            return _blocked(blocked)
        return _reply(Result([])) if comparison.leaves_behind(number) else None


def _blocked(blocked: Blocked) -> Message:
    return _reply(Result(blocked.result.outputs, error=Blocked)) | {"blockedBy": blocked.step.place}


def _reply(result: Result) -> Message:
    return {
        "outputs": result.outputs,
        "failed": bool(result.error),
        "broken": result.broken,
        "passed": result.passed,
    }
