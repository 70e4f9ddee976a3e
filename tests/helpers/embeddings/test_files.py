"""Getting the encoder: from a folder, from a stand-in for the hub, and with no network."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants

from helpers import embeddings
from helpers.embeddings import _files

CONTENTS = {"tokenizer.json": b"the tokens", "onnx/model.onnx": b"the weights"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self)
        content = self.server.contents[self.path.partition(f"{_files.REVISION}/")[2]]
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", _files.REVISION)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *details):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """A machine that has never had the encoder, and a hub on which its files are tiny."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.contents = dict(CONTENTS)
    server.requests = []
    server.status = 200
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("HF_TOKEN", "a secret")
    monkeypatch.setattr(_files, "_checked", {})
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in CONTENTS.items()}
    monkeypatch.setattr(_files, "SHA256", hashes)
    yield server
    server.shutdown()
    server.server_close()


def test_it_is_downloaded_once_with_its_size_and_with_no_token(hub, capsys):
    assert embeddings.fetch()
    assert "91 MB" in capsys.readouterr().out
    assert _files.path_of("onnx/model.onnx").read_bytes() == b"the weights"
    assert not any("Authorization" in request.headers for request in hub.requests)

    _files._checked.clear()
    hub.requests.clear()
    assert embeddings.fetch() and embeddings.available()
    assert hub.requests == []
    assert capsys.readouterr().out == ""


def test_a_download_that_is_not_the_encoder_is_refused(hub):
    hub.contents["onnx/model.onnx"] = b"other weights"
    with pytest.raises(ValueError, match="SHA-256 differs. Delete it") as error:
        embeddings.fetch()
    assert not embeddings.available()

    hub.contents = CONTENTS
    Path(str(error.value).partition(" is damaged")[0]).unlink()
    assert embeddings.fetch()


def test_a_hub_that_fails_is_asked_once_and_can_be_tried_again(hub, capsys):
    hub.status = 503
    assert not embeddings.fetch()
    assert len(hub.requests) == 1
    assert not embeddings.available()
    first, second = capsys.readouterr().out.splitlines()
    assert "could not be downloaded" in first
    assert "needs the encoder" in second
    with pytest.raises(OSError, match="could not be downloaded"):
        _files.path_of("tokenizer.json")

    hub.status = 200
    assert embeddings.fetch()


def test_with_no_network_it_says_so_in_a_line(hub, capsys):
    hub.shutdown()
    hub.server_close()
    assert not embeddings.fetch()
    said = capsys.readouterr()
    assert len(said.out.splitlines()) == 1
    assert said.err == ""


@pytest.mark.parametrize("place", ["model.onnx", "onnx/model.onnx"])
def test_a_folder_serves_with_no_request(hub, tmp_path, place):
    (tmp_path / "onnx").mkdir()
    (tmp_path / "tokenizer.json").write_bytes(b"the tokens")
    with pytest.raises(FileNotFoundError, match="has no model.onnx. Get onnx/model.onnx from"):
        embeddings.fetch(tmp_path)

    (tmp_path / place).write_bytes(b"the weigh")
    with pytest.raises(ValueError, match="model.onnx is damaged"):
        embeddings.fetch(tmp_path)
    assert not embeddings.available()

    (tmp_path / place).write_bytes(b"the weights")
    assert embeddings.fetch(str(tmp_path))
    assert _files.path_of("onnx/model.onnx") == tmp_path / place
    assert hub.requests == []
