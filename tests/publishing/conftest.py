import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import attnbook
from attnbook.publishing._output._places import book_sources


class TinyBook:
    """A book of a test's own, with its own copy of the library, built by the real command."""

    def __init__(self, folder):
        self.folder, self.docs, self.out = folder, folder / "docs", folder / "site"
        self.library = folder / "src" / "attnbook"
        shutil.copytree(Path(attnbook.__file__).parent, self.library, ignore=shutil.ignore_patterns("_book"))
        (self.docs / "data").mkdir(parents=True)
        # The appendices' tables link to the real book's pages.
        settings = (book_sources() / "conf.py").read_text(encoding="utf-8")
        self.write("conf.py", settings + '\nextensions.remove("attnbook.publishing._appendices")\n')
        self.variables = {"PYTHONPATH": str(self.library.parent), "NO_COLOR": "1", "PYTHONUTF8": "1"}

    def write(self, name, text):
        (self.docs / name).parent.mkdir(exist_ok=True)
        (self.docs / name).write_text(text, encoding="utf-8")

    def page(self, name, text):
        """Write the same page in both languages."""
        for language in ("en", "ja"):
            self.write(f"{language}/{name}.md", text)

    def contents(self, *parts):
        trees = ["```{toctree}\n:numbered: 1\n\n" + "\n".join(part) + "\n```\n" for part in parts]
        self.page("index", "\n".join(["(index)=\n# Tiny\n", *trees]))

    def start(self, *arguments):
        command = [sys.executable, "-c", "import attnbook.cli as cli; raise SystemExit(cli.main())", "build"]
        return subprocess.Popen(
            [*command, "--out", self.out, *arguments],
            cwd=self.folder,
            env=os.environ | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def build(self, *arguments):
        with self.start(*arguments) as process:
            stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def snapshot(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def new_book(tmp_path_factory):
    return lambda: TinyBook(tmp_path_factory.mktemp("book"))
