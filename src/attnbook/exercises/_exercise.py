"""What an exercise is, and where they are found: each module of ``_chapters`` has ``exercises()``."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from attnbook.exercises import _chapters

Answer = Callable[..., Any]
Case = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """A right answer, the inputs to try, and wrong answers that readers are likely to write."""

    name: str
    reference: Answer  # its parameter names label the inputs in a report
    cases: Callable[[np.random.Generator], Iterable[Case]]  # smallest first: a report shows the first to fail
    slips: Mapping[str, Answer]  # a hint, and the wrong answer that earns it
    tolerance: float = 1e-6


@cache
def _chapters_containing(text: str) -> list[str]:
    """Searching the files' text spares a page from importing every other chapter's exercises."""
    files = sorted(Path(_chapters.__file__).parent.glob("[a-z]*.py"))
    return [file.stem for file in files if text in file.read_text(encoding="utf-8")]


def _exercises_of(chapters: list[str]) -> list[Exercise]:
    modules = [import_module(f"{_chapters.__name__}.{chapter}") for chapter in chapters]
    return [exercise for module in modules for exercise in module.exercises()]


def all_exercises() -> list[Exercise]:
    """Every exercise, with its hints in the current language."""
    return _exercises_of(_chapters_containing(""))


def find_exercise(name: str) -> Exercise:
    """The exercise of this name."""
    for exercise in _exercises_of(_chapters_containing(f'"{name}"')):
        if exercise.name == name:
            return exercise
    names = sorted(exercise.name for exercise in all_exercises())
    raise ValueError(f"name must be one of {', '.join(names)}, got {name!r}")
