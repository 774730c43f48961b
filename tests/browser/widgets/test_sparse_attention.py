from attnbook.experiments.curve import noisy_curve
from attnbook.experiments.sparse_attention import rule_weights
from attnbook.widgets.sparse_attention import sparse_weights

from .plots import states_that_leave_a_plot

CURVE = noisy_curve()


def test_sparse_weights_agrees_with_the_library(agrees):
    def draw(rng):
        rule = str(rng.choice(["softmax", "sparsemax", "top-k"]))
        return {"point": rng.uniform(0, 5), "bandwidth": rng.uniform(0.15, 2), "rule": rule}

    def expected(state):
        return {"weights": rule_weights(state["rule"], state["point"], CURVE.x, state["bandwidth"])}

    agrees(sparse_weights(CURVE), draw, expected)


def test_sparse_weights_stays_in_its_plot(mount):
    options = {"rule": ["softmax", "sparsemax", "top-k"], "point": [0, 1.1, 3.3, 5], "bandwidth": [0.15, 2]}
    assert not states_that_leave_a_plot(mount(sparse_weights(CURVE)), **options)
