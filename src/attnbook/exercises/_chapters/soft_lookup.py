"""Exercises of the chapter on soft lookup."""

from collections.abc import Iterator

import numpy as np

from attnbook import attention
from attnbook.exercises._exercise import Case, Exercise
from attnbook.language import gettext as _
from attnbook.ops._types import Array


def _hard(query: Array, keys: Array, values: Array) -> Array:
    return np.asarray(values[np.argmax(keys @ query)])


def _soft(query: Array, keys: Array, values: Array) -> Array:
    return np.asarray(attention([query], keys, values, scale=1).output[0])


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 0]), np.array([[3.0, 1], [1, 0], [0, 4]]), np.array([[10.0], [20], [40]])
    yield np.array([1.0, 1]), np.array([[-1.0, -2]]), np.array([[5.0, 6]])
    yield np.array([-1.0]), np.array([[3.0], [2]]), np.array([[1.0, 0], [0, 1]])
    # A close race, which the last coordinate decides.
    yield np.ones(3), np.array([[0.5, 0, 0], [0, 0, 0.75]]), np.array([[10.0], [20]])
    for n in (4, 7):
        yield rng.normal(size=3), rng.normal(size=(n, 3)), rng.normal(size=(n, 2))


def exercises() -> list[Exercise]:
    return [
        Exercise(
            "hard-lookup",
            _hard,
            _cases,
            slips={
                _("That is the winning key. Return its value."): lambda q, k, v: _hard(q, k, k),
                _("That is the nearest key's value. Here the largest dot product wins."): (
                    lambda q, k, v: v[np.argmin(((k - q) ** 2).sum(axis=1))]
                ),
            },
        ),
        Exercise(
            "soft-lookup",
            _soft,
            _cases,
            slips={
                _("The weights do not sum to 1. Divide them by their total."): lambda q, k, v: (
                    np.exp(k @ q) @ v
                ),
                _("You are averaging the keys. Average the values."): lambda q, k, v: _soft(q, k, k),
                _("Take exp of the scores before you divide by the total."): (
                    lambda q, k, v: (k @ q) @ v / (k @ q).sum()
                ),
            },
        ),
    ]
