from itertools import pairwise

import numpy as np
import pytest

from attnbook.experiments.linear_attention import ring, ring_draws
from attnbook.widgets.linear_attention import feature_fit

from .plots import states_that_leave_a_plot


@pytest.fixture(scope="module")
def features():
    return feature_fit()


def test_feature_fit_shows_the_draws_at_three_percentiles(agrees, features):
    scores = [0.5, 1, 2, 4, 8, 16]
    draws = [ring_draws(scores, features=count, seeds=101) for count in (4, 16, 64, 256, 1024)]

    def draw(rng):
        return {"score": rng.integers(6), "count": rng.integers(5), "draw": rng.integers(3)}

    def expected(state):
        exact, estimates = ring(scores[state["score"]]).softmax, draws[state["count"]][state["score"]]
        errors = 100 * abs(estimates - exact).sum(axis=1) / 2
        error = np.percentile(errors, [10, 50, 90][state["draw"]])
        return {
            "softmax": exact,
            "linear": estimates[abs(errors - error).argmin()],
            "percent": error.round(1),
        }

    agrees(features, draw, expected, tolerance=1e-3)


def test_feature_fit_opens_on_the_median_which_every_step_of_the_slider_improves(mount, features):
    root = mount(features)
    assert root.get_by_role("radio", name="typical").is_checked()
    script = "(root, state) => root.widget.compute({ ...root.widget.state, ...state }).percent"
    for score in range(6):
        errors = [root.evaluate(script, {"score": score, "count": count}) for count in range(5)]
        assert all(fewer > more for fewer, more in pairwise(errors))


def test_feature_fit_stays_in_its_plots(mount, features):
    assert not states_that_leave_a_plot(mount(features), score=range(6), count=range(5), draw=range(3))
