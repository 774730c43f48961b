"""Exercises of the chapter on linear attention."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from attnbook import linear_attention
from attnbook.exercises._exercise import Case, Exercise
from attnbook.language import gettext as _
from attnbook.ops._types import Array


def _reordered(phi_q: Array, phi_k: Array, v: Array, *, causal: bool = False) -> Array:
    return linear_attention(phi_q, phi_k, v, features=np.asarray, causal=causal)


def _cases(rng: np.random.Generator, *, queries: int) -> Iterator[Case]:
    yield np.ones((2, 1)), np.array([[1.0], [3.0]]), np.array([[10.0], [20.0]])
    yield np.array([[2.0, 0.0]]), np.array([[1.0, 5.0]]), np.array([[7.0]])
    yield rng.uniform(0.1, 2, (queries, 3)), rng.uniform(0.1, 2, (5, 3)), rng.normal(size=(5, 2))


class _NoTable(np.ndarray):
    """An input that shows the order of the products, which the output cannot.

    NumPy passes the class on to whatever is computed from it, though not through ``asarray`` or ``einsum``.
    """

    QUERIES, KEYS = 7, 11  # sizes that no other axis has

    def __array_finalize__(self, source: object) -> None:
        if self.QUERIES in self.shape and self.KEYS in self.shape:
            raise MemoryError(_("The checker allows no (m, n) array. Multiply the keys by the values first."))


def _reordering_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield from _cases(rng, queries=4)
    shapes = (_NoTable.QUERIES, 3), (_NoTable.KEYS, 3), (_NoTable.KEYS, 2)
    yield tuple(rng.uniform(0.1, 2, shape).view(_NoTable) for shape in shapes)


def _with_kernel(phi_q: Array, phi_k: Array, v: Array, *, diagonal: int) -> Array:
    kernel = np.tril(phi_q @ phi_k.T, diagonal)
    output: Array = kernel @ v / kernel.sum(axis=1, keepdims=True)
    return output


def exercises() -> list[Exercise]:
    return [
        Exercise(
            "reordered-sums",
            _reordered,
            _reordering_cases,
            slips={
                _("This is the numerator. Divide each row by φ(q)·z."): lambda q, k, v: q @ (k.T @ v),
                _("Divide by the sum of the kernel's values, not by the number of keys."): (
                    lambda q, k, v: q @ (k.T @ v) / len(k)
                ),
                _("This is only the numerator, and it makes an (m, n) array. Form the sums S and z first."): (
                    lambda q, k, v: q @ k.T @ v
                ),
            },
        ),
        Exercise(
            "linear-recurrence",
            lambda phi_q, phi_k, v: _reordered(phi_q, phi_k, v, causal=True),
            partial(_cases, queries=5),
            slips={
                _("Every query sees the final sums. Read them inside the loop."): _reordered,
                _("Write before you read: a token may attend to itself."): partial(_with_kernel, diagonal=-1),
            },
        ),
    ]
