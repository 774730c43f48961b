"""Exercises of the chapter on the softmax."""

from collections.abc import Iterator

import numpy as np

from attnbook import softmax
from attnbook.exercises._exercise import Case, Exercise
from attnbook.language import gettext as _
from attnbook.ops._types import Array, Mask


def _textbook(scores: Array) -> Array:
    return np.asarray(np.exp(scores) / np.exp(scores).sum(axis=-1, keepdims=True))


def _score_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[3.0, 2, 0], [0, 0, 0]]),)
    yield (np.array([[5.0]]),)
    yield (np.array([[1000.0, 999]]),)
    yield (np.array([[0.0, 1, 2], [-2000, -2001, -2002]]),)
    yield (np.array([[0.0, 2000, 0]]),)  # too far apart for any shift but the largest
    yield (rng.normal(0, 3, (4, 4)),)


def _masked(scores: Array, mask: Mask) -> Array:
    return softmax(scores, mask=mask)


def _unshifted(scores: Array, mask: Mask) -> Array:
    return _textbook(np.where(mask, scores, -np.inf))


def _guarded(scores: Array, mask: Mask) -> Array:
    positive = np.exp(np.where(mask, scores, -np.inf))
    total = positive.sum(axis=-1, keepdims=True)
    return np.where(total > 0, positive / total, 0)


def _mask_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[3.0, 2, 0]]), np.array([[False, True, True]])
    yield np.array([[1.0, 2], [1, 2]]), np.array([[True, True], [False, False]])
    yield np.array([[2000.0, 0, 1]]), np.array([[False, True, True]])
    yield np.array([[1000.0, 999], [0, 1]]), np.array([[True, True], [True, True]])
    yield np.array([[-2000.0, -2001, 0]]), np.array([[True, True, False]])
    yield rng.normal(0, 3, (4, 5)), rng.random((4, 5)) < 0.6


def exercises() -> list[Exercise]:
    return [
        Exercise(
            "stable-softmax",
            lambda scores: softmax(scores),
            _score_cases,
            slips={
                _("exp overflows. Subtract each row's largest score first."): _textbook,
                _("One maximum for the whole array lets a low row underflow. Take each row's own."): (
                    lambda s: _textbook(s - s.max())
                ),
                _("Your columns sum to 1. Each row should: sum over the keys, the last axis."): (
                    lambda s: softmax(s, axis=0)
                ),
                _("Scores that are far apart still overflow. Only the row's largest is a safe shift."): (
                    lambda s: _textbook(s - s.mean(axis=-1, keepdims=True))
                ),
            },
        ),
        Exercise(
            "masked-softmax",
            _masked,
            _mask_cases,
            slips={
                _("The mask is inverted: True means that the key may get weight."): lambda s, m: _masked(
                    s, ~m
                ),
                _("A score of zero still gets weight. Use minus infinity."): lambda s, m: softmax(s * m),
                _("Hide the scores before the softmax, not the weights after it."): lambda s, m: (
                    softmax(s) * m
                ),
                _("A row with no permitted key should be zeros, not NaN."): (
                    lambda s, m: np.where(m.any(axis=-1, keepdims=True), _masked(s, m), np.nan)
                ),
                _("A large negative number is not minus infinity: a fully hidden row gets equal weights."): (
                    lambda s, m: softmax(np.where(m, s, -1e9))
                ),
                _(
                    "The permitted scores overflow or underflow. Subtract the largest of them in each row."
                ): _guarded,
                _("Replacing NaN by zero hides an overflow. Subtract each row's largest permitted score."): (
                    lambda s, m: np.nan_to_num(_unshifted(s, m))
                ),
                _(
                    "Subtract each row's largest permitted score, and return zeros for a row that has none."
                ): _unshifted,
                _("One maximum for the whole array lets a low row underflow. Take each row's own."): (
                    lambda s, m: _guarded(s - s[m].max(), m)
                ),
                _("Hide a score with minus infinity, not zero, and then subtract each row's largest."): (
                    lambda s, m: _textbook(s * m)
                ),
            },
        ),
    ]
