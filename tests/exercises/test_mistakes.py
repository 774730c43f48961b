"""Answers as readers write them: wrong ones that few inputs expose, and right ones in other styles."""

import math

import numpy as np
import pytest

import attnbook as ab
from attnbook.exercises import check

WRONG, RIGHT = [], []


def wrong(name, hint=""):
    """The answer must fail, with a report that contains ``hint``."""
    return lambda answer: WRONG.append(pytest.param(name, answer, hint, id=answer.__name__))


def right(name):
    return lambda answer: RIGHT.append(pytest.param(name, answer, id=answer.__name__))


def shares(positive):
    return positive / positive.sum(axis=-1, keepdims=True)


@wrong("hard-lookup")
def two_coordinates_only(query, keys, values):
    return values[np.argmax(keys[:, :2] @ query[:2])]


@right("hard-lookup")
def last_in_sorted_order(query, keys, values):
    return values[np.argsort(keys @ query)[-1]]


@right("soft-lookup")
def before_meeting_overflow(query, keys, values):
    return np.average(values, axis=0, weights=np.exp(keys @ query))


@wrong("stable-softmax", "far apart")
def mean_subtracted(scores):
    return shares(np.exp(scores - scores.mean(axis=1, keepdims=True)))


@wrong("stable-softmax", "far apart")
def smallest_subtracted(scores):
    return shares(np.exp(scores - scores.min(axis=1, keepdims=True)))


@wrong("stable-softmax", "far apart")
def first_subtracted(scores):
    return shares(np.exp(scores - scores[:, :1]))


@right("stable-softmax")
def log_of_the_total_subtracted(scores):
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@wrong("masked-softmax", "hides an overflow")
def unshifted_with_nan_replaced(scores, mask):
    e = np.exp(np.where(mask, scores, -np.inf))
    return np.nan_to_num(e / e.sum(-1, keepdims=True))


@wrong("masked-softmax", "overflow or underflow")
def unshifted_with_a_guarded_total(scores, mask):
    e = np.exp(np.where(mask, scores, -np.inf))
    return e / np.maximum(e.sum(-1, keepdims=True), 1e-12)


@wrong("masked-softmax", "zeros for a row that has none")
def unshifted_and_unguarded(scores, mask):
    return shares(np.exp(np.where(mask, scores, -np.inf)))


@wrong("masked-softmax", "minus infinity, not zero")
def unshifted_with_scores_of_zero(scores, mask):
    return shares(np.exp(np.where(mask, scores, 0)))


@wrong("masked-softmax", "One maximum for the whole array")
def one_maximum_for_all_rows(scores, mask):
    kept = np.where(mask, scores, -np.inf)
    return np.nan_to_num(shares(np.exp(kept - kept.max())))


@wrong("masked-softmax")
def hidden_scores_count_as_zero_in_the_maximum(scores, mask):
    peak = (scores * mask).max(axis=1, keepdims=True)
    return np.nan_to_num(shares(np.exp(np.where(mask, scores, -np.inf) - peak)))


@wrong("masked-softmax")
def minus_a_thousand_for_infinity(scores, mask):
    return ab.softmax(np.where(mask, scores, -1000)) * mask


@right("masked-softmax")
def shifted_with_nan_replaced(scores, mask):
    kept = np.where(mask, scores, -np.inf)
    return np.nan_to_num(shares(np.exp(kept - kept.max(axis=1, keepdims=True))))


@right("masked-softmax")
def minus_a_billion_with_empty_rows_cleared(scores, mask):
    return ab.softmax(np.where(mask, scores, -1e9)) * mask


def error_of_separate_fits(x, y, h, guesses):
    for i in range(len(x)):
        weights = shares(np.exp(-((x[i] - np.delete(x, i)) ** 2) / (2 * h**2)))
        guesses[i] = weights @ np.delete(y, i)
    return np.mean((y - guesses) ** 2)


@wrong("leave-one-out", "y holds integers")
def guesses_of_the_same_type_as_y(x, y, h):
    return error_of_separate_fits(x, y, h, np.zeros_like(y))


@right("leave-one-out")
def guesses_as_floats(x, y, h):
    return error_of_separate_fits(x, y, h, np.zeros(len(y)))


@right("leave-one-out")
def infinitely_far_from_itself(x, y, h):
    distances = x[:, None] - x
    np.fill_diagonal(distances, np.inf)
    return np.mean((y - ab.softmax(-(distances**2) / (2 * h**2)) @ y) ** 2)


@wrong("paper-formula", "Scale first")
def mean_score_subtracted(query, key, value):
    scores = query @ key.T / np.sqrt(key.shape[1])
    return shares(np.exp(scores - scores.mean(axis=1, keepdims=True))) @ value


@wrong("paper-formula", "Scale first")
def largest_unscaled_score_subtracted(query, key, value):
    dots = query @ key.T
    return shares(np.exp(dots / np.sqrt(key.shape[1]) - dots.max(axis=1, keepdims=True))) @ value


@right("paper-formula")
def shifted_and_then_scaled(query, key, value):
    dots = query @ key.T
    return shares(np.exp((dots - dots.max(axis=1, keepdims=True)) / np.sqrt(key.shape[1]))) @ value


