"""Serve a built site to this machine only."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from attnbook.publishing._errors import BuildError


class _Handler(SimpleHTTPRequestHandler):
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


def open_server(site: Path, port: int) -> ThreadingHTTPServer:
    """Return a server that is listening on 127.0.0.1. Port 0 takes any free one."""
    if not (site / "index.html").is_file():
        raise BuildError(f"there is no site in {site}: run `attnbook build` first, or name its folder")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(site)))
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot listen on port {port} ({error}): choose another with --port") from error
