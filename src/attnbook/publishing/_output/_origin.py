"""Where this copy of the book came from, and so how to install it again."""

import json
import shutil
import subprocess
from importlib.metadata import distributions
from pathlib import Path
from typing import Any


def _installed_from() -> dict[str, Any]:
    """Return what the installer recorded: a URL and, for a git URL, the commit."""
    records = (package.read_text("direct_url.json") for package in distributions(name="attnbook"))
    return dict(json.loads(next(records, None) or "{}"))


def commit_of(book: Path) -> str:
    """Return the commit that the book's sources are at, or "" if it is not known."""
    # Ask git only about a book that it tracks: an environment may lie inside some other repository.
    if shutil.which("git") and _git(book, "ls-files", "conf.py"):
        return _git(book, "rev-parse", "--verify", "--quiet", "HEAD")
    return str(_installed_from().get("vcs_info", {}).get("commit_id", ""))


def _git(folder: Path, *arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    return result.stdout.decode().strip()


def install_command(extra: str) -> str:
    """Return the command that adds an extra. The project is not on PyPI, so its name alone will not do."""
    origin = _installed_from()
    if "vcs_info" in origin:
        url = f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
        url = url.replace("file:///", "file://localhost/")  # older pips refuse a git URL with no host
    elif "url" in origin and not origin.get("dir_info", {}).get("editable"):
        url = origin["url"]
    else:
        return f'python -m pip install -e ".[{extra}]" (in the checkout)'
    return f'python -m pip install "attnbook[{extra}] @ {url}"'
