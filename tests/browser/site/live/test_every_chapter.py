"""Every step of every page, run by the site's own Python, must give what the build printed."""

import json
import re

import numpy as np
import pytest

from ....built import LANGUAGE, is_finished_chapter, pages_with

PAGES = pages_with("_programs/{}.json")
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?|\b(?:True|False|nan|inf)\b")

# Starting Python takes longer than most chapters, so one serves them all. Each step gets a place of its
# own, so that hidden ones can be asked for like cells.
RUN_ALL = """async (program) => {
  window.python ??= new (await import("./_static/live/python.js")).Python(() => true);
  const ask = (...request) => python.ask(request, new AbortController().signal, () => {});
  await ask("open", program.map((step, place) => ({ ...step, place })));
  return Promise.all(program.map((_, place) => ask("run", place, [])));
}"""


@pytest.fixture(scope="module")
def tab(browser, hosted):
    with browser.new_page() as tab:
        tab.goto(f"{hosted}{LANGUAGE}/{PAGES[0]}.html")
        yield tab


def numbers(text):
    return [float({"True": 1, "False": 0}.get(word, word)) for word in NUMBER.findall(text)]


def text_of(output):
    return " ".join(cell for row in output["rows"] for cell in row) if "rows" in output else output["text"]


def data_of(widget_html):
    data = re.search(r'<script type="application/json">(.*?)</script>', widget_html)[1]
    return numbers(data), NUMBER.sub("", data)


@pytest.mark.parametrize("chapter", PAGES)
def test_the_browser_computes_what_the_build_printed(tab, built_site, parsed, chapter):
    program = json.loads((built_site / LANGUAGE / "_programs" / f"{chapter}.json").read_bytes())
    # Formulas are not computed again in the page, so no step there needs IPython.
    program = [step for step in program if not step["source"].startswith("from IPython.display import")]
    replies = tab.evaluate(RUN_ALL, program)
    article = parsed(built_site / LANGUAGE / f"{chapter}.html").article
    faults = []
    for step, reply in zip(program, replies, strict=True):
        element = article.select_one(f'[data-place="{step["place"]}"]')
        outputs = reply["outputs"]
        if reply["failed"] or reply["broken"] or reply["passed"]:  # no stub passes
            faults.append((step["source"], reply))
        elif step["kind"] == "eval":
            if outputs[-1]["text"] != element.text:
                faults.append((step["source"], outputs[-1]["text"], element.text))
        elif widget := element.select_one("[data-widget]"):
            (ours, our_words), (theirs, their_words) = data_of(outputs[0]["html"]), data_of(str(widget))
            if our_words != their_words or not np.allclose(ours, theirs, atol=2e-4):
                faults.append((step["source"], "the widget's data differ"))
        elif step["kind"] == "cell":
            ours = "".join(map(text_of, outputs))
            theirs = "".join(pre.text for pre in element.select(".cell_output pre"))
            if list(map(repr, numbers(ours))) != list(map(repr, numbers(theirs))):
                faults.append((step["source"], ours, theirs))
            if "check(" in step["source"] and not outputs[-1]["passed"]:
                faults.append((step["source"], ours))
    assert faults == []
    results = article.select("[data-eval]")
    assert len(results) == sum(step["kind"] == "eval" for step in program)
    assert results or not is_finished_chapter(chapter)
