"""Every exercise, as the pages print it."""

import re

import numpy as np
import pytest

import attnbook
from attnbook.exercises import check
from attnbook.exercises._exercise import all_exercises

from ..built import DOCS, LANGUAGE, LANGUAGES, is_finished_chapter, source

CHAPTERS = sorted(page.stem for page in (DOCS / LANGUAGE).glob("*.md") if is_finished_chapter(page.stem))
EXERCISES = all_exercises()
FENCE = re.compile(r"^```(python|\{code-cell\}.*)\n(?::.*\n)*((?:(?!```).*\n)*)```$", re.MULTILINE)


def printed(name, language, kind):
    """The reports of the blocks of one kind that check this exercise."""
    reports = []
    for page in sorted((DOCS / language).glob("*.md")):
        for fence, code in FENCE.findall(page.read_text(encoding="utf-8")):
            if fence.startswith(kind) and f'check("{name}"' in code:
                exec(code, {"np": np, "ab": attnbook, "check": lambda *given: reports.append(check(*given))})
    return reports


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", [exercise.name for exercise in EXERCISES])
def test_the_printed_solution_passes_and_the_stub_does_not(name, language):
    (solution,), (stub,) = printed(name, language, "{code-cell}"), printed(name, language, "python")
    assert solution.passed, solution
    assert not stub.passed


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_each_slip_fails_and_earns_its_own_hint(exercise):
    assert exercise.slips
    for hint, slip in exercise.slips.items():
        report = check(exercise.name, slip)
        assert not report.passed, hint
        assert [other for other in exercise.slips if other in report.message] == [hint]


def test_there_are_chapters():
    assert CHAPTERS


def test_names_are_unique():
    assert len({exercise.name for exercise in EXERCISES}) == len(EXERCISES)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_chapter_has_three_exercises_and_checks_two(chapter):
    assert source(chapter).count("{solution-start}") >= 3
    assert len(set(re.findall(r'check\("([\w-]+)"', source(chapter)))) >= 2
