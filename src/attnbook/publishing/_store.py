"""Results that are slow to make, kept between builds and shared by drafts. Any of them may be lost."""

import gzip
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from attnbook.publishing._fingerprint import installed


def _file(env: BuildEnvironment, name: str) -> Path:
    return Path(env.config.attnbook_store or env.doctreedir, env.config.language, f"{name}.gz")


def _label(key: str) -> bytes:
    return (installed() + key).encode()


def load(env: BuildEnvironment, name: str, key: str) -> bytes | None:
    """Return what was saved under this name and key. The checksum of gzip tells of any damage."""
    try:
        saved_key, _, content = gzip.decompress(_file(env, name).read_bytes()).partition(b"\n")
    except (OSError, EOFError, zlib.error):
        return None
    return content if saved_key == _label(key) else None


def save(env: BuildEnvironment, name: str, key: str, content: bytes) -> None:
    """Replace what this name holds, in one step, since another build may be reading it."""
    file = _file(env, name)
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, delete=False) as partial:
        partial.write(gzip.compress(_label(key) + b"\n" + content, compresslevel=1))
    Path(partial.name).replace(file)


def kept(env: BuildEnvironment, name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Return what ``make`` gives. ``key`` is a digest of all that it depends on, packages aside."""
    if (content := load(env, name, key)) is None:
        save(env, name, key, content := make())
    return content


def setup(app: Sphinx) -> None:
    app.add_config_value("attnbook_store", "", "", str)
