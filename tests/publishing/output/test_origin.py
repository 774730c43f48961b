import json
from importlib.metadata import PathDistribution

import pytest

from attnbook.publishing._output import _origin

FROM_GIT = {"url": "file:///home/me/book", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.fixture
def installed_from(tmp_path, monkeypatch):
    def record(origin):
        (tmp_path / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.setattr(_origin, "distributions", lambda name: [PathDistribution(tmp_path)])

    return record


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        (FROM_GIT, '"attnbook[docs] @ git+file://localhost/home/me/book@abc123"'),
        ({"url": "file:///a.whl", "archive_info": {}}, '"attnbook[docs] @ file:///a.whl"'),
        ({"url": "file:///book", "dir_info": {"editable": True}}, '-e ".[docs]" (in the checkout)'),
    ],
)
def test_an_extra_is_added_from_where_the_package_came(installed_from, origin, requirement):
    installed_from(origin)
    assert _origin.install_command("docs") == f"python -m pip install {requirement}"


def test_an_installed_book_knows_its_commit_from_the_installer(installed_from, tmp_path):
    installed_from(FROM_GIT)
    assert _origin.commit_of(tmp_path) == "abc123"
