import pkgutil
import re

import pytest

import attnbook
from attnbook.publishing._output._places import book_sources


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_page_has_every_public_module(language):
    page = (book_sources() / language / "api.md").read_text(encoding="utf-8")
    modules = {module.name for module in pkgutil.iter_modules(attnbook.__path__) if module.name[0] != "_"}
    public = {"attnbook", *(f"attnbook.{name}" for name in modules - {"cli", "ops", "publishing"})}
    assert set(re.findall(r"\{api(?:-index)?\} (\S+)", page)) == public