@wrong("unit-variance-divisor")
def root_rounded_down(d, query_sd, key_sd):
    return math.isqrt(d) * query_sd * key_sd


@right("unit-variance-divisor")
def root_of_the_variance(d, query_sd, key_sd):
    return math.sqrt(d * query_sd**2 * key_sd**2)


@wrong("temperature-slopes", "Divide by the temperature first")
def shift_not_divided(scores, temperature):
    w = shares(np.exp(scores / temperature - scores.max()))
    return (np.diag(w) - np.outer(w, w)) / temperature


@right("temperature-slopes")
def shifted_and_then_divided(scores, temperature):
    w = shares(np.exp((scores - scores.max()) / temperature))
    return w[:, None] * (np.eye(len(w)) - w) / temperature


@right("temperature-slopes")
def measured_by_nudging(scores, temperature):
    nudges = 1e-5 * np.eye(len(scores))
    up, down = (ab.softmax(scores + step, temperature=temperature) for step in (nudges, -nudges))
    return (up - down).T / 2e-5


@wrong("post-norm-block", "already inside feed")
def relu_after_the_stage(x, attend, feed):
    x = ab.layer_norm(x + attend(x))
    return ab.layer_norm(x + np.maximum(feed(x), 0))


@right("post-norm-block")
def added_in_place(x, attend, feed):
    for stage in (attend, feed):
        x += stage(x)
        x = ab.layer_norm(x)
    return x


def score_gradient(query, key, value, d_output):
    weights, d_weights = ab.attention(query, key, value).weights, d_output @ value.T
    return weights * (d_weights - (weights * d_weights).sum(axis=1, keepdims=True))


@wrong("key-gradient")
def divided_by_the_number_of_queries(query, key, value, d_output):
    return score_gradient(query, key, value, d_output).T @ query / len(query)


@right("key-gradient")
def summed_over_the_queries(query, key, value, d_output):
    return sum(map(np.outer, score_gradient(query, key, value, d_output), query)) / np.sqrt(key.shape[1])


@wrong("reordered-sums", "allows no (m, n) array")
def whole_table(phi_q, phi_k, v):
    return shares(np.dot(phi_q, phi_k.T)) @ v


@wrong("reordered-sums", "allows no (m, n) array")
def brackets_left_out(phi_q, phi_k, v):
    return phi_q @ phi_k.T @ v / (phi_q @ phi_k.sum(axis=0))[:, None]


@wrong("reordered-sums", "allows no (m, n) array")
def table_for_the_denominator(phi_q, phi_k, v):
    return phi_q @ (phi_k.T @ v) / (phi_q @ phi_k.T).sum(axis=1, keepdims=True)


@right("reordered-sums")
def column_of_ones_for_the_denominator(phi_q, phi_k, v):
    sums = phi_q @ (phi_k.T @ np.column_stack([v, np.ones(len(v))]))
    return sums[:, :-1] / sums[:, -1:]


@right("reordered-sums")
def one_token_at_a_time(phi_q, phi_k, v):
    state, total = sum(map(np.outer, phi_k, v)), sum(phi_k)
    return [q @ state / (q @ total) for q in phi_q]


@wrong("merge-blocks", "An exponent is positive")
def first_brought_to_the_seconds_peak(first, second):
    peak = max(first[0], second[0])
    across, down = np.exp(first[0] - second[0]), np.exp(second[0] - peak)
    return peak, (across * first[1] + second[1]) * down, (across * first[2] + second[2]) * down


@right("merge-blocks")
def lower_brought_to_the_higher_peak(first, second):
    low, high = sorted([first, second])
    shrink = math.exp(low[0] - high[0])
    return high[0], high[1] + shrink * low[1], high[2] + shrink * low[2]


@wrong("flipping-heads", "In the second sentence")
def a_leads_and_then_does_not(first, second, a, b):
    return (first[..., a] > first[..., b]) & ~(second[..., a] > second[..., b])


@wrong("flipping-heads", "In the first sentence")
def argmax_breaks_the_tie(first, second, a, b):
    return (first[..., [a, b]].argmax(axis=-1) == 0) & (second[..., [a, b]].argmax(axis=-1) == 1)


@wrong("flipping-heads")
def sign_falls(first, second, a, b):
    return np.sign(first[..., a] - first[..., b]) > np.sign(second[..., a] - second[..., b])


@wrong("flipping-heads", "flip the wrong way")
def leads_of_opposite_sign(first, second, a, b):
    return (first[..., a] - first[..., b]) * (second[..., a] - second[..., b]) < 0


@right("flipping-heads")
def lead_positive_and_then_negative(first, second, a, b):
    return (first[..., a] - first[..., b] > 0) & (second[..., a] - second[..., b] < 0)


@pytest.mark.parametrize(("name", "answer", "hint"), WRONG)
def test_a_wrong_answer_fails_and_earns_its_hint(name, answer, hint):
    report = check(name, answer)
    assert not report.passed
    assert hint in report.message
    if not hint:  # it must fail on its numbers, and not be given another mistake's hint
        assert "Received:" in report.message
        assert "Hint:" not in report.message


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_a_right_answer_passes(name, answer):
    report = check(name, answer)
    assert report.passed, report
