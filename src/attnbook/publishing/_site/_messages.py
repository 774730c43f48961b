"""The words of the interface, from the library's catalogue."""

from pathlib import Path

import polib
from sphinx.application import Sphinx
from sphinx.config import Config

from attnbook import language

LANGUAGE_NAMES = {"en": "English", "ja": "日本語"}


def translate(code: str, message: str) -> str:
    with language.using(code):
        return language.gettext(message)


def complete_sphinx_catalogue(app: Sphinx, config: Config) -> None:
    """Supply what Sphinx leaves in English. ``locale_dirs`` would write into the installed package."""
    source = Path(language.__file__).parent / "locale" / config.language / "sphinx.po"
    if source.exists():
        folder = app.doctreedir / "locale"
        compiled = folder / config.language / "LC_MESSAGES" / "sphinx.mo"
        compiled.parent.mkdir(parents=True, exist_ok=True)
        polib.pofile(str(source), encoding="utf-8").save_as_mofile(str(compiled))
        app.add_message_catalog("sphinx", folder)
