"""Draft one chapter and test it: `nox -s chapter -- NAME [pytest's options]`."""

import os
import re
import subprocess
import sys
from difflib import get_close_matches
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# Tests that are given each page or exercise in turn. The quick ones come first.
SHARED = [
    "tests/exercises",
    "tests/browser/site/test_links.py",
    "tests/browser/site/test_house_style.py",
    "tests/browser/site/test_every_page.py",
    "tests/browser/site/test_slides.py",
    "tests/browser/site/live/test_every_chapter.py",
    "tests/notebooks",
]
# Where the tests of a package's module NAME are, in test_NAME.py.
FOLDERS = {
    "experiments": ["tests/experiments"],
    "figures": ["tests/figures"],
    "widgets": ["tests/widgets", "tests/browser/widgets"],
}
IMPORT = re.compile(rf"\battnbook\.({'|'.join(FOLDERS)})(?:\.(\w+)| import (\([^)]*\)|.*))")


def pages_named(name):
    """The chapter's page in each language that has it."""
    pages = sorted(ROOT.glob("docs/??/*.md"))
    if found := {page.parent.name: page for page in pages if page.stem == name}:
        return found
    close = get_close_matches(name, {page.stem for page in pages}, n=1)
    sys.exit(f"There is no page {name}.md in docs/en or docs/ja." + "".join(f" Try {one}." for one in close))


def own_files(text):
    """The modules that a page imports, for their examples, and their tests."""
    files = []
    for package, module, listed in IMPORT.findall(text):
        for name in re.findall(r"\w+", module or re.sub(r"\bas \w+|#.*", "", listed)):
            files += [f"src/attnbook/{package}/{name}.py"]
            files += [f"{folder}/test_{name}.py" for folder in FOLDERS[package]]
    return sorted({file for file in files if (ROOT / file).is_file()})


class Selection:
    """Of the shared tests, keep those whose parameter is the chapter or one of its exercises."""

    def __init__(self, name, text):
        self.own = {ROOT / file for file in own_files(text)}
        self.names = {name, *re.findall(r"""\bcheck\(\s*["']([\w-]+)["']""", text)}

    def wants(self, item):
        given = item.callspec.params.values() if hasattr(item, "callspec") else []
        names = [getattr(value, "name", value) for value in given]
        return item.path in self.own or any(isinstance(name, str) and name in self.names for name in names)

    def pytest_collection_modifyitems(self, items):
        items[:] = filter(self.wants, items)


def main(name, *options):
    name = Path(name).name.removesuffix(".md")
    pages = pages_named(name)
    site = ROOT / "docs/_build/chapter" / "-".join([name, *pages])
    build = ["build", "--page", name, "--out", str(site), *(["--lang", *pages] if len(pages) == 1 else [])]
    if status := subprocess.call([Path(sys.executable).with_name("attnbook"), *build]):
        return status
    os.environ |= {"ATTNBOOK_SITE": str(site), "ATTNBOOK_SITE_LANGUAGES": " ".join(pages)}
    text = "\n".join(page.read_text(encoding="utf-8-sig") for page in pages.values())
    files = [str(ROOT / file) for file in [*own_files(text), *SHARED]]
    return pytest.main(["--exitfirst", "--tb=short", *options, *files], plugins=[Selection(name, text)])


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit("Name a chapter, as in: nox -s chapter -- softmax")
    sys.exit(main(*sys.argv[1:]))
