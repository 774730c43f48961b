"""Serve a site whose open pages follow its builds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any

from attnbook.publishing._output._serve import SiteHandler, listen

_SCRIPT = Path(__file__).with_name("reloading.js")
_NO_PAGE = b"<!doctype html><title>attnbook</title><p>This page has not been built.</p>"


@dataclass
class Status:
    """What the open page is told. It reloads when ``version`` changes."""

    version: str = ""
    building: bool = True
    faults: str = ""


class _Handler(SiteHandler):
    """Adds the script to each page as it is sent, so that no file ever holds it."""

    def __init__(self, *arguments: Any, status: Status, directory: str) -> None:
        self._status = status
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        page = file / "index.html" if self.path.endswith("/") else file
        if self.path == "/_preview.json":
            self._send(HTTPStatus.OK, "application/json", json.dumps(asdict(self._status)).encode())
        elif self.path == "/_preview.js":
            self._send(HTTPStatus.OK, "text/javascript", _SCRIPT.read_bytes())
        elif page.suffix == ".html":
            # The version is read first, so a page that a build is replacing is loaded once more.
            script = f'<script type="module" src="/_preview.js" data-version="{self._status.version}">'
            found = page.is_file()
            html = (page.read_bytes() if found else _NO_PAGE) + f"{script}</script>".encode()
            self._send(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND, "text/html", html)
        else:
            super().do_GET()

    def _send(self, code: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving(site: Path, port: int, status: Status) -> Iterator[str]:
    """Serve a folder, which need not exist yet, in the background. Yield its address."""
    with listen(port, partial(_Handler, status=status, directory=str(site))) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
