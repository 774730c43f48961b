"""Downloads, by the real client, from a small server that answers as the Hugging Face Hub does."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants

from attnbook.pretrained import load
from attnbook.pretrained._load import PINNED

COMMIT = "c" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        self.wfile.write(self.answer())

    def answer(self):
        asked = re.fullmatch(r"/(.+)/resolve/(\w+)/(.+)", self.path)
        if not asked:
            return self.start(404, {})
        name, revision, file = asked.groups()
        self.server.revisions.add(revision)
        headers = {"X-Repo-Commit": COMMIT if revision == "main" else revision}
        if name == "owner/gated":
            return self.start(401, {"X-Error-Code": "GatedRepo"})
        if name not in self.server.folders:
            return self.start(401, {"X-Error-Code": "RepoNotFound"})
        if not (path := self.server.folders[name] / file).exists():
            return self.start(403, {}) if self.server.mirror else self.absent(headers)
        body = path.read_bytes()
        headers["ETag"] = hashlib.sha256(body).hexdigest()
        if part := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return self.start(206, headers, body[int(part[1]) : int(part[2]) + 1])
        if self.command == "GET":
            self.server.downloaded.append(file)
        return self.start(200, headers, body)

    def absent(self, headers):
        return self.start(404, headers | {"X-Error-Code": "EntryNotFound"})

    def start(self, status, headers, body=b""):
        self.send_response(status)
        for header, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(header, str(value))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path, llama_folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folders, server.mirror = {"owner/tiny": llama_folder}, False
        server.downloaded, server.revisions = [], set()
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_SYMLINKS_WARNING": True,  # Windows lets few users make them
            "HF_HUB_DISABLE_TELEMETRY": True,
        }
        for setting, value in settings.items():
            monkeypatch.setattr(constants, setting, value)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_name_fetches_three_files_at_its_revision_and_then_asks_nothing(hub, gpt2_folder):
    repository, revision = PINNED["gpt2"]
    hub.folders[repository] = gpt2_folder
    assert load("gpt2").name == "gpt2"
    assert hub.downloaded == ["config.json", "tokenizer.json", "model.safetensors"]
    assert hub.revisions == {revision}
    hub.revisions.clear()
    load("gpt2")
    assert not hub.revisions


def test_shards_come_once_with_their_cost_stated_and_then_load_offline(
    hub, llama_folder, shard, capsys, monkeypatch
):
    expected = load(llama_folder).attend("the cat").weights
    shard(llama_folder)
    load("owner/tiny")
    assert re.search(r"owner/tiny: downloading .* GB, which will take .* GB of", capsys.readouterr().err)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    np.testing.assert_array_equal(load("owner/tiny").attend("the cat").weights, expected)
    assert "downloading" not in capsys.readouterr().err


def test_a_mirror_may_forbid_the_files_that_it_lacks(hub, llama_folder, shard):
    hub.mirror = True
    shard(llama_folder)
    assert load("owner/tiny").heads == 4


def test_a_model_past_the_limit_is_refused_before_its_parameters_are_downloaded(hub):
    with pytest.raises(ValueError, match="past the limit"):
        load("owner/tiny", max_gb=2e-5)  # above its 11 kB of bfloat16, and below twice that
    assert hub.downloaded == ["config.json", "tokenizer.json"]


def test_neither_code_nor_a_pickle_is_downloaded(hub, llama_folder):
    (llama_folder / "model.safetensors").rename(llama_folder / "pytorch_model.bin")
    (llama_folder / "modeling.py").write_text("raise SystemExit", encoding="utf-8")
    with pytest.raises(ValueError, match="only in a pickle"):
        load("owner/tiny")
    assert hub.downloaded == ["config.json", "tokenizer.json"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("owner/tyni", "owner/tyni is neither a folder nor a model .* check the spelling"),
        ("owner/gated", "owner/gated is gated: accept its terms"),
        ("owner/tiny", r"owner/tiny has no tokenizer\.json"),
    ],
)
def test_what_the_hub_refuses_is_told_in_one_line(hub, llama_folder, name, message):
    (llama_folder / "tokenizer.json").unlink()
    with pytest.raises(OSError, match=rf"\A{message}.*\Z"):
        load(name)


def test_no_network_is_told_in_one_line(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ConnectionError, match=r"\Acould not download owner/tiny: check .* network .*\Z"):
        load("owner/tiny")
