"""The cell that installs the library, run by IPython with the real pip."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from attnbook._edition import edition
from attnbook.language import using
from attnbook.publishing._notebooks._opening import opening
from attnbook.publishing._notebooks._wheel import wheel, wheel_name

READY = """
from attnbook._edition import edition as found
print("ready", found(), attnbook.language.get_language())"""
EXPECTED = f"ready {edition()} en"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def run(student, folder):
    def run(before="", online=""):
        with using("en"):
            _, cell = opening(edition(), wheel_name(), online)
        (folder / "cell.ipy").write_text(f"{before}\n{cell.source}\n{READY}", encoding="utf-8")
        return student.run(student.python, "-m", "IPython", "--colors=nocolor", "cell.ipy", folder=folder)

    return run


def install_an_older_copy(student, origin):
    """Of the same version, and from before the library knew its edition."""
    files = {
        "attnbook/__init__.py": "",
        "attnbook/language.py": "def set_language(language): ...",
        "attnbook-0.1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: attnbook\nVersion: 0.1.0\n",
        "attnbook-0.1.0.dist-info/direct_url.json": json.dumps({"url": "file:///book", "dir_info": origin}),
    }
    files["attnbook-0.1.0.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    for name, text in files.items():
        (student.packages / name).parent.mkdir(exist_ok=True)
        (student.packages / name).write_text(text)


def test_it_installs_from_the_site_once_despite_a_folder_of_the_same_name(student, run, folder, tmp_path):
    (folder / "attnbook").mkdir()
    (tmp_path / wheel_name()).write_bytes(wheel())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        online = f"http://127.0.0.1:{site.server_port}/{wheel_name()}"
        first = run("import attnbook", online)
        site.shutdown()
    assert EXPECTED in first
    assert run(online=online).strip() == EXPECTED
    assert 'pip install ".[docs]"' in student.run(student.python.with_name("attnbook"), "build")


def test_it_replaces_another_edition_that_is_already_imported(student, run, folder):
    install_an_older_copy(student, {})
    (folder / wheel_name()).write_bytes(wheel())
    printed = run("import attnbook.language")
    assert "Installing the library" in printed
    assert EXPECTED in printed
    assert "another edition" not in printed


def test_it_leaves_an_editable_install_alone_and_says_so(student, run, folder):
    install_an_older_copy(student, {"editable": True})
    (folder / wheel_name()).write_bytes(wheel())
    printed = run()
    assert "another edition" in printed
    assert str(student.packages / "attnbook") in printed
    assert not (student.packages / "attnbook/_edition.py").exists()


def test_with_nothing_to_install_it_names_the_file(run):
    assert f"FileNotFoundError: Put {wheel_name()} beside this notebook" in run()
