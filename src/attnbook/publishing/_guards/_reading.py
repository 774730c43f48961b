"""Read a file that an author saved, or say at which line it cannot be read."""

from pathlib import Path

from attnbook.publishing._errors import BuildError, Fault


class FileError(BuildError):
    """A file cannot be used. It prints as its faults, a line each."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def read_utf8(path: Path) -> str:
    """Return the text, without a BOM and with plain line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(Fault(path, line, "the file is not UTF-8; save it as UTF-8")) from None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
