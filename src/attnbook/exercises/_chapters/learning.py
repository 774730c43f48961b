"""Exercises of the chapter on learning."""

from collections.abc import Iterator

import numpy as np

from attnbook import softmax
from attnbook.exercises._exercise import Case, Exercise
from attnbook.language import gettext as _
from attnbook.ops._gradients import attention_gradients, softmax_gradient
from attnbook.ops._types import Array


def _softmax_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.25, 0.75]]), np.array([[10.0, 20.0]])
    yield np.array([[1.0, 0.0, 0.0], [0.5, 0.5, 0.0]]), np.array([[1.0, 2.0, 3.0], [4.0, 4.0, 9.0]])
    yield softmax(rng.normal(size=(3, 5))), rng.normal(size=(3, 5))


def _key_gradient(query: Array, key: Array, value: Array, d_output: Array) -> Array:
    return attention_gradients(query, key, value, d_output).key


def _attention_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[2.0]]), np.array([[1.0], [1.0]]), np.array([[10.0], [20.0]]), np.array([[1.0]])
    for m, n, d, dv in ((2, 1, 2, 1), (2, 2, 4, 1), (4, 3, 2, 5)):
        yield tuple(rng.normal(size=shape) for shape in ((m, d), (n, d), (n, dv), (m, dv)))


def exercises() -> list[Exercise]:
    return [
        Exercise(
            "softmax-backward",
            softmax_gradient,
            _softmax_cases,
            slips={
                _("Raising one score lowers the other weights too. Subtract the row's weighted mean."): (
                    lambda w, g: w * (1 - w) * g
                ),
                _("The mean to subtract is weighted by the weights."): (
                    lambda w, g: w * (g - g.mean(axis=-1, keepdims=True))
                ),
            },
        ),
        Exercise(
            "key-gradient",
            _key_gradient,
            _attention_cases,
            slips={
                _("The scores were divided by √d, so their gradient is too."): (
                    lambda q, k, v, g: _key_gradient(q, k, v, g) * q.shape[-1] ** 0.5
                ),
                _("That is the gradient for the queries. Transpose dS and multiply by Q."): (
                    lambda q, k, v, g: attention_gradients(q, k, v, g).query
                ),
            },
        ),
    ]
