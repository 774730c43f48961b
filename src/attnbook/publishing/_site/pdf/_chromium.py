"""Find the Chromium that prints, tests and measures the site."""

import shutil
from contextlib import suppress

from playwright.sync_api import Browser, BrowserType, Error

from attnbook.publishing._errors import BuildError

# The headless shell comes first: it is the same engine, and opens a profile without a window's toolbars.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# macOS and Windows keep browsers off PATH, and Playwright knows where. None is the one that it downloads.
_CHANNELS = ("chrome", "msedge", None)
_OPTIONS = ["--font-render-hinting=none"]  # or letters are spaced for a screen's pixels


def find_chromium() -> str:
    for name in _NAMES:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"install Chromium: none of {', '.join(_NAMES)} is on PATH")


def launch(chromium: BrowserType) -> Browser:
    """Start the Chromium on PATH, or else an installed Chrome or Edge, or else Playwright's own."""
    with suppress(FileNotFoundError):
        return chromium.launch(executable_path=find_chromium(), args=_OPTIONS)
    for channel in _CHANNELS:
        with suppress(Error):
            return chromium.launch(channel=channel, args=_OPTIONS)
    raise BuildError(
        "found no Chromium, Chrome or Edge that starts: install one, "
        "or run `python -m playwright install chromium`"
    )
