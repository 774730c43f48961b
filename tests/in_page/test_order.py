"""A cell runs what it needs and no more, and gets what running the page from the top would give it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

IMPORTS = "import numpy as np\nimport attnbook as ab\nfrom attnbook.exercises import check"
STUB = "def f(scores):\n    ...\n\ncheck('stable-softmax', f)"
RIGHT = STUB.replace("...", "return ab.softmax(scores)")
CHECKED = {"exercise": "stable-softmax"}

STATEMENTS = st.builds(
    str.format,
    st.sampled_from(
        [
            "{0} = [{2}]",
            "{0} = {1} + [{2}]",
            "{0}.append({2})",
            "{0}[0] = len({1})",
            "{0} += [{2}]",
            "if len({1}) % 2:\n    {0} = [{2}]",
            "for i in range({2}):\n    {0} = {1} + [i]\n{0} = {0}[:]",
            "def f():\n    return {0}[:]",
            "{0} = f()",
            "{0} = [f() and x for x in {1}]",
        ]
    ),
    st.sampled_from("abc"),
    st.sampled_from("abc"),
    st.integers(1, 3),
)
CELLS = st.lists(STATEMENTS, min_size=1, max_size=3).map("\n".join)
START = "a, b, c = [0], [1], [2]\ndef f():\n    return [9]"


def from_the_top(cells, expression):
    names = {}
    exec("\n".join(cells), names)
    return str(eval(expression, names))


@given(st.lists(CELLS, min_size=1, max_size=5), st.data())
def test_the_prose_gets_what_plain_python_would_give(page, cells, data):
    expression = data.draw(st.sampled_from(["a", "b", "c", "f()"]))
    book = [START, *cells]
    reader = page(*book, ("eval", expression))
    assert reader.run(len(book)) == from_the_top(book, expression)
    for _ in range(3):
        edits = data.draw(st.dictionaries(st.integers(1, len(cells)), CELLS, max_size=2))
        reply = reader.follow(len(book), edits)
        shown = reply["outputs"][0]["text"] if reply else from_the_top(book, expression)
        assert shown == from_the_top([edits.get(place, code) for place, code in enumerate(book)], expression)


def test_only_what_is_needed_runs_and_only_once(page):
    reader = page("a = 1", "slow = 2", "for slow in (3,):\n    b = a + slow", "b")
    assert (reader.run(3), reader.started) == ("4", [0, 2, 3])
    assert (reader.run(3), reader.started) == ("4", [3])


def test_an_exercise_waits_for_no_study_even_an_edited_one(page):
    reader = page(IMPORTS, "scores = np.ones(2)", ("hidden", "f = 1"), ("answer", STUB, CHECKED))
    study = "import attnbook as ab\nscores = ab.softmax([1])\nnp.studied = True"
    reader.run(3, {0: IMPORTS + "\nimport absent", 1: study, 3: RIGHT})
    assert reader.reply["passed"]
    assert not hasattr(np, "studied")


def test_an_edit_stops_where_the_values_are_the_same_again(page):
    reader = page("data, point = [1], 2", "study = data * 2", ("eval", "study"), ("eval", "point"))
    edits = {0: "data, point = [1], 3"}
    assert reader.follow(2, edits) is None
    assert 1 not in reader.started
    assert reader.follow(3, edits)["outputs"] == [{"type": "value", "text": "3"}]
    assert reader.follow(3, {0: "data = [1]"})["failed"]


@pytest.mark.parametrize(
    "change", ["x[0] += 5", "view = x[:1]\nview += 5", "np.add.at(x, 0, 5)", "def g():\n    x[0] = 5\ng()"]
)
def test_a_change_in_place_is_passed_on_once_and_can_be_taken_back(page, change):
    reader = page(IMPORTS, "x = np.zeros(2)", "x.shape", "print(x)")
    for _ in range(2):
        reader.run(2, {2: change})
        assert reader.run(3, {2: change}) == "[5. 0.]\n"
    assert reader.run(3) == "[0. 0.]\n"


def test_a_generator_goes_on_from_cell_to_cell(page):
    cells = [IMPORTS, "rng = np.random.default_rng(0)", "skipped = rng.random(3)"]
    assert page(*cells, ("eval", "rng.random()")).run(3) == from_the_top(cells, "rng.random()")


def test_classes_and_star_imports_reach_later_cells(page):
    model = "from math import *\nclass Circle:\n    def area(self):\n        return np.round(pi * r**2)"
    assert page(IMPORTS, model, "circle = Circle()", "r = 2\nprint(circle.area())").run(3) == "13.0\n"


def test_no_solution_and_no_old_code_can_make_an_answer_pass(page):
    reader = page(IMPORTS, ("cell", RIGHT, {"solution": "one"}), ("answer", STUB, CHECKED), "f")
    assert "Correct" in reader.run(1)
    assert "Correct" in reader.run(2, {2: RIGHT})
    for answer in (STUB, "check('stable-softmax', f)", "print('Correct')", RIGHT + "\n1 / 0"):
        reader.run(2, {2: answer})
        assert not reader.reply["passed"]
    assert "NameError" in reader.run(3, {2: RIGHT})


def test_an_answer_may_use_an_earlier_one_but_is_not_held_up_by_it(page):
    reader = page(IMPORTS, ("answer", ""), ("answer", STUB, CHECKED))
    reader.run(2, {1: "g = ab.softmax", 2: "check('stable-softmax', g)"})
    assert reader.reply["passed"]
    reader.run(2, {1: "import numpy as np, attnbook as ab\n1 / 0", 2: RIGHT})
    assert reader.reply["passed"]


def test_a_hidden_cell_cannot_change_what_the_reader_sees(page):
    reader = page("h = 1", ("hidden", "h = 2"), "h", ("eval", "h"))
    assert (reader.run(2), reader.run(3)) == ("1", "2")


@pytest.mark.parametrize("fault", ["a = 1 / 0", "a = ("])
def test_a_cell_points_to_the_error_above_that_holds_it_up(page, fault):
    reader = page("a = 1", "b = a", "b")
    assert "Error" in reader.run(2, {0: fault})
    assert (reader.reply["failed"], reader.reply["blockedBy"]) == (True, 0)


def test_a_claim_names_each_condition_that_fails_and_still_defines_its_names(page):
    claim = "for n in (1,):\n    assert a > 0 and a < 5 and a != 7\n    b = a + n"
    reader = page("a = 1", ("claim", claim), ("eval", "b"))
    assert reader.follow(1, {0: "a = 7"})["broken"] == ["a < 5", "a != 7"]
    assert reader.follow(2, {0: "a = 7"})["outputs"][0]["text"] == "8"


def test_a_claim_that_cannot_be_worked_out_is_not_called_false(page):
    claims = ("claim", "assert [0, 1][a]"), ("claim", "np.testing.assert_equal(a, 1)")
    reader = page("import numpy as np\na = 1", *claims)
    unknown, false = (reader.follow(number, {0: "import numpy as np\na = 7"}) for number in (1, 2))
    assert (unknown["failed"], unknown["broken"]) == (True, [])
    assert (false["failed"], false["broken"]) == (False, ["np.testing.assert_equal(a, 1)"])


def test_a_figure_under_changed_results_is_left_behind_if_it_starts_from_their_data(page):
    figure = ("output", "data")
    reader = page("data = 1\nx = data", "y = x", figure, ("output", "0"), "z = data", figure)
    replies = [reader.follow(number, {0: "data = 1\nx = 3 * data"}) for number in (2, 3, 5)]
    assert [reply and reply["outputs"] for reply in replies] == [[], None, None]
    assert reader.follow(2, {0: "data = 1\nx = data  # a remark"}) is None
