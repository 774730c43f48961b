// Reload the page after a good build, and show the faults of a bad one. Only the preview's server adds this.
const { version } = document.querySelector("script[data-version]").dataset;

const notice = document.createElement("pre");
notice.id = "preview-notice";
notice.role = "status";
notice.hidden = true;
notice.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9999; max-height: 40vh; overflow: auto;
  margin: 0; padding: 0.5rem 1rem; border: 0; border-radius: 0; white-space: pre-wrap; color: white`;
document.body.append(notice);

function show(text, colour = "#444") {
  if (notice.textContent !== text) notice.textContent = text; // or a selection in it would be lost
  notice.hidden = !text;
  notice.style.background = colour;
}

// The browser's own memory of the place is off by what the page's scripts add, and it closes the solutions.
function reload() {
  const solutions = [...document.querySelectorAll("details.solution[open]")].map(({ id }) => id);
  sessionStorage.previewPlace = JSON.stringify({ top: scrollY, solutions });
  location.reload();
}

function returnTo({ top, solutions }) {
  for (const id of solutions) document.getElementById(id)?.setAttribute("open", "");
  const growth = new ResizeObserver(() => scrollTo(0, top)); // the page grows for a while after it loads
  growth.observe(document.body);
  for (const event of ["keydown", "pointerdown", "resize", "wheel"]) {
    addEventListener(event, () => growth.disconnect());
  }
}

async function follow() {
  try {
    const status = await (await fetch("/_preview.json")).json();
    if (status.version && status.version !== version) return reload();
    if (status.building) show("Building…");
    else show(status.faults, "#8b1a1a");
  } catch {
    show("The preview has stopped.");
  }
  setTimeout(follow, 600);
}

if (sessionStorage.previewPlace) returnTo(JSON.parse(sessionStorage.previewPlace));
delete sessionStorage.previewPlace;
follow();
