"""Serve a built site to this machine only."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from attnbook.publishing._errors import BuildError


class _Server(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN  # past the default of 5, a connection waits seconds for its retry
    # Elsewhere this frees a port that has just been closed. On Windows it takes one that is in use.
    allow_reuse_address = sys.platform != "win32"


class SiteHandler(SimpleHTTPRequestHandler):
    """Answers with a site's files, or else with its 404 page."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser drops its requests when the reader leaves a page
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a reload shows the latest build
        super().end_headers()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text(encoding="utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: object) -> None:
        """A line for every request would bury the address."""


def listen(port: int, handler: Callable[..., SiteHandler]) -> ThreadingHTTPServer:
    """Return a server that is listening on 127.0.0.1. Port 0 takes any free one."""
    try:
        return _Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot listen on port {port} ({error}): choose another with --port") from error


def open_server(site: Path, port: int) -> ThreadingHTTPServer:
    """Return a server for the site in this folder."""
    if not (site / "index.html").is_file():
        raise BuildError(f"there is no site in {site}: run `attnbook build` first, or name its folder")
    return listen(port, partial(SiteHandler, directory=str(site)))
