"""The wheel that notebooks install: the running library, without the book and what builds it.

It is packed here because a build backend needs a checkout, and pip would fetch one from the network.
"""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import distribution

from attnbook._edition import library_files
from attnbook.publishing._notebooks._zip import zipped

_FORMAT = "Wheel-Version: 1.0\nGenerator: attnbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ENTRY_POINTS = "[console_scripts]\nattnbook = attnbook.cli:main\n"
_COMMAND = '''"""Stands in for the ``attnbook`` command, which this copy lacks."""


def main(arguments=None):
    raise SystemExit(
        "attnbook: this copy came with the notebooks, and holds the library alone. For the commands, "
        'run this in a copy of the book\\'s source code: python -m pip install ".[docs]"'
    )
'''


def _release() -> str:
    return f"attnbook-{distribution('attnbook').version}"


def wheel_name() -> str:
    """It does not name the edition, so that a notebook of an earlier build still finds it on the site."""
    return f"{_release()}-py3-none-any.whl"


def licence() -> bytes:
    text = distribution("attnbook").read_text("licenses/LICENSE")
    if text is None:
        raise FileNotFoundError("the installed attnbook has lost its LICENSE: install it again")
    return text.encode()


def _metadata() -> str:
    """The installed package's own, less the extra that builds the book."""
    installed = distribution("attnbook").metadata
    fields = ("Name", "Version", "Summary", "License-Expression", "License-File", "Requires-Python")
    lines = [f"{field}: {value}" for field in fields for value in installed.get_all(field, [])]
    for field in ("Provides-Extra", "Requires-Dist"):
        values = sorted(installed.get_all(field, []))
        lines += [f"{field}: {value}" for value in values if not value.rstrip("'\"").endswith("docs")]
    return "\n".join(["Metadata-Version: 2.4", *lines, ""])


def _record(name: str, content: bytes) -> str:
    checksum = urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={checksum},{len(content)}\n"


def wheel() -> bytes:
    package = library_files() | {"cli.py": _COMMAND.encode()}
    about = f"{_release()}.dist-info"
    files = {f"attnbook/{name}": package[name] for name in sorted(package)} | {
        f"{about}/METADATA": _metadata().encode(),
        f"{about}/WHEEL": _FORMAT.encode(),
        f"{about}/entry_points.txt": _ENTRY_POINTS.encode(),
        f"{about}/licenses/LICENSE": licence(),
    }
    record = "".join(_record(name, content) for name, content in files.items()) + f"{about}/RECORD,,\n"
    return zipped(files | {f"{about}/RECORD": record.encode()})
