import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from aiassist.knowledge import meaning
from aiassist.knowledge.searching import search
from aiassist.knowledge.upkeep import REST_SECONDS, Upkeep
from aiassist.models import ChunkVector
from ojsite.doctor.models import check_embeddings


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        script, texts = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        script.asked += texts
        script.authorization = self.headers["Authorization"]
        script.going.wait(5)
        vectors = [[1, 0] if "owl" in it or "nocturnal" in it else [0, 1] for it in texts]
        data = [{"index": index, "embedding": it + script.padding} for index, it in enumerate(vectors)]
        self.send_response(400 if max(map(len, texts)) > 300 else script.status)
        self.end_headers()
        self.wfile.write(script.body or json.dumps({"data": data[::-1]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(settings, note):
    note("Birds", "The owl.")
    note("Pets", "The cat sleeps.")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.body, server.padding, server.going = [], 200, b"", [], threading.Event()
        server.going.set()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        settings.OJ_EMBEDDING_SERVER = {"base_url": url, "model": "small", "api_key": "key"}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.going.set()
        server.shutdown()


def found(user, query):
    result = search(user, query)
    return [hit.title for hit in result.hits], result.notice


def test_both_rankings_count_and_hidden_documents_stay_hidden(server, student, note):
    note("Draft", "owl", published=False)
    Upkeep()()
    assert found(student, "nocturnal") == (["Birds"], "")
    assert found(student, "nocturnal sleeping") == (["Pets", "Birds"], "")
    assert server.authorization == "Bearer key"


def test_keywords_serve_until_every_chunk_has_a_vector_and_none_is_made_twice(server, student, note):
    assert found(student, "cat") == (["Pets"], meaning.NOT_READY)
    assert not server.asked
    (upkeep := Upkeep())()
    long = note("Long", "word " * 150)  # the server refuses it whole
    assert found(student, "cat") == (["Pets"], meaning.NOT_READY)
    upkeep()
    assert found(student, "cat")[1] == ""
    assert server.asked.count("Birds\nThe owl.") == 1
    long.delete()
    upkeep()
    assert ChunkVector.objects.count() == 2


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 503},
        {"status": 307},
        {"body": b"<html>"},
        {"body": b'{"data": []}'},
        {"body": b'{"data": [{"embedding": [0, 0]}]}'},
        {"body": b'{"data": [{"embedding": [NaN, 1]}]}'},
        {"going": threading.Event()},
    ],
)
def test_a_failing_server_leaves_keywords_and_is_given_a_rest(server, student, fault, monkeypatch):
    Upkeep()()
    vars(server).update(fault)
    monkeypatch.setattr(meaning, "QUERY_SECONDS", 0.05 if "going" in fault else 5)
    assert found(student, "cat") == found(student, "sleep") == (["Pets"], meaning.FAILED)
    assert "sleep" not in server.asked


def test_vectors_of_another_size_are_made_again(server, student):
    Upkeep()()
    server.padding = [0]
    assert found(student, "cat") == (["Pets"], meaning.MISMATCH)
    Upkeep()()
    assert found(student, "nocturnal") == (["Birds"], "")


def test_doctor_and_the_upkeep_tell_of_a_server_that_refuses(server):
    assert [line[0] for line in check_embeddings()] == ["ok"]
    server.status = 401
    ((mark, _, detail),) = check_embeddings()
    assert mark == "FAIL"
    assert "401" in detail
    assert Upkeep()() == REST_SECONDS


def test_nothing_is_sent_without_the_setting(server, student, settings):
    settings.OJ_EMBEDDING_SERVER = None
    Upkeep()()
    assert found(student, "cat") == (["Pets"], "")
    assert not server.asked
