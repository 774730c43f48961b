"""Whatever has a copy button runs when it is pasted, in page order, at a fresh Python's prompt."""

import os
import subprocess
import sys

import pytest

COPY_ALL = """() => {
  const copied = [];
  navigator.clipboard.writeText = async (text) => copied.push(text);
  for (const button of document.querySelectorAll("article .copy-button")) button.click();
  return copied.join("");
}"""
SETS_JAPANESE = 'from attnbook.language import set_language\n\nset_language("ja")\n\n'
# The prompt's own reader of lines. Without PyTorch, tests/peers runs what this can only parse.
PROMPT = """
import code, sys
console = code.InteractiveConsole()
if sys.argv[1] == "frameworks.html":
    console.runcode = lambda code: None
for line in sys.stdin.read().splitlines():
    unfinished = console.push(line)
    assert not hasattr(sys, "last_value"), line
assert not unfinished
"""


def paste(code, name, folder):
    variables = {key: value for key, value in os.environ.items() if key != "ATTNBOOK_LANG"}
    command = [sys.executable, "-X", "utf8", "-c", PROMPT, name]
    return subprocess.run(
        command, input=code, cwd=folder, env=variables, capture_output=True, encoding="utf-8"
    )


def test_every_page_can_be_pasted(visit, built_site, name, tmp_path):
    tab = visit((built_site / "en" / name).as_uri())
    english = tab.evaluate(COPY_ALL)
    tab.goto((built_site / "ja" / name).as_uri())
    japanese = tab.evaluate(COPY_ALL)
    assert japanese.removeprefix(SETS_JAPANESE) == english  # so one run serves both
    assert bool(english) == bool(tab.locator("[data-cell], .highlight-python").count())
    if japanese:
        result = paste(japanese, name, tmp_path)
        assert (result.returncode, result.stderr) == (0, "")
        assert result.stdout.count("正解です") == tab.locator("[data-exercise]").count()


@pytest.mark.parametrize("code", ["for i in ():\n    pass\nprint()\n", "def f(x: Array): ...\n\n", "if 1:\n"])
def test_the_prompt_sees_faults(code, tmp_path):
    assert paste(code + "f.__annotations__\n" * ("def" in code), "", tmp_path).returncode
