"""Slow tests are skipped only while everything that they read is as it was when they passed."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TARGET = "tests/peers"
PROJECT = {
    "constraints.txt": "absent==1.0\n",
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    "docs/page.md": "2",
    "docs/other.md": "",
    "src/attnbook/__init__.py": "def one():\n    from attnbook.late import ONE\n    return ONE\n",
    "src/attnbook/late.py": "ONE = 1\n",
    "src/attnbook/unused.py": "",
    "src/attnbook/data/a.txt": "",
    "tests/peers/test_it.py": """
from pathlib import Path
import attnbook

def test_it():
    assert attnbook.one() + len(list(Path("src/attnbook/data").iterdir())) == int(open("docs/page.md").read())
""",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def run(root):
    variables = os.environ | {"PYTHONPATH": str(root / "src"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "tests/last_pass.py", TARGET]
    return subprocess.run(command, cwd=root, env=variables, capture_output=True, encoding="utf-8")


def changes(root):
    return runpy.run_path(str(root / "tests/last_pass.py"))["changes"](TARGET)


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    write(root, PROJECT)
    shutil.copy(Path(__file__).with_name("last_pass.py"), root / "tests")
    subprocess.run([sys.executable, "-m", "compileall", "-q", root / "src"], check=True)
    assert changes(root) == ["no pass is on record"]
    assert run(root).returncode == 0
    return root


@pytest.fixture
def project(passed, tmp_path):
    return shutil.copytree(passed, tmp_path / "elsewhere")


def test_what_the_tests_did_not_read_may_change(project):
    write(project, dict.fromkeys(["docs/other.md", "src/attnbook/unused.py", "src/attnbook/new.py"], "# new"))
    assert changes(project) == []


@pytest.mark.parametrize(
    ("written", "named"),
    [
        *((name, name) for name in PROJECT if not name.endswith(("other.md", "unused.py", "a.txt"))),
        ("src/attnbook/data/b.txt", "src/attnbook/data"),
        ("tests/peers/test_new.py", "tests/peers"),
        ("tests/conftest.py", "tests/conftest.py"),
    ],
)
def test_a_change_to_an_input_is_noticed(project, written, named):
    write(project, {written: "# new"})
    assert changes(project) == [f"{named} has changed"]


def test_a_deleted_input_another_python_and_a_damaged_record_are_noticed(project):
    record = project / "tests/passed/peers.json"
    (project / "docs/page.md").unlink()
    record.write_bytes(record.read_bytes().replace(b'"python": "3', b'"python": "2'))
    assert [reason[:22] for reason in changes(project)] == [
        "the last pass was on P",
        "docs/page.md has chang",
    ]
    record.write_bytes(b"<<<<<<< HEAD\n" + record.read_bytes())
    assert changes(project) == ["no pass is on record"]


@pytest.mark.parametrize(
    ("name", "text", "said", "status"),
    [
        ("src/attnbook/late.py", "ONE = 100\n", "1 failed", 1),
        ("tests/peers/test_b.py", "import pytest\ndef test_b(): pytest.skip()", "left out", 0),
        ("tests/peers/test_b.py", "def test_b(): open('docs/other.md', 'w').close()", "during the run", 0),
        ("tests/peers/test_it.py", "def test_it(): pass", "not imported from this checkout", 0),
        ("constraints.txt", "pytest==0.1\n", "pytest is not at its version", 0),
    ],
)
def test_only_a_whole_pass_of_these_files_is_recorded(project, name, text, said, status):
    write(project, {name: text})
    done = run(project)
    assert said in done.stdout
    assert done.returncode == status
    assert changes(project)
