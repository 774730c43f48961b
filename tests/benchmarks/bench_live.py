"""What running code in the page costs a reader, in every chapter. Each measure starts from an empty profile.

python tests/benchmarks/bench_live.py [SITE]
"""

import gzip
import sys
from pathlib import Path
from statistics import median
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from attnbook.publishing._output._serve import open_server
from attnbook.publishing._site.pdf._chromium import find_chromium

LANGUAGE = "ja"  # the slower one, since it loads a catalogue
RUNS = 3  # the least time of these counts
TARGETS = {"download, MB": 10, "first verdict over a bare start": 1.5, "later verdict over the first": 0.1}

# The least that any page must do: fetch Pyodide and NumPy, start it in a Worker and import NumPy.
BARE = """async () => {
  const start = performance.now();
  const folder = new URL("../_python/", location).href;
  const files = {};
  const index = await (await fetch(folder + "index.json")).json();
  await Promise.all(index.filter(({ name }) => !/attnbook|worker/.test(name)).map(async ({ name }) => {
    const stream = (await fetch(`${folder}${name}.gzip`)).body.pipeThrough(new DecompressionStream("gzip"));
    const type = name.endsWith("wasm") ? "application/wasm" : "text/javascript";
    files[name] = new Blob([await new Response(stream).arrayBuffer()], { type });
  }));
  const script = `onmessage = async ({ data: { files, indexURL } }) => {
    self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
    const { loadPyodide } = await import(URL.createObjectURL(files["pyodide.mjs"]));
    const core = await import(URL.createObjectURL(files["pyodide.asm.mjs"]));
    const pyodide = await loadPyodide({ indexURL, createPyodideModule: core.default });
    pyodide.unpackArchive(await files["packages.zip"].arrayBuffer(), "zip");
    pyodide.runPython("import numpy");
    postMessage(null);
  }`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  worker.postMessage({ files, indexURL: folder });
  await new Promise((done) => { worker.onmessage = done; });
  return (performance.now() - start) / 1000;
}"""
VERDICT = """async (cell) => {
  const solution = cell.closest(".exercise").nextElementSibling.querySelector("textarea");
  cell.querySelector("textarea").value = solution.value;
  const start = performance.now();
  cell.querySelector("[data-action=run]").click();
  await new Promise((done) => new MutationObserver(done).observe(cell, { attributeFilter: ["data-passed"] }));
  if (cell.dataset.passed !== "true") throw new Error(cell.textContent);
  return (performance.now() - start) / 1000;
}"""


def once(browser, site, address):
    with browser.new_page() as tab:
        tab.goto(address)
        bare = tab.evaluate(BARE)
    with browser.new_context() as context:
        tab, asked = context.new_page(), []
        tab.goto(address)
        tab.wait_for_selector(".live-help")
        context.on("request", lambda request: asked.append(urlsplit(request.url)))
        first, *later = (cell.evaluate(VERDICT) for cell in tab.locator("[data-exercise]").all())
    files = [site / url.path[1:] for url in asked if url.scheme == "http"]
    size = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6
    return size, bare, first, max(later)


def measure(browser, site, address):
    size, bare, first, later = map(
        min, zip(*(once(browser, site, address) for _ in range(RUNS)), strict=True)
    )
    print(f"{Path(address).stem:26}bare {bare:.2f} s, first {first:.2f} s, later {later:.3f} s", flush=True)
    return size, first / bare, later / first


def main():
    site = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs/_build/html"
    pages = [
        page.name for page in sorted(site.glob(f"{LANGUAGE}/*.html")) if b"data-exercise" in page.read_bytes()
    ]
    with (
        open_server(site, 0) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/{LANGUAGE}"
        results = [measure(browser, site, f"{root}/{page}") for page in pages]
        server.shutdown()
    missed = False
    for (name, target), values in zip(TARGETS.items(), zip(*results, strict=True), strict=True):
        print(f"{name}: median {median(values):.3f}, largest {max(values):.3f} (target {target})")
        missed |= max(values) > target
    sys.exit(missed)


if __name__ == "__main__":
    main()
