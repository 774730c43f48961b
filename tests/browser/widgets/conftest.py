import json

import numpy as np
import pytest


@pytest.fixture
def mount(page):
    """Show one widget on a blank page, and return its root."""

    def mount(widget):
        page.set_content(f"<!doctype html><meta charset=utf-8>{widget.html}")
        root = page.locator(f"[data-widget={widget.name}][data-ready]")
        assert root.count(), f'{widget.name}.js does not call kit.mount("{widget.name}", ...)'
        return root

    return mount


@pytest.fixture
def agrees(mount):
    """Hold a widget's compute() to the library: draw(rng) gives a state, expected(state) its results."""

    def agrees(widget, draw, expected, tolerance=1e-6):
        rng = np.random.default_rng(0)
        states = json.loads(json.dumps([draw(rng) for _ in range(200)], default=lambda array: array.tolist()))
        script = "(root, states) => JSON.stringify(states.map((state) => root.widget.compute(state)))"
        for state, result in zip(states, json.loads(mount(widget).evaluate(script, states)), strict=True):
            for name, value in expected(state).items():
                received = np.array(result[name], dtype=float)
                assert received.shape == np.shape(value), name
                np.testing.assert_allclose(
                    received, value, tolerance, tolerance, err_msg=f"{name} at {state}"
                )

    return agrees
