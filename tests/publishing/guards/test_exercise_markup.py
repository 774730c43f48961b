"""One small site holds every way to get an exercise's directives wrong."""

import subprocess
import sys

import pytest

CONF = """
numfig = True
extensions = ["myst_parser", "attnbook.publishing._site", "attnbook.publishing._guards._exercises"]
"""
START, END = "```{solution-start} ex\n```\n", "```{solution-end}\n```\n"
PAIR = START + "Text.\n" + END
INDEX = (
    "# Valid\n```{toctree}\n:glob:\n*\n```\n"
    "```{exercise-start}\n:label: ex\n```\nTry.\n```{exercise-end}\n```\n"
    "```{solution} ex\n:label: answer\nSee {ref}`linked`.\n```\n" + PAIR
)
FAULTS = {
    "typo": (PAIR + PAIR.replace("ex", "ex-typo", 1), 7, "the solution is to ex-typo, but no exercise"),
    "linked": ("```{solution} ex-gone\n:label: linked\n```\n", 2, "the solution is to ex-gone"),
    "circular": ("```{solution} answer\n```\n", 2, "the solution is to answer"),
    "unclosed": (PAIR + START, 7, "{solution-start}: no {solution-end} closes it"),
    "reopened": (START + PAIR, 2, "{solution-start}: no {solution-end} closes it"),
    "divided": (START + "## Heading\n" + END, 2, "{solution-start}: no {solution-end} closes it"),
    "unopened": (PAIR + END, 7, "{solution-end}: no {solution-start} opens it"),
    "crossed": ("```{exercise-start}\n```\n" + END, 2, "{exercise-start}: no {exercise-end} closes it"),
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    book = tmp_path_factory.mktemp("exercises")
    pages = {f"{name}.md": f"# Page\n{text}" for name, (text, _, _) in FAULTS.items()}
    for name, text in {"conf.py": CONF, "index.md": INDEX, **pages}.items():
        (book / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "sphinx", "-qW", "--no-color", book, book / "en"]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stderr


@pytest.mark.parametrize("page", FAULTS)
def test_the_fault_is_named_at_its_line(printed, page):
    _, line, message = FAULTS[page]
    assert f"{page}.md:{line}: WARNING: {message}" in printed


def test_nothing_else_is_printed(printed):
    assert len(printed.splitlines()) == len(FAULTS), printed
