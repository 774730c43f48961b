"""How fast the book builds, as ratios within one run, and whether the builds agree.

python tests/benchmarks/bench_build.py [CHAPTER ...] edits a copy of the book and of the library. By default
it edits every second chapter.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from attnbook.language import LANGUAGES
from attnbook.publishing._syntax._contents import chapters

CHECKOUT = Path(__file__).parents[2]
ATTNBOOK = [sys.executable, "-c", "import attnbook.cli as cli; raise SystemExit(cli.main())"]


class Copy:
    def __init__(self, folder):
        for part in ("docs", "src"):
            shutil.copytree(CHECKOUT / part, folder / part, ignore=shutil.ignore_patterns("_build"))
        self.folder, self.docs, self.library = folder, folder / "docs", folder / "src/attnbook"

    def timed(self, *command):
        """Return the seconds that a command took, and how many pages it ran."""
        variables = os.environ | {"PYTHONPATH": str(self.library.parent)}
        start = time.perf_counter()
        result = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return time.perf_counter() - start, sum(map(int, re.findall(r"run: (\d+)", result.stdout)))

    def build(self, *options):
        return self.timed(*ATTNBOOK, "build", "--out", self.folder / "site", *options)

    def after_adding(self, text, file, *options):
        with file.open("a", encoding="utf-8") as source:
            source.write(f"\n{text}\n")
        seconds, ran = self.build(*options)
        print(f"{file.relative_to(self.folder)}: {seconds:.1f} s, pages run: {ran}", file=sys.stderr)
        return seconds, ran

    def site(self):
        return {path: path.read_bytes() for path in (self.folder / "site").rglob("*") if path.is_file()}

    def script_of(self, chapter):
        page = (self.folder / f"site/en/{chapter}.html").read_text(encoding="utf-8")
        return self.library / "widgets/_scripts" / (re.search(r'data-widget="([\w-]+)"', page)[1] + ".js")


def edits(copy, pages):
    """Yield each kind of change with its builds."""
    yield "nothing", [copy.build()]
    prose = [copy.docs / f"en/{page}.md" for page in pages]
    yield (
        "one page's prose, one language",
        [copy.after_adding("More.", file, "--lang", "en") for file in prose],
    )
    for kind, folder in (("figures", "figures"), ("study", "experiments")):
        modules = [copy.library / folder / f"{page.replace('-', '_')}.py" for page in pages]
        yield f"one chapter's {kind}", [copy.after_adding("# more", module) for module in modules]
    yield "one widget's script", [copy.after_adding("// more", copy.script_of(page)) for page in pages]
    stylesheet = copy.library / "publishing/_site/theme/static/prose.css"
    yield "a stylesheet", [copy.after_adding("p { orphans: 2 }", stylesheet)]
    glossary = copy.docs / "data/glossary.toml"
    text = glossary.read_text(encoding="utf-8")
    glossary.write_text(re.sub(r"(definition.en = ['\"]+)", r"\1More. ", text, count=1), encoding="utf-8")
    assert glossary.read_text(encoding="utf-8") != text
    yield "a glossary entry", [copy.build()]


def main(*pages):
    with TemporaryDirectory() as folder:
        copy = Copy(Path(folder))
        pages = pages or chapters(copy.docs / "en")[::2]
        copy.build()
        builds = list(edits(copy, pages))
        incremental = copy.site()
        shutil.rmtree(copy.docs / "_build")
        cold, _ = copy.build()
        differing = {path for path, _ in incremental.items() ^ copy.site().items()}
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-c", copy.docs]
        plain = sum(
            copy.timed(*sphinx, f"-Dlanguage={code}", copy.docs / code, copy.folder / "plain" / code)[0]
            for code in LANGUAGES
        )
    print(f"Cores: {os.cpu_count()}. Chapters: {', '.join(pages)}. Cold build: {cold:.0f} s,")
    print(f"which is {cold / plain:.2f} of two plain sphinx-build runs.\n")
    print("| after a change to | median | largest | pages run |\n|---|---|---|---|")
    for change, runs in builds:
        seconds, ran = zip(*runs, strict=True)
        print(f"| {change} | {median(seconds) / cold:.3f} | {max(seconds) / cold:.3f} | {sorted(ran)} |")
    print(f"\nFiles that differ from a cold build: {len(differing)} of {len(incremental)}", *differing)
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
