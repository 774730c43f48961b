"""A student unpacks the zip, opens a notebook in JupyterLab, answers two exercises and runs all cells."""

import json
import secrets
import subprocess
import sys
import time
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from attnbook.language import gettext, using
from attnbook.publishing._site.pdf._chromium import find_chromium

from ..built import LANGUAGE, SITE

CHAPTER = "softmax"
PATIENCE = 240_000  # milliseconds, for a machine that is busy with other tests
# Draw every cell at once, and ask no other host for news.
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def start_of(message):
    with using(LANGUAGE):
        return max(gettext(message).replace("{number}", "{count}").split("{count}"), key=len).strip()


def write_json(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content))


@pytest.fixture
def notebooks(tmp_path):
    with ZipFile(SITE / LANGUAGE / f"_downloads/attnbook-{LANGUAGE}.zip") as bundle:
        bundle.extractall(tmp_path)
    return tmp_path / f"attnbook-{LANGUAGE}/notebooks"


@pytest.fixture
def address(student, notebooks, tmp_path):
    """JupyterLab, with no notebook trusted, and with the student's Python as its kernel."""
    home, token = tmp_path / "jupyter", secrets.token_hex()
    kernel = [str(student.python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    write_json(
        home / "kernels/python3/kernel.json",
        {"argv": kernel, "display_name": "Python 3", "language": "python"},
    )
    for name, settings in SETTINGS.items():
        write_json(home / f"lab/user-settings/{name}.jupyterlab-settings", settings)
    places = {f"JUPYTER_{kind}": str(home) for kind in ("PATH", "CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command = [sys.executable, "-m", "jupyterlab", *options, "--LabApp.extension_manager=readonly"]
    variables = student.variables | places | {"JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=notebooks, env=variables) as server:
        try:
            while not (started := list(home.glob("jpserver-*-open.html"))):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            about = json.loads(started[0].with_name(f"jpserver-{server.pid}.json").read_text())
            yield f"{about['url']}lab/tree/{CHAPTER}.ipynb?token={token}"
        finally:
            server.terminate()


def answer(file):
    """Get the first checked exercise wrong, and copy the last one's solution. Return how many there are."""
    notebook = nbformat.read(file, as_version=4)
    checked = [cell for cell in notebook.cells if cell.cell_type == "code" and "check(" in cell.source]
    checked[0].source = checked[0].source.replace("...", "return 0")
    solution = notebook.cells[notebook.cells.index(checked[-1]) + 1]
    checked[-1].source = solution.source.split("```python\n")[1].split("```")[0]
    nbformat.write(notebook, file)
    return len(checked)


def test_a_notebook_shows_its_figures_and_then_runs_and_judges_only_the_readers_code(notebooks, address):
    exercises = answer(notebooks / f"{CHAPTER}.ipynb")
    page_text = (SITE / LANGUAGE / f"{CHAPTER}.html").read_text(encoding="utf-8")
    figures, widgets = page_text.count("<figure"), page_text.count('class="ab-widget"')
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        outputs = page.locator(".jp-OutputArea-output")
        right = outputs.filter(has_text=start_of("Correct on all {count} inputs."))
        wrong = outputs.filter(has_text=start_of("Not yet: input {number} of {count} fails."))
        stills = outputs.filter(
            has_text=start_of("This is a still. Run all cells, and the widget takes its place.")
        )

        expect(outputs.locator("img")).to_have_count(figures + widgets, timeout=PATIENCE)
        assert outputs.locator("img").evaluate_all("(all) => all.every((image) => image.naturalWidth > 900)")
        expect(stills).to_have_count(widgets, timeout=PATIENCE)
        expect(right).to_have_count(0)
        solution = page.locator(".jp-RenderedMarkdown details:has(pre)").first
        expect(solution.locator("summary")).to_be_visible(timeout=PATIENCE)
        expect(solution.locator("pre").first).to_be_hidden()

        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []
        expect(right).to_have_count(1)
        expect(wrong).to_have_count(exercises - 1)
        expect(page.locator(".jp-RenderedSVG img")).to_have_count(figures)
        expect(stills).to_have_count(0)
        expect(page.locator(".ab-widget:has(button:visible)")).to_have_count(widgets)
