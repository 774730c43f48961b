import numpy as np

from attnbook.experiments.trained_heads import lookup
from attnbook.pretrained import recorded
from attnbook.pretrained._measures import gaussian_weights, total_variation
from attnbook.widgets.trained_heads import close_the_gap


def any_head(rng):
    return {"layer": rng.integers(12), "head": rng.integers(12)}


def test_the_gap_widget_agrees_with_the_library(agrees):
    trace = recorded("repeat")

    def expected(state):
        head = state["layer"], state["head"]
        queries, keys = trace.queries[head][22:23], trace.keys[head][:23]
        kernel = gaussian_weights(queries, keys, np.ones((1, 23), dtype=bool), state["share"])[0]
        return {"kernel": kernel, "gap": total_variation(kernel, trace.weights[head][22, :23])}

    agrees(
        close_the_gap(lookup(trace, 22), (5, 5)),
        lambda rng: any_head(rng) | {"share": rng.random()},
        expected,
        1e-3,
    )
