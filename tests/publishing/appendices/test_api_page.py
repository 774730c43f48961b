import os
import pkgutil
import re
import subprocess
import sys

import pytest

import attnbook
from attnbook.publishing._output._places import book_sources


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_page_has_every_public_module(language):
    page = (book_sources() / language / "api.md").read_text(encoding="utf-8")
    modules = {module.name for module in pkgutil.iter_modules(attnbook.__path__) if module.name[0] != "_"}
    public = {"attnbook", *(f"attnbook.{name}" for name in modules - {"cli", "ops", "publishing"})}
    assert set(re.findall(r"\{api(?:-index)?\} (\S+)", page)) == public


def test_a_module_that_cannot_be_shown_is_named_at_its_line(new_book):
    book = new_book()
    modules = {
        "__init__": '#: A size.\nSIZE = 1\n__all__ = ["SIZE"]',
        "bare": "",
        "mistyped": "\nimport nmupy",
        "stale": '\n\n__all__ = ["gone"]',
    }
    (book.library / "new").mkdir()
    for name, code in modules.items():
        (book.library / "new" / f"{name}.py").write_text(code, encoding="utf-8")
    book.write("conf.py", 'extensions = ["myst_parser", "attnbook.publishing._appendices._api"]')
    directives = ["{api} attnbook.nwe", "{api} attnbook.new", "{api-index} attnbook.new"]
    book.write("index.md", "# API\n" + "".join(f"```{directive}\n```\n" for directive in directives))
    command = [sys.executable, "-m", "sphinx", "-qW", "-b", "dummy", book.docs, book.out]
    result = subprocess.run(command, env=os.environ | book.variables, capture_output=True, encoding="utf-8")
    expected = [
        "index.md:2: WARNING: cannot import attnbook.nwe: ModuleNotFoundError",
        "bare.py:1: WARNING: attnbook.new.bare has no __all__",
        "mistyped.py:2: WARNING: cannot import attnbook.new.mistyped: ModuleNotFoundError",
        "stale.py:3: WARNING: attnbook.new.stale does not define 'gone'",
    ]
    for line, fault in zip(result.stderr.splitlines(), expected, strict=True):
        assert fault in line
