"""tests/notebooks installs the wheel. These tests read it."""

import io
import shutil
import tomllib
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from attnbook import _edition
from attnbook.publishing._notebooks._wheel import wheel, wheel_name

ROOT = Path(__file__).parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def library(tmp_path, monkeypatch):
    copy = shutil.copytree(_edition._FOLDER, tmp_path / "attnbook", copy_function=shutil.copyfile)
    monkeypatch.setattr(_edition, "_FOLDER", copy)
    return copy


def test_it_holds_the_library_and_what_that_needs_but_not_the_build():
    with ZipFile(io.BytesIO(wheel())) as packed:
        names = packed.namelist()
        about = message_from_bytes(packed.read(f"attnbook-{PROJECT['version']}.dist-info/METADATA"))
    assert wheel_name() == f"attnbook-{PROJECT['version']}-py3-none-any.whl"
    assert {"attnbook/pretrained/recordings/tired.npz", "attnbook/locale/ja/common.po"} <= set(names)
    assert not [name for name in names if "publishing" in name or "_book" in name or name.endswith(".pyc")]
    needed = {Requirement(line) for line in about.get_all("Requires-Dist") if "extra" not in line}
    assert needed == set(map(Requirement, PROJECT["dependencies"]))
    assert about.get_all("Provides-Extra") == ["models"]


def test_only_the_library_changes_the_wheel_and_the_edition(request):
    before = wheel(), _edition.edition()
    library = request.getfixturevalue("library")  # in another place, with other dates
    for name in (
        "_book/en/page.md",
        "publishing/new.py",
        "ops/.DS_Store",
        "ops/_core.py~",
        "__pycache__/a.pyc",
    ):
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).write_text("new")
    assert (wheel(), _edition.edition()) == before
    (library / "experiments/texts/en.txt").write_text("new")
    assert wheel() != before[0]
    assert _edition.edition() != before[1]
