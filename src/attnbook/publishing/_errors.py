"""What the command line prints without a traceback."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class BuildError(Exception):
    """The site cannot be built or served, for a reason that the user can mend."""


class Fault(NamedTuple):
    """Something wrong in a page, printed in the form that editors can jump to."""

    page: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.page}:{self.line}: {self.message}"


def locate(page: Path, near: int, snippet: str) -> int:
    """Return the line that holds a snippet. Parsers give only the rough line at which its block starts."""
    return locate_among([page], near, snippet)[1]


def locate_among(files: Sequence[Path], near: int, snippet: str) -> tuple[Path, int]:
    """The same, where the rough line may be one of any of these files. The first is the likeliest."""
    wanted = snippet.strip().partition("\n")[0]
    holding = [
        (file, number)
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8-sig", errors="replace").split("\n"), 1)
        if wanted and wanted in line
    ]
    return min(holding, key=lambda at: (at[1] < near - 2, abs(at[1] - near)), default=(files[0], near))
