// Set each slide as large as it fits. What will not fit at the smallest size overflows, and a test says so.
(() => {
  // In the slide's pixels. Code is four fifths of this.
  const SMALLEST = 22;
  const LARGEST = { title: 44, ask: 48, text: 34, summary: 34, figure: 28 };
  const WIDGET_WIDTHS = [1160, 1060, 960, 880, 820, 760];

  const overflows = (body) => body.scrollWidth > body.clientWidth || body.scrollHeight > body.clientHeight; // centred, so it overflows below if it does above

  function largestType(body, kind) {
    let size = LARGEST[kind] + 1;
    do body.style.fontSize = `${--size}px`;
    while (size > SMALLEST && overflows(body));
    return overflows(body) ? 0 : size;
  }

  function pictureScale(body) {
    const image = body.querySelector("figure img");
    const { clientWidth, clientHeight } = body.querySelector("figure");
    return Math.min(clientWidth / image.naturalWidth, clientHeight / image.naturalHeight);
  }

  /** Stack the parts or set them side by side, whichever shows them larger. */
  function fitText(body, kind) {
    const layOut = (sideBySide) => {
      body.classList.toggle("side-by-side", sideBySide);
      const size = largestType(body, kind);
      return kind === "figure" && size ? pictureScale(body) : size;
    };
    layOut(layOut(true) > layOut(false));
  }

  function fitWidget(stage) {
    const box = stage.firstElementChild;
    const zoom = () => Math.min(stage.clientWidth / box.offsetWidth, stage.clientHeight / box.offsetHeight);
    const layOut = (width) => {
      box.style.setProperty("--width", `${width}px`);
      return zoom();
    };
    let scale = Number.POSITIVE_INFINITY;
    // In use it may grow. It then shrinks for good, so that it does not pulse under a dragging finger.
    new ResizeObserver(() => {
      if (!box.querySelector("[data-ready]") || matchMedia("print").matches) return;
      if (!Number.isFinite(scale)) {
        const zooms = WIDGET_WIDTHS.map(layOut);
        scale = 0.97 * layOut(WIDGET_WIDTHS[zooms.indexOf(Math.max(...zooms))]); // room for one more line
      }
      scale = Math.min(scale, zoom());
      box.style.setProperty("--zoom", scale);
    }).observe(box);
  }

  function fitAll() {
    for (const sheet of document.querySelectorAll(".sheet:not([data-kind=widget])"))
      fitText(sheet.querySelector(".sheet-body"), sheet.dataset.kind);
  }

  for (const stage of document.querySelectorAll(".sheet .ab-stage")) fitWidget(stage);
  fitAll();
  // Again, once the pictures and the font of the formulas are there.
  addEventListener("load", async () => {
    await document.fonts.ready;
    fitAll();
    document.documentElement.dataset.fitted = "";
  });
})();
