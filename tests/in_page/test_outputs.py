import json
import subprocess
import sys

import numpy as np
import pytest

from attnbook import language
from attnbook._browser._outputs import described


def test_a_traceback_holds_only_the_readers_lines(page):
    reader = page("import attnbook as ab\ndef f():\n    return ab.softmax([1], temperature=0)", "x = 1\nf()")
    assert reader.run(1).splitlines()[:-1] == [
        "line 2",
        "    f()",
        "line 3 of a cell above",
        "    return ab.softmax([1], temperature=0)",
    ]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("def f(): g()\ndef g(): f()\nf()", "RecursionError"),
        ("x = 1\ny = (2 3)", "line 2\n    y = (2 3)"),
        ("x　= 1", "full-width"),
        ("print(“a”)", "curly"),
        ("import matplotlib.pyplot as plt", "call plot(x, y)"),
        ("input()", "Write the value in the code"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("raise MemoryError", "ran out of memory"),
        ("raise ValueError('x' * 10**6)", "ValueError: xxx"),
        ("return 1", "outside function"),
    ],
)
def test_an_error_is_short_and_names_its_cause(page, code, shown):
    reader = page(code)
    text = reader.run(0)
    assert shown in text
    assert len(text) < 1_100
    assert "<step" not in text
    assert reader.reply["failed"]


@pytest.mark.parametrize("output", ["print('x')", "display(1)", "print('x' * 10**6)"])
def test_endless_output_ends_even_within_a_try(page, output):
    text = page(f"while True:\n    try: {output}\n    except Exception: pass").run(0)
    assert text.endswith("more than 20,000 characters.")
    assert len(text) < 20_100


def test_output_keeps_its_order_and_a_long_value_is_shortened(page):
    text = page("import warnings\nprint(1)\ndisplay(2)\nwarnings.warn('3')\nlist(range(10**5))").run(0)
    assert text.startswith("1\n2UserWarning: 3[0, 1, 2")
    assert len(text) < 4_100


def test_settings_do_not_outlast_a_cell(page):
    code = (
        "import numpy as np, attnbook.language as l\nnp.set_printoptions(precision=1)\nl.set_language('ja')"
    )
    page(code).run(0)
    assert (np.get_printoptions()["precision"], language.get_language()) == (8, "en")


def test_a_table_is_shaded_by_size_and_says_what_it_leaves_out():
    table = described(np.array([[1 / 3, -2], [np.nan, np.inf]]))
    assert (table["rows"], table["shades"]) == ([["0.333", "-2"], ["nan", "inf"]], [[0.17, -1], [0, 0]])
    assert described(np.array([[0.12345, 100]]))["rows"] == [["0.12345", "100"]]
    assert described(np.eye(2, dtype=bool))["rows"] == [["True", "False"], ["False", "True"]]
    assert described(np.zeros((40, 3)))["text"].endswith("the first 32 rows and 3 columns are shown")
    assert [described(np.zeros(shape))["type"] for shape in (3, (0, 2), (1, 1, 1))] == ["value"] * 3


WITHOUT_MATPLOTLIB = """
import json, sys
from attnbook._browser._worker import start
program = [
    {"kind": "cell", "place": 0, "source": "names, scores = ['a', 'b'], [1, 2]"},
    {"kind": "hidden", "place": 1, "source": "from attnbook.figures.softmax import steps"},
    {"kind": "output", "place": 2, "source": "steps(scores[:2], names)"},
]
answer = start("en", lambda message: None, lambda name: None)
answer(json.dumps(["open", program]))
for scores in ([1, 2, 3], [2, 1]):
    print(answer(json.dumps(["follow", 2, [[0, f"names, scores = ['a', 'b'], {scores}"]]])))
assert "matplotlib.backend_bases" not in sys.modules
"""


def test_a_figure_is_reported_only_if_what_it_is_given_changes():
    result = subprocess.run([sys.executable, "-c", WITHOUT_MATPLOTLIB], capture_output=True, check=True)
    unchanged, changed = map(json.loads, result.stdout.splitlines())
    assert (unchanged, changed["outputs"][0]["type"]) == (None, "figure")
