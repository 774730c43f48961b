// Set each slide as large as it fits. What will not fit at the smallest size overflows, and a test says so.
(() => {
  // In the slide's pixels. Code is four fifths of this.
  const SMALLEST = 22;
  const LARGEST = { title: 44, ask: 48, text: 34, summary: 32, figure: 28 };
  const WIDGET_WIDTHS = { stacked: [880, 820, 760], sideBySide: [1100, 1020, 940, 884] };
  const AMPLE_ZOOM = 1.2; // below it, a widget's controls go to its side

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
    const room = () => Math.min(stage.clientWidth / box.offsetWidth, stage.clientHeight / box.offsetHeight);
    const roomAt = (width) => {
      box.style.setProperty("--width", `${width}px`);
      return room();
    };
    const layOut = (sideBySide) => {
      box.classList.toggle("side-by-side", sideBySide);
      const widths = WIDGET_WIDTHS[sideBySide ? "sideBySide" : "stacked"];
      const rooms = widths.map(roomAt);
      return roomAt(widths[rooms.indexOf(Math.max(...rooms))]);
    };
    // In use it may grow. It then stays smaller until it is reset, so as not to pulse under a dragging finger.
    let zoom = 0;
    const fit = () => {
      if (!box.querySelector(":scope > [data-ready]") || matchMedia("print").matches) return;
      zoom ||= 0.98 * layOut(layOut(false) < AMPLE_ZOOM);
      zoom = Math.min(zoom, room());
      box.style.setProperty("--zoom", zoom);
    };
    // In the next frame, since fitting changes the size that is observed.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
    box.addEventListener("click", ({ target }) => {
      if (!target.matches(".ab-reset")) return;
      zoom = 0;
      fit();
    });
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
