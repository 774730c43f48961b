"""run.py, and the README's commands that use it."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def readme_commands():
    """The rows of the English table and then of the Japanese one: a command, and its Windows form."""
    return re.findall(r"\| `(python3 .+?)` \| `(.+?)` \|", read("README.md"))


def test_both_languages_and_windows_have_the_same_commands():
    build, serve, test, *japanese = rows = readme_commands()
    assert japanese == [build, serve, test]
    for command, on_windows in rows:
        assert on_windows == command.replace("python3", "py")
        assert f"def {command.split()[-1]}(session" in read("noxfile.py")


def test_ci_runs_the_readmes_commands():
    (build, _), _, (test, _), *_ = readme_commands()
    assert f"\n{test} || " in read(".ci/run")
    assert f"\n{build} " in read(".ci/run")


@pytest.fixture
def script(tmp_path):
    """A copy, which has no .nox folder beside it."""
    return shutil.copy(ROOT / "run.py", tmp_path)


@pytest.mark.parametrize(
    ("lack", "advice"),
    [
        ("sys.version_info = (3, 9, 6)", "needs Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", r"sudo apt install python3\.\d+-venv"),
    ],
)
def test_a_python_that_will_not_do_gets_one_line_of_advice(script, lack, advice):
    program = f"import runpy, sys, venv; {lack}; runpy.run_path(sys.argv[1], run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", program, script], capture_output=True, text=True)
    assert result.returncode == 1
    assert re.fullmatch(f".*{advice}.*\n", result.stderr)


def test_nox_is_installed_until_that_succeeds_and_then_no_more(script, monkeypatch):
    python_with_nox = runpy.run_path(script)["python_with_nox"]
    statuses = [1, 0]  # of pip
    monkeypatch.setattr(subprocess, "call", lambda command: statuses.pop(0))
    monkeypatch.setattr("venv.EnvBuilder._setup_pip", lambda *_: None)
    with pytest.raises(SystemExit, match="could not install nox"):
        python_with_nox()
    assert python_with_nox() == python_with_nox()
    assert statuses == []
    assert python_with_nox().is_relative_to(Path(script).resolve().parent / ".nox")
