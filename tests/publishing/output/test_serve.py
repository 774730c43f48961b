import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from attnbook.publishing._errors import BuildError
from attnbook.publishing._output._serve import open_server


@pytest.fixture
def site(tmp_path):
    (tmp_path / "index.html").write_text("表紙", encoding="utf-8")
    (tmp_path / "404.html").write_text("100% 見つかりません", encoding="utf-8")
    return tmp_path


@pytest.fixture
def server(site):
    with open_server(site, 0) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "status", "text"), [("/", 200, "表紙"), ("/gone", 404, "100% 見つかりません")]
)
def test_the_site_is_served_on_the_loopback_address(server, path, status, text):
    assert server.server_address[0] == "127.0.0.1"
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert (response.status, response.read().decode()) == (status, text)


def test_a_busy_port_is_explained(server, tmp_path):
    with pytest.raises(BuildError, match="--port"):
        open_server(tmp_path, server.server_port)


def test_a_burst_of_requests_is_queued_and_answered(site):
    with open_server(site, 0) as server, ExitStack() as cleanup:
        # Nothing is accepted yet, so all must fit in the queue. macOS allows no more than 128.
        connections = [HTTPConnection(*server.server_address, timeout=30) for _ in range(100)]
        for connection in connections:
            cleanup.enter_context(closing(connection)).request("GET", "/")
        for connection in connections:
            server.handle_request()
            assert connection.getresponse().read().decode() == "表紙"


def test_a_cancelled_request_prints_nothing(site, capsys):
    (site / "large").write_bytes(bytes(20_000_000))  # more than a connection's buffers hold
    with open_server(site, 0) as server:
        server.daemon_threads = False  # so that closing the server waits for the answer to fail
        with socket.create_connection(server.server_address) as browser:
            browser.sendall(b"GET /large HTTP/1.0\r\n\r\n")
            server.handle_request()
            assert browser.recv(4) == b"HTTP"
    assert capsys.readouterr().err == ""


def test_serving_needs_no_docs_extra(site):
    absent = ["bs4", "docutils", "filelock", "myst_nb", "platformdirs", "sphinx", "watchfiles"]
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); import attnbook.cli as cli; cli.main()"
    command = [sys.executable, "-c", code, "serve", site, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        line = process.stdout.readline()
        process.terminate()
    assert line.startswith(b"Open http://127.0.0.1:")
