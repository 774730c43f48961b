"""The built site's notebooks must run for a reader: alone, in an empty folder. Build the site first."""

import json
import re
from functools import partial

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from attnbook.publishing._site._messages import translate

from ..built import LANGUAGE, SITE, pages_with
from .same_code import is_what_the_build_ran

say = partial(translate, LANGUAGE)
CORRECT = re.compile(say("Correct on all {count} inputs.").format(count=r"\d+"))
CHAPTERS = pages_with("_downloads/{}.ipynb")
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


def notebook_of(chapter):
    return nbformat.read(SITE / LANGUAGE / "_downloads" / f"{chapter}.ipynb", as_version=4)


def code_cells(chapter):
    return [cell for cell in notebook_of(chapter).cells if cell.cell_type == "code"]


def needs_running(chapter):
    """The first always runs, for the cell that opens them all."""
    program = SITE / LANGUAGE / "_programs" / f"{chapter}.json"
    opening, *cells = code_cells(chapter)
    if chapter == CHAPTERS[0] or opening.source != code_cells(CHAPTERS[0])[0].source or not program.exists():
        return True
    try:
        return not is_what_the_build_ran(cells, json.loads(program.read_bytes()))
    except SyntaxError:  # IPython's own syntax, or a fault
        return True


@pytest.mark.parametrize(
    ("built", "exported", "stub", "same"),
    [
        ("x = 1; assert x\ny = x", "x = 1  # 一\ny = x", "def f(): ...", True),
        ("x = 1; assert x\ny = x", "y = x", "def f(): ...", False),
        ("x = 1\ny = x", "y = x\nx = 1", "def f(): ...", False),
        ("x = 1", "x = 1\nprint(y)", "def f(): ...", False),
        ("x = 1", "x = 1", "def g(): ...", False),
        ("f = 1", "f = 1", "def f(): ...", False),
        ("assert (z := 1)\ny = z", "y = z", "def f(): ...", False),
        ("for i in x:\n    assert i\n    y.append(i)", "", "def f(): ...", False),
    ],
)
def test_other_code_is_told_from_the_builds(built, exported, stub, same):
    cells = [new_code_cell(exported), new_code_cell(stub, metadata={"tags": ["exercise"]})]
    steps = [{"kind": "cell", "source": built, "solution": ""}, {"kind": "answer", "source": "def f(): ..."}]
    assert is_what_the_build_ran(cells, steps) == same


def test_code_that_needs_a_solution_is_told_from_the_builds():
    solution = {"kind": "cell", "source": "x = 1", "solution": "one"}
    for code, same in [("def f(x): return x", True), ("y = x", False), ("def f(): return x", False)]:
        steps = [solution, {"kind": "cell", "source": code, "solution": ""}]
        assert is_what_the_build_ran([new_code_cell(code)], steps) == same


@every_chapter
def test_only_the_readers_code_is_checked(chapter):
    for cell in code_cells(chapter):
        assert "exercise" in cell.metadata.get("tags", []) or not re.search(r"\bcheck\(", cell.source)
    assert not CORRECT.search(nbformat.writes(notebook_of(chapter)))


@every_chapter
def test_no_label_is_left_without_its_link(chapter):
    prose = "\n".join(cell.source for cell in notebook_of(chapter).cells if cell.cell_type == "markdown")
    for label in ("Full entry", "This has moved. Go to its new place.", "Download as a notebook"):
        assert not re.search(rf"(?<!\[){re.escape(say(label))}\s*$", prose, re.MULTILINE)


@every_chapter
def test_the_prose_has_no_raw_markup(chapter):
    notebook = notebook_of(chapter)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            assert not re.search(
                r"\{[a-z:-]+\}`|^(```|:::)+\{|^\([a-z-]+\)=|\\const", cell.source, re.MULTILINE
            )


@every_chapter
def test_it_runs_from_top_to_bottom(chapter, tmp_path, monkeypatch):
    if not needs_running(chapter):
        pytest.skip("the build ran the same code")
    notebook = notebook_of(chapter)
    monkeypatch.delenv("ATTNBOOK_LANG", raising=False)
    check = f'assert attnbook.language.get_language() == "{LANGUAGE}"'
    notebook.cells.insert(2, new_code_cell(check))
    # This environment is the developer's, so the cell must find nothing to install in it.
    notebook.cells[1].source = re.sub(r"(?m)^ONLINE = .*", 'ONLINE = ""', notebook.cells[1].source)
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=this_python, timeout=300, resources={"metadata": {"path": tmp_path}})
    client.execute(cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert not CORRECT.search(nbformat.writes(notebook))
