"""Whatever has a copy button runs when it is pasted, in page order, at a fresh Python's prompt."""

import os
import subprocess
import sys

COPY_ALL = """() => {
  const copied = [];
  navigator.clipboard.writeText = async (text) => copied.push(text);
  for (const button of document.querySelectorAll("article .copy-button")) button.click();
  return copied.join("");
}"""
RIGHT_ANSWER = {"en": "Correct on all", "ja": "正解です"}
# The prompt's own reader of lines.
PROMPT = """
import code, sys
console = code.InteractiveConsole()
if sys.argv[1] == "parse":
    console.runcode = lambda code: None
for line in sys.stdin.read().splitlines():
    unfinished = console.push(line)
    assert not hasattr(sys, "last_value"), line
assert not unfinished
"""


def paste(code, folder, *, run=True):
    variables = {key: value for key, value in os.environ.items() if key != "ATTNBOOK_LANG"}
    command = [sys.executable, "-X", "utf8", "-c", PROMPT, "run" if run else "parse"]
    return subprocess.run(
        command, input=code, cwd=folder, env=variables, capture_output=True, encoding="utf-8"
    )


def check_pasting(tab, language, folder, *, run):
    code = tab.evaluate(COPY_ALL)
    assert bool(code) == bool(tab.locator("[data-cell], .highlight-python").count())
    if language == "en":
        assert not code.startswith("from attnbook.language import set_language")
    if code:
        run = run and "import torch" not in code  # tests/peers runs that
        result = paste(code, folder, run=run)
        assert (result.returncode, result.stderr) == (0, "")
        if run:
            assert result.stdout.count(RIGHT_ANSWER[language]) == tab.locator("[data-exercise]").count()
