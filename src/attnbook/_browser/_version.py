"""A page's code with one set of edits: what each step needs from above, and what it gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from attnbook._browser._interpreter import Result, Step
from attnbook._browser._values import Value


class Blocked(Exception):
    """A step cannot run, because one that it needs has failed."""

    def __init__(self, step: Step, result: Result) -> None:
        self.step, self.result = step, result


class Version:
    """``edits`` holds the reader's code by place. ``run`` gives a step's result on given inputs."""

    def __init__(
        self, steps: Sequence[Step], edits: Mapping[int, str], run: Callable[[Step, dict[str, Value]], Result]
    ) -> None:
        self.steps = [
            replace(step, source=edits[step.place], original=step.source)
            if edits.get(step.place, step.source) != step.source
            else step
            for step in steps
        ]
        self.results: dict[Step, Result] = {}
        self._run = run
        self._scope, self._late = cache(self._find_scope), cache(self._find_late)

    def _find_scope(self, step: Step) -> dict[str, Step]:
        """The step that last set each name, among those that this one may see.

        Code that the reader sees takes nothing from code that they cannot. A solution's names stay in the
        solution. An answer may use an earlier answer, for names that the book's own cells lack.
        """
        above = self.steps[: step.number]
        kinds = {"cell"} if step.kind in ("cell", "answer") else {"cell", "output", "hidden", "claim"}
        answers = [other for other in above if other.kind == step.kind == "answer"]
        shared = [other for other in above if other.kind in kinds and other.solution in ("", step.solution)]
        return _setters(answers) | _setters(shared)

    def setter(self, name: str, step: Step) -> Step | None:
        scope = self._scope(step)
        return scope.get(name) or scope.get("*")

    def _find_late(self, step: Step) -> set[str]:
        """What the functions that have reached this step, or that it defines, read when they are called."""
        setters = filter(None, (self.setter(name, step) for name in step.names.reads))
        return step.names.late.union(*map(self._late, setters))

    def needs(self, step: Step) -> list[str]:
        """The names to give a step, in the order in which the page sets them."""
        names = step.names.reads | (self._late(step) - step.names.late)
        setters = {name: setter for name in names if (setter := self.setter(name, step))}
        return sorted(setters, key=lambda name: (setters[name].number, name))

    def value(self, name: str, step: Step) -> Value | None:
        """What a name stands for when a step starts."""
        setter = self.setter(name, step)
        if setter is None:
            return None
        result = self.result(setter)
        if result.error and (name in setter.names.sets or name not in result.values):
            raise Blocked(setter, result)
        return result.values.get(name)

    def inputs(self, step: Step) -> dict[str, Value]:
        return {name: value for name in self.needs(step) if (value := self.value(name, step))}

    def result(self, step: Step) -> Result:
        if step not in self.results:
            self.results[step] = self._run(step, self.inputs(step))
        return self.results[step]


def _setters(steps: Sequence[Step]) -> dict[str, Step]:
    setters: dict[str, Step] = {}
    generators: set[str] = set()
    for step in steps:
        names = step.names
        # The reader's code may change in place whatever it uses, and any code advances a generator.
        used = names.reads if step.original is not None else names.reads & generators
        changed = {name for name in used & setters.keys() if name not in setters[name].names.imports}
        setters |= dict.fromkeys(changed | names.sets, step)
        # An import can run alone, so that an exercise need not wait for the rest of its cell.
        setters |= {name: replace(step, source=line) for name, line in names.imports.items()}
        generators |= names.generators
    return setters
