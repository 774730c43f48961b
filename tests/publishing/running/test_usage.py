"""What a process used is found by watching it. Each case changes one thing, and says if that matters."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from attnbook.publishing._fingerprint import LIBRARY
from attnbook.publishing._running import _usage
from attnbook.publishing._running._usage import read_log, unchanged

PAGE = """
import glob, os, pathlib
import numpy, used, package.part
try:
    import optional
except ImportError:
    pass
open("read.txt").read()
numpy.loadtxt("numbers.txt")
pathlib.Path("probed.txt").exists()
os.listdir("listed")
glob.glob("runs/*/loss.txt")
os.access("accessed.txt", os.R_OK)
with open("written.txt", "a") as log:
    log.write("ran")
"""
FILES = ["used.py", "unused.py", "package/__init__.py", "package/part.py", "package/other.py"]


def watch(folder, code):
    (scratch := folder / "scratch").mkdir(exist_ok=True)
    (log := scratch / "log").unlink(missing_ok=True)
    start = f"Watcher({str(log)!r}, {str(LIBRARY)!r}).start()\n"
    program = Path(_usage.__file__).read_text(encoding="utf-8") + start
    subprocess.run([sys.executable, "-c", f"exec({program!r}, {{}})\n{code}"], cwd=folder, check=True)
    return read_log(log)


def fill(folder):
    for name in [*FILES, "read.txt", "numbers.txt", "listed/first.txt", "runs/first/log.txt"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("1")


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    fill(folder)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)  # hides the sources
    return folder, watch(folder, PAGE)


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("used.py", True),
        ("package/part.py", True),
        ("package/part/__init__.py", True),  # would be imported in its place
        ("optional.py", True),
        ("read.txt", True),
        ("numbers.txt", True),
        ("probed.txt", True),
        ("runs/first/loss.txt", True),
        ("accessed.txt", True),
        ("listed/second.txt", True),
        ("listed/first.txt", False),
        ("listed/.first.txt.swp", False),
        ("unused.py", False),
        ("package/other.py", False),
        ("package/new.py", False),
        ("written.txt", False),
    ],
)
def test_a_change_matters_only_if_the_file_was_used(watched, name, matters):
    folder, usage = watched
    shutil.rmtree(folder)
    fill(folder)
    assert unchanged(usage)
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("2")
    assert unchanged(usage) is not matters


@pytest.mark.parametrize(
    "code",
    [
        "import subprocess, sys; subprocess.run([sys.executable, '-c', ''])",
        "from pathlib import Path as P\nfor text in '121': P('a').write_text(text); P('a').read_text()",
    ],
    ids=["another program", "a file that changed and changed back"],
)
def test_some_runs_can_never_be_reused(tmp_path, code):
    assert not unchanged(watch(tmp_path, code))


def test_a_page_depends_on_its_own_messages_and_exercises_alone(tmp_path):
    code = "import attnbook.language as l, attnbook.exercises as e; l.set_language('ja')\n"
    usage = watch(tmp_path, code + "l.gettext('query'); e.check('stable-softmax', abs)")
    assert (("lookup", "attnbook.language:_translation", "ja", "query"), "'クエリ'") in usage
    read = [Path(use[1]) for use, met in usage if use[0] == "path" and met != "absent"]
    assert [file.name for file in read if file.parent.name == "_chapters"] == ["__init__.py", "softmax.py"]
    assert not [file for file in read if file.suffix == ".po"]
    assert unchanged(usage)
