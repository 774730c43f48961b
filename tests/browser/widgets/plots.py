from itertools import product

# A plot clips its marks to a viewport, which has a margin of 6 around the axes.
STATES_THAT_LEAVE_A_PLOT = """(root, states) => states.filter((state) => {
    root.widget.set(state);
    return [...root.querySelectorAll(".ab-plot svg svg")].some((marks) => {
        const [drawn, area] = [marks.getBBox(), marks.viewBox.baseVal];
        const room = (start, size) =>
            Math.min(drawn[start] - area[start], area[start] + area[size] - drawn[start] - drawn[size]);
        return !(Math.min(room("x", "width"), room("y", "height")) > 1);
    });
})"""


def states_that_leave_a_plot(root, **options):
    states = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
    return root.evaluate(STATES_THAT_LEAVE_A_PLOT, states)
