// Show one slide at a time, and turn by key, button or swipe. The address names the slide.
(() => {
  const root = document.documentElement;
  const deck = document.querySelector(".deck");
  const sheets = [...deck.children];
  const [previous, next, fullScreen, toChapter, otherLanguage] = [
    "previous",
    "next",
    "full-screen",
    "to-chapter",
    "language-switch",
  ].map((id) => document.getElementById(id));
  const SWIPE_PX = 40;
  let place = 0;

  function show(wanted) {
    place = Math.max(0, Math.min(wanted, sheets.length - 1));
    for (const sheet of sheets) sheet.classList.toggle("shown", sheet === sheets[place]);
    previous.setAttribute("aria-disabled", place === 0);
    next.setAttribute("aria-disabled", place === sheets.length - 1);
    toChapter.hash = sheets[place].dataset.section;
    otherLanguage.hash = sheets[place].id;
  }

  function turnTo(wanted) {
    show(wanted);
    sheets[place].focus({ preventScroll: true }); // for a screen reader, and so that Tab enters the slide
    history.replaceState(null, "", `#${sheets[place].id}`);
  }

  /** The address may also name a figure, an equation or a widget. */
  function followAddress() {
    show(sheets.indexOf(document.getElementById(location.hash.slice(1))?.closest(".sheet")));
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else root.requestFullscreen?.();
  }

  function actionFor({ key, shiftKey, target }) {
    const back = () => turnTo(place - 1);
    const on = () => turnTo(place + 1);
    // A presenter's clicker sends these two, so they turn even from within a widget, which needs the others.
    const always = { PageUp: back, PageDown: on };
    if (target.closest(".ab-widget")) return { ...always, Escape: () => turnTo(place) }[key];
    if (key === " ") return !target.closest("button") && (shiftKey ? back : on);
    return {
      ...always,
      ArrowLeft: back,
      ArrowUp: back,
      ArrowRight: on,
      ArrowDown: on,
      Home: () => turnTo(0),
      End: () => turnTo(sheets.length - 1),
      f: toggleFullScreen,
      F: toggleFullScreen,
    }[key];
  }

  addEventListener("keydown", (event) => {
    const action = !(event.altKey || event.ctrlKey || event.metaKey) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  // A drag on a widget's handle, slider or drawing is the widget's, and one in a magnified view looks around.
  let start = null;
  deck.addEventListener("touchstart", ({ touches, target }) => {
    const free = touches.length === 1 && visualViewport.scale < 1.01 && !target.closest(".ab-live, dialog");
    start = free ? { x: touches[0].clientX, y: touches[0].clientY } : null;
  });
  deck.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const [across, down] = [end.clientX - start.x, end.clientY - start.y];
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(down))) turnTo(place - Math.sign(across));
  });

  previous.addEventListener("click", () => turnTo(place - 1));
  next.addEventListener("click", () => turnTo(place + 1));
  fullScreen.addEventListener("click", toggleFullScreen);
  addEventListener("hashchange", followAddress);
  new ResizeObserver(() => {
    const { offsetWidth, offsetHeight } = sheets[0];
    deck.style.setProperty(
      "--scale",
      Math.min(deck.clientWidth / offsetWidth, deck.clientHeight / offsetHeight),
    );
  }).observe(deck);

  for (const sheet of sheets) sheet.tabIndex = -1;
  for (const control of [previous, next, deck.querySelector(".sheet-keys")]) control.hidden = false;
  fullScreen.hidden = !document.fullscreenEnabled; // an iPhone has none
  root.classList.add("turning");
  followAddress();
})();
