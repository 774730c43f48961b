"""Report a fault from inside Sphinx."""

from pathlib import Path

from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from attnbook.publishing._errors import locate_among
from attnbook.publishing._outline import outline

_logger = logging.getLogger(__name__)


def report(env: BuildEnvironment, message: str, near: int | None, snippet: str = "") -> None:
    """Fail the current page, at the line that holds ``snippet`` and is closest to ``near``.

    That line may be in a file that the page includes.
    """
    page = Path(env.doc2path(env.docname))
    files = dict.fromkeys([page, *(piece.file for piece in outline(page))])
    file, line = locate_among(list(files), near or 1, snippet)
    _logger.warning("%s", message, location=f"{file}:{line}")
