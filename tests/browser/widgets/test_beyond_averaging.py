from dataclasses import replace

import numpy as np
import pytest

from attnbook.experiments.beyond_averaging import compare, smooth
from attnbook.experiments.curve import noisy_curve
from attnbook.widgets.beyond_averaging import signed_weights

from .plots import states_that_leave_a_plot

CURVE = noisy_curve()


@pytest.fixture(scope="module")
def bandwidths():
    return compare(data_sets=1).bandwidth


def test_signed_weights_looks_up_the_right_fit(agrees, bandwidths):
    def draw(rng):
        return {"method": str(rng.choice(list(bandwidths))), "index": rng.integers(61)}

    def expected(state):
        fit = smooth(state["method"], -0.4 + 0.1 * state["index"], CURVE, bandwidths[state["method"]])
        return {"estimate": fit.output, "weights": fit.weights, "sum": np.sum(fit.weights)}

    agrees(signed_weights(CURVE, bandwidths), draw, expected, tolerance=1e-3)


@pytest.mark.parametrize("curve", [CURVE, noisy_curve(seed=1, size=10, noise=2)], ids=["book", "edited"])
def test_signed_weights_stays_in_its_plots(mount, bandwidths, curve):
    root = mount(signed_weights(curve, bandwidths))
    assert not states_that_leave_a_plot(root, method=bandwidths, index=range(61))


@pytest.mark.parametrize(("key", "end"), [("ArrowLeft", "-0.40"), ("ArrowRight", "5.60")])
def test_the_query_of_signed_weights_stops_with_the_fits_on_a_wider_axis(mount, bandwidths, key, end):
    root = mount(signed_weights(replace(CURVE, x=1.5 * CURVE.x - 1), bandwidths))
    root.evaluate("(root, index) => root.widget.set({ index })", 2 if key == "ArrowLeft" else 58)
    for _ in range(4):
        root.get_by_role("slider").press(key)
    assert root.get_by_role("slider").get_attribute("aria-valuenow") == end
