"""A remote worker's cache and its fitness, against a site that is a dict."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from judge.models import Submission
from judge.queue.queues import JUDGE, NotNow, Queue
from judge.queue.worker import Worker
from judge.remote import frames, marks
from judge.remote.cache import Cache
from judge.remote.files import SiteFiles
from judge.remote.fitness import NOT_THE_SITES_FOLDER, Fitness
from ojsite.worker_settings import check_worker_settings
from problems import store

SECRET = "s" * 32


def name_of(content):
    return hashlib.sha256(content).hexdigest()


def body_of(*contents):
    return b"".join(f"{name_of(it)} {len(it)} {name_of(it)}\n".encode() + it for it in contents) + frames.END


class FakeSite:
    def __init__(self):
        self.files, self.requests, self.alter = {}, [], lambda reply: reply

    def holding(self, *contents):
        self.files |= {name_of(content): content for content in contents}
        return [name_of(content) for content in contents]

    def __call__(self, request):
        self.requests.append(request)
        body = body_of(*(self.files[name] for name in request.read().decode("latin-1").split() if name in self.files))
        return self.alter(httpx2.Response(200, headers={"Assay-Site": "mark"}, content=body))


@pytest.fixture
def site(settings, tmp_path, monkeypatch):
    settings.OJ_DATA_DIR, settings.OJ_CACHE_MB = tmp_path, 1
    settings.OJ_STORE_URL, settings.OJ_WORKER_SECRET = "http://127.0.0.1", SECRET
    fake, client = FakeSite(), httpx2.Client
    monkeypatch.setattr(httpx2, "Client", lambda **options: client(transport=httpx2.MockTransport(fake), **options))
    monkeypatch.setattr(marks, "of_database", lambda: "mark")
    monkeypatch.setattr(store, "remote", SiteFiles("judge"))
    return fake


def in_cache():
    return {path.stem for path in store.remote.cache.folder.iterdir()}


def use(*names):
    with store.remote.cache.job():
        return [store.path(name) for name in names]


def test_many_cold_files_cost_one_request_and_warm_ones_none(site):
    names = site.holding(*(str(number).encode() for number in range(200)))
    for _ in range(2):
        with store.remote.cache.job():
            store.prefetch(names)
            assert [store.path(name).read_bytes() for name in names] == list(site.files.values())
    assert len(site.requests) == 1


def test_slots_that_want_one_file_together_fetch_it_once(site):
    (name,), together = site.holding(b"1 2\n"), threading.Barrier(4)
    site.alter = lambda reply: threading.Event().wait(0.05) or reply

    def slot(_):
        together.wait()
        return use(name)[0].read_bytes()

    with ThreadPoolExecutor(4) as slots:
        assert set(slots.map(slot, range(4))) == {b"1 2\n"}
    assert len(site.requests) == 1


def test_the_least_recently_used_goes_but_nothing_that_a_job_uses(site):
    a, b, c, d = site.holding(*(bytes([number]) * 400_000 for number in range(4)))
    for name in (a, b, a, c):
        use(name)
    assert in_cache() == {a, c}
    with store.remote.cache.job(), ThreadPoolExecutor(1) as other:
        store.path(a)
        other.submit(store.path, b).result()  # a thread that the job has started
        other.submit(use, c, d).result()
        assert in_cache() == {a, b}


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda reply: httpx2.Response(200, headers=reply.headers, content=reply.content[:-6]), "cut short"),
        (lambda reply: httpx2.Response(200, headers=reply.headers, content=b""), "cut short"),
        (lambda reply: httpx2.Response(200, headers={"Assay-Site": "other"}, content=frames.END), "same site"),
        (lambda reply: httpx2.Response(307, headers={"Location": "/elsewhere"}), "redirect"),
        (lambda reply: httpx2.Response(404), "admits workers"),
        (lambda reply: httpx2.Response(502), "502"),
    ],
)
def test_a_reply_that_is_not_the_sites_whole_answer_makes_the_job_wait_and_leaves_nothing(site, alter, words):
    site.alter = alter
    with pytest.raises(NotNow, match=words):
        use(*site.holding(b"1 2 3 4\n"))
    assert (in_cache(), len(site.requests)) == (set(), 1)


def test_a_job_that_loses_the_site_goes_back_unharmed_and_is_not_taken_again(site, problem, student, monkeypatch):
    monkeypatch.setattr("judge.queue.worker.close_old_connections", lambda: None)
    monkeypatch.setattr(Fitness, "_check_for_ever", lambda self: None)
    monkeypatch.setattr(Fitness, "diagnose", lambda self: "")
    job = Submission.objects.create(user=student, problem=problem, language="python", source="")
    fitness, queue = Fitness(), Queue("judge", JUDGE.kinds[:1])
    fitness.watch(queue)
    site.alter = lambda reply: httpx2.Response(502)
    for _ in range(3):
        Worker(queue, 2, ready=lambda: not fitness.trouble).drain()
    job.refresh_from_db()
    assert (job.status, job.attempt, job.failures) == ("queued", 1, 0)
    assert "502" in fitness.trouble


def test_no_hash_is_given_for_a_file_that_the_site_has_not_taken(site):
    site.alter = lambda reply: httpx2.Response(503)
    with pytest.raises(NotNow):
        store.put([b"new"])
    assert in_cache() == set()


def test_a_cache_that_is_linked_to_a_store_evicts_none_of_it(settings, tmp_path):
    settings.OJ_DATA_DIR = tmp_path
    file = store.path(store.put([b"kept"]))
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/judge-1").symlink_to(file.parent)
    first, second = (Cache(tmp_path / "cache", "judge", limit_bytes=0) for _ in range(2))
    assert (first.folder.name, second.folder.name) == ("judge-1", "judge-2")
    assert file.read_bytes() == b"kept"


def test_the_site_does_not_start_as_a_cache(settings):
    settings.OJ_STORE_URL = "http://127.0.0.1"
    with pytest.raises(CommandError, match="OJ_STORE_URL"):
        call_command("serve")


def test_a_worker_with_its_own_folder_and_no_address_says_so(db, settings, tmp_path):
    settings.OJ_DATA_DIR = tmp_path
    assert Fitness().diagnose() == NOT_THE_SITES_FOLDER
    marks.mark_folder()
    assert Fitness().diagnose() == ""


@pytest.mark.parametrize(
    ("url", "secret", "private", "refusal"),
    [
        ("https://judge.invalid", SECRET, False, ""),
        ("http://127.0.0.1:8000", SECRET, False, ""),
        ("http://judge.invalid:8000", SECRET, True, ""),
        ("http://judge.invalid:8000", SECRET, False, "Plain HTTP"),
        ("https://judge.invalid", "", False, "same as the site's"),
        ("https://me:word@judge.invalid", SECRET, False, "must look like"),
        ("", "short", False, "32 to 200"),
    ],
)
def test_settings_that_would_expose_the_secret_are_refused(url, secret, private, refusal):
    if refusal:
        with pytest.raises(ImproperlyConfigured, match=refusal):
            check_worker_settings(url, secret, private_network=private)
    else:
        assert check_worker_settings(url, secret, private_network=private) is None


@given(st.lists(st.binary(max_size=300) | st.just(frames.END), max_size=4), st.integers(1, 500), st.data())
def test_frames_are_read_however_they_are_split_and_never_when_cut(contents, step, data):
    def read(body):
        return [b"".join(it.chunks) for it in frames.read(body[at : at + step] for at in range(0, len(body), step))]

    body = body_of(*contents)
    assert read(body) == contents
    with pytest.raises(frames.Garbled):
        read(body[: data.draw(st.integers(0, len(body) - 1))])
