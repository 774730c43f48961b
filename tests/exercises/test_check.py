import sys

import numpy as np
import pytest

import attnbook as ab
from attnbook import language
from attnbook.exercises import check


def right(x_query, x, h):
    closeness = np.exp(-((x_query[:, None] - x) ** 2) / (2 * h**2))
    return closeness / closeness.sum(axis=1, keepdims=True)


def test_a_report_shows_the_first_failing_input_with_both_values():
    report = check("kernel-weights", lambda q, x, h: right(q, x, h) if len(x) > 1 else [[0.25]])
    assert not report
    assert repr(report).splitlines() == [
        "Not yet: input 2 of 5 fails.",
        "x_query = [0.5]  # shape (1,)",
        "x = [3.]  # shape (1,)",
        "h = 2.0",
        "Expected: [[1.]]  # shape (1, 1)",
        "Received: [[0.25]]",
    ]


def test_a_report_speaks_the_readers_language():
    with language.using("ja"):
        assert "正解です" in check("kernel-weights", right).message
        assert "各列の和が 1" in check("kernel-weights", lambda q, x, h: right(x, q, h).T).message


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (lambda q, x, h: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda q: q, "TypeError"),
        (lambda q, x, h: sys.exit(3), "SystemExit"),
        (lambda q, x, h: None, "returns nothing yet"),
        (lambda q, x, h: "weights", "'weights'"),
        (lambda q, x, h: [[1], [2, 3]], "[[1], [2, 3]]"),
        (lambda q, x, h: right(q, x, h)[None], "shape (1, 2, 3)"),
        (lambda q, x, h: right(q, x, h) * np.nan, "nan"),
    ],
)
def test_a_broken_answer_is_reported_not_raised(answer, shown):
    report = check("kernel-weights", answer)
    assert not report.passed
    assert shown in report.message


def test_an_answer_may_change_its_arguments():
    def destructive(x_query, x, h):
        weights = right(x_query, x, h)
        x[:] = 0
        return weights.tolist()

    assert check("kernel-weights", destructive)


def test_misuse_of_check_itself_is_raised():
    with pytest.raises(ValueError, match=r"one of .*kernel-weights.* got 'kernel_weights'"):
        check("kernel_weights", right)
    with pytest.raises(TypeError, match="the function itself"):
        check("kernel-weights", np.ones(3))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("regression-by-attention", lambda q, x, y, h: ab.nadaraya_watson(q, x, y, bandwidth=h)),
        ("cancel-the-prior", lambda q, k: ab.attention(q, k, k)),
        ("cancel-the-prior", lambda q, k: ab.attention(q, k, k).T),
        ("cancel-the-prior", lambda q, k: ab.attention(q, k, k) / 2),
    ],
)
def test_forgetting_output_or_weights_earns_a_hint(name, answer):
    assert "Take .output or .weights." in check(name, answer).message


@pytest.mark.parametrize("huge", [list(range(10**5)), [[0.5] * 300] * 300, "x" * 10**5, [np.ones(900)] * 50])
def test_a_huge_result_is_shortened(huge):
    assert len(check("kernel-weights", lambda q, x, h: huge).message) < 2_500


def test_a_mask_of_numbers_is_refused_as_the_library_would_refuse_it():
    assert "dtype=bool" in check("padded-causal-mask", lambda real: np.tri(len(real)) * real).message
    assert check("padded-causal-mask", lambda real: (np.tri(len(real)) * real > 0).tolist())


def test_an_exception_comes_with_the_readers_line():
    def slipped(x_query, x, h):
        return ab.softmax(x, temperature=-h)

    assert (
        ": return ab.softmax(x, temperature=-h)\n    ValueError" in check("kernel-weights", slipped).message
    )
