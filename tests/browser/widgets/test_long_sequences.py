from attnbook.experiments.long_sequences import stream
from attnbook.widgets.long_sequences import online_softmax

from .plots import states_that_leave_a_plot


def test_online_softmax_ends_on_the_exact_output(mount):
    run = stream()
    root = mount(online_softmax(run))
    assert f"= {run.exact:.3f}" not in root.get_by_role("status").inner_text()
    root.get_by_role("slider").press("End")
    assert f"= {run.exact:.3f}" in root.get_by_role("status").inner_text()


def test_online_softmax_stays_in_its_plots(mount):
    assert not states_that_leave_a_plot(mount(online_softmax(stream())), blocks=range(1, 7))
