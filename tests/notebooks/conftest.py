import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest


class Student:
    """A new Python environment that has never seen the library.

    Its other packages are links to those of this one, so that pip needs no network.
    """

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.python = folder / "bin/python"
        (self.packages,) = folder.glob("lib/*/site-packages")
        for ours in (Path(entry) for entry in sys.path if entry.endswith("site-packages")):
            for package in ours.glob("*"):
                link = self.packages / package.name
                if "attnbook" not in package.name and package.suffix != ".pth" and not link.exists():
                    link.symlink_to(package)
        unwanted = ("PYTHON", "ATTNBOOK", "PIP_", "JUPYTER", "VIRTUAL_ENV")
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self.variables |= {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PIP_COMPILE": "0"}
        self.variables |= {"IPYTHONDIR": str(folder / "ipython"), "PIP_CACHE_DIR": str(folder / "pip")}

    def run(self, *command, folder=None):
        done = subprocess.run(command, cwd=folder, env=self.variables, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path / "environment")
