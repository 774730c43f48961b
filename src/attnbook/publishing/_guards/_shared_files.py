"""The guards on the files that all pages share: the library, translations, bibliography and data tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import Fault
from attnbook.publishing._fingerprint import LIBRARY
from attnbook.publishing._guards._bibliography import work_keys
from attnbook.publishing._guards._catalogue import catalogue_faults
from attnbook.publishing._guards._python import library_modules, read_python
from attnbook.publishing._guards._reading import FileError
from attnbook.publishing._guards._toml import read_toml


def shared_faults(book: Path, languages: Sequence[str], library: Path = LIBRARY) -> list[Fault]:
    """Check them all. Only the ``languages`` being built need a translation of every message."""
    faults: list[Fault] = []
    for module in library_modules(library):
        with _noting(faults):
            read_python(module)
    for language in LANGUAGES[1:]:  # the messages are written in the first
        with _noting(faults):
            faults.extend(catalogue_faults(library, book, language, complete=language in languages))
    with _noting(faults):
        work_keys(book / "data")
    for table in (book / "data").glob("[!.]*.toml"):
        with _noting(faults):
            read_toml(table)
    return sorted(set(faults))


@contextmanager
def _noting(faults: list[Fault]) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        faults += error.faults
