"""An exception in a few lines, all of them the reader's own."""

import linecache
import re
import traceback
from itertools import groupby

from attnbook._browser._outputs import MOST_CHARACTERS, TooMuchOutput, shortened
from attnbook.language import gettext as _

FILE_PREFIX = "<step "
_MOST_FRAMES = 4


def explain(error: BaseException, file: str) -> str:
    """``file`` is the name under which the step was compiled."""
    if isinstance(error, TooMuchOutput):
        message = _("The cell was stopped, since it printed more than {count} characters.")
        return message.format(count=f"{MOST_CHARACTERS:,}")
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame, _repeats in groupby(frames) if frame[0].startswith(FILE_PREFIX)]
    lines = [_place(name, line, here=name == file) for name, line in own[-_MOST_FRAMES:]]
    message = "".join(traceback.TracebackException.from_exception(error, limit=0).format_exception_only())
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(_("line {number}").format(number=error.lineno))
        message = message.partition("\n")[2]  # the first line names the file
    return "\n".join([*lines, shortened(message.rstrip(), 1_000), *_advice(error)])


def _place(file: str, line: int, *, here: bool) -> str:
    where = _("line {number}") if here else _("line {number} of a cell above")
    return f"{where.format(number=line)}\n    {shortened(linecache.getline(file, line).strip(), 200)}"


def _advice(error: BaseException) -> list[str]:
    match error:
        case MemoryError():
            return [_("The cell ran out of memory. Try smaller arrays.")]
        case ValueError() if re.match("array is too big|Maximum allowed", str(error)):  # for 32-bit addresses
            return _advice(MemoryError())
        case ModuleNotFoundError():
            return [_("This page has NumPy, autograd and the book's library. To draw, call plot(x, y).")]
        case SyntaxError(msg=message) if re.search(r"U\+(30|FF|201)", message):
            return [_("That is a full-width or curly character. Python needs the plain one.")]
    return []
