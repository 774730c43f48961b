from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from attnbook.publishing._errors import BuildError
from attnbook.publishing._output._serve import open_server


@pytest.fixture
def server(tmp_path):
    (tmp_path / "index.html").write_text("表紙", encoding="utf-8")
    (tmp_path / "404.html").write_text("100% 見つかりません", encoding="utf-8")
    with open_server(tmp_path, 0) as server:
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
