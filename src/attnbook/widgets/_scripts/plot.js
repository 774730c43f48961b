const COLOURS = ["key", "query", "value", "weight"];
const brief = (number) =>
  number === null ? "nan" : String(Number(number.toPrecision(4))).replace(/^-/, "−");
const range = (ticks) => [Number(ticks[0]), Number(ticks.at(-1))];

kit.mount("plot", {
  compute: ({ point }, { curves }) => ({ values: curves.map(([, ys]) => ys[point]) }),
  build(ui, { x, curves, dots, xTicks, yTicks }, text) {
    const y = range(yTicks);
    const plot = ui.plot(text.curves, { x: range(xTicks), y, height: 190, xTicks, yTicks, wide: true });
    const looks = curves.map((_, i) => ({
      colour: COLOURS[i % COLOURS.length],
      dashed: i >= COLOURS.length,
    }));
    plot.legend(curves.map(([name], i) => [name, looks[i]]));
    ui.slider("point", "x", { min: 0, max: x.length - 1, step: 1, format: (point) => brief(x[point]) });
    return ({ point }, { values }) => {
      plot.clear();
      for (const dot of dots) plot.dot(dot, { colour: "muted", radius: 2 });
      plot.line([x[point], x[point]], y, { colour: "muted", width: 1, dashed: true });
      curves.forEach(([, ys], i) => {
        plot.line(x, ys, looks[i]);
        if (values[i] !== null) plot.dot([x[point], values[i]], looks[i]);
      });
      const readings = curves.map(([name], i) => `${name} = ${brief(values[i])}`);
      return kit.fill(text.status, { x: brief(x[point]), values: readings.join(", ") });
    };
  },
});
