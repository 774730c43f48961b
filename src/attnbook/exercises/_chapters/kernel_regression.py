"""Exercises of the chapter on kernel regression."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from attnbook import nadaraya_watson
from attnbook.exercises._exercise import Case, Exercise
from attnbook.language import gettext as _
from attnbook.ops._types import Array


def _weights(x_query: Array, x: Array, h: float) -> Array:
    return nadaraya_watson(x_query, x, x, bandwidth=h).weights


def _bumps(x_query: Array, x: Array, h: float) -> Array:
    return np.exp(-((x_query[:, None] - x) ** 2) / (2 * h**2))


def _weight_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.0, 2.0]), np.array([1.0, 2.0, 4.0]), 1.0
    yield np.array([0.5]), np.array([3.0]), 2.0
    yield np.array([1.0, 1.0]), np.array([0.0, 0.0]), 0.5
    for h in (0.4, 3.0):
        yield rng.uniform(0, 5, 4), rng.uniform(0, 5, 7), h


def _guesses(x: Array, y: Array, h: float) -> Array:
    others = ~np.eye(len(x), dtype=bool)
    fits = [nadaraya_watson(x[i], x[keep], y[keep], bandwidth=h) for i, keep in enumerate(others)]
    return np.array([fit.output for fit in fits])


def _leave_one_out(x: Array, y: Array, h: float) -> float:
    return float(np.mean((y - _guesses(x, y, h)) ** 2))


def _with_all_weights(x: Array, y: Array, h: float, *, own: float) -> float:
    weights = _weights(x, x, h)
    weights[np.diag_indices(len(x))] *= own
    return float(np.mean((weights @ y - y) ** 2))


def _sample_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.0, 1.0]), np.array([10.0, 20.0]), 1.0
    yield np.array([1.0, 1.0, 2.0]), np.array([0.0, 2.0, 5.0]), 0.5
    yield np.array([1.0, 2.0, 4.0]), np.array([10, 20, 40]), 1.0  # integers, as in the chapter's example
    for h in (0.3, 2.0):
        yield rng.uniform(0, 3, 8), rng.normal(size=8), h


def exercises() -> list[Exercise]:
    return [
        Exercise(
            "kernel-weights",
            _weights,
            _weight_cases,
            slips={
                _("These are the kernel's values. Divide each row by its sum."): _bumps,
                _("Your columns sum to 1. Each row should: sum over the keys, the last axis."): (
                    lambda q, x, h: _bumps(q, x, h) / _bumps(q, x, h).sum(axis=0)
                ),
                _("The kernel is too narrow. The exponent's denominator is 2h², not h²."): (
                    lambda q, x, h: _weights(q, x, h / 2**0.5)
                ),
            },
        ),
        Exercise(
            "leave-one-out",
            _leave_one_out,
            _sample_cases,
            slips={
                _("Each point still helps to predict itself. Zero the diagonal."): partial(
                    _with_all_weights, own=1
                ),
                _("Zero the diagonal before you normalise, or the rows no longer sum to 1."): partial(
                    _with_all_weights, own=0
                ),
                _("Here y holds integers, so an array like it truncates the predictions. Use floats."): (
                    lambda x, y, h: np.mean((y - _guesses(x, y, h).astype(y.dtype)) ** 2)
                ),
            },
        ),
    ]
