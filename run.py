"""Run sessions of noxfile.py on a stock Python: `python3 run.py docs`. With no name, list them.

It keeps nox and all that the sessions install in .nox/, and leaves the system's packages alone.
"""

import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VERSION = ".".join(map(str, sys.version_info[:2]))
ENVIRONMENTS = ROOT / ".nox" / VERSION  # or nox would reuse those that another Python made


def python_with_nox():
    folder = ENVIRONMENTS / "nox"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "installed"
    if not (python.exists() and finished.exists()):
        if not find_spec("ensurepip"):
            sys.exit(
                f"This Python lacks ensurepip. On Debian or Ubuntu: sudo apt install python{VERSION}-venv"
            )
        print("Installing nox in .nox/", flush=True)
        venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
        if subprocess.call([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "nox"]):
            sys.exit("pip could not install nox. The first run needs to reach PyPI.")
        finished.touch()
    return python


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (macOS comes with an older one)
        sys.exit(f"attnbook needs Python 3.11 or later, and this is {VERSION}.")
    nox = [python_with_nox(), "-m", "nox", "--envdir", ENVIRONMENTS]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches nox too, so wait for it to stop
    return subprocess.call([*nox, "--sessions", *arguments] if arguments else [*nox, "--list"], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
