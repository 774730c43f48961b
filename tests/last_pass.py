"""Note what slow tests read when they pass, so that they can be skipped until some of it changes.

    python tests/last_pass.py tests/peers

runs the tests in this process. Only the standard library is needed to ask for the `changes` since.
"""

import hashlib
import json
import os
import re
import sys
import time
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
PINS = ["constraints.txt", "pyproject.toml"]


def record_of(target):
    return ROOT / "tests" / "passed" / f"{Path(target).stem}.json"


def digest(name):
    """Of a file's content, or of the names in a folder."""
    path = ROOT / name
    if path.is_dir():
        names = sorted(
            entry.name for entry in path.iterdir() if not entry.name.startswith((".", "__pycache__"))
        )
        return hashlib.sha256("\n".join(names).encode()).hexdigest()[:16]
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16] if path.exists() else None


def changes(target):
    """The reasons to run these tests again. There are none if all is as it was when they last passed."""
    try:
        record = json.loads(record_of(target).read_bytes())
        python, inputs = record["python"], record["inputs"]
    except (FileNotFoundError, ValueError, KeyError):  # a merge conflict, for one
        return ["no pass is on record"]
    changed = [f"{name} has changed" for name in inputs if digest(name) != inputs[name]]
    return changed if python == PYTHON else [f"the last pass was on Python {python}", *changed]


class Watcher:
    """Hears of every file that Python opens, every folder that it lists and every test that is left out."""

    def __init__(self):
        self.opened, self.listed, self.left_out = set(), set(), False
        sys.addaudithook(self.hear)

    def hear(self, event, arguments):
        if event in ("open", "os.listdir", "os.scandir") and isinstance(arguments[0], str | os.PathLike):
            if event == "open":
                self.opened.add(Path(arguments[0]).absolute())
            # An import lists a package, but a new module in it changes nothing until it is imported.
            elif "importlib" not in sys._getframe(1).f_code.co_filename:
                self.listed.add(Path(arguments[0]).absolute())

    def pytest_deselected(self, items):
        self.left_out |= bool(items)

    def pytest_runtest_logreport(self, report):
        self.left_out |= report.skipped

    pytest_collectreport = pytest_runtest_logreport

    def inputs(self, target):
        # A module with cached bytecode is imported without being opened.
        modules = [getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())]
        files = {*self.opened, *(Path(file) for file in modules if isinstance(file, str))}
        # Clearing a temporary folder opens its subfolders by bare names, such as "docs".
        files = {file for file in files if not file.is_dir()}
        found = {
            *within(files, "src", "docs", "tests"),
            *within(self.listed, "src", "docs", target),
            *((folder / "conftest.py").as_posix() for folder in Path(target).parents),
        }
        return sorted({*found, *PINS, target})


def within(paths, *folders):
    for path in map(Path.resolve, list(paths)):
        if "__pycache__" not in path.parts and any(path.is_relative_to(ROOT / folder) for folder in folders):
            yield path.relative_to(ROOT).as_posix()


def off_their_pins():
    pins = set(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE))
    installed = {(re.sub(r"[_.]", "-", each.name.lower()), each.version) for each in distributions()}
    return sorted(name for name, _ in installed - pins if name in dict(pins))


def doubts(watcher, inputs, began):
    """Why a pass may say nothing about the files as they are now."""
    if watcher.left_out:
        yield "some tests were left out"
    if "src/attnbook/__init__.py" not in inputs:
        yield "the library was not imported from this checkout"
    for name in off_their_pins():
        yield f"{name} is not at its version in constraints.txt"
    for name in inputs:
        if (ROOT / name).is_file() and (ROOT / name).stat().st_mtime > began:
            yield f"{name} changed during the run"


def run(target):
    import pytest

    began, watcher = time.time(), Watcher()
    if status := pytest.main([str(ROOT / target)], plugins=[watcher]):
        return status
    inputs, file = watcher.inputs(target), record_of(target)
    if reasons := list(doubts(watcher, inputs, began)):
        print(f"The pass is not recorded: {'; '.join(reasons)}.")
        return 0
    record = {"python": PYTHON, "inputs": {name: digest(name) for name in inputs}}
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(f"Commit {file.relative_to(ROOT).as_posix()}, and these tests are skipped until an input changes.")
    return 0


if __name__ == "__main__":
    sys.exit(run(sys.argv[1]))
