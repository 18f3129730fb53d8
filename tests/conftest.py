import contextlib
import os
import shutil

import pytest
from django.utils import timezone
from hypothesis import settings as hypothesis_settings

from accounts.models import Role, User
from judge.engine.build_cache import BuildCache
from judge.engine.languages import LANGUAGES
from judge.engine.self_test import fault_of
from judge.models import Judge
from problems import store
from problems.models import Problem
from sandbox.docker_backend import DockerBackend
from sandbox.local_backend import LocalBackend
from sandbox.pool import Pool
from sandbox.steps import SandboxError
from tests.model_server import ModelServer
from tests.needs import require
from tests.site import Site

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running in the test's thread

# So that no process is left with one of these at the end, while the others have nothing to do.
SLOWEST = ("tests/production/", "tests/term/", "tests/engine/", "tests/pages/", "tests/aiassist/", "tests/authoring/")


def pytest_collection_modifyitems(items):
    items.sort(
        key=lambda it: next((n for n, folder in enumerate(SLOWEST) if it.nodeid.startswith(folder)), len(SLOWEST))
    )


def pytest_xdist_setupnodes():
    """Build what the sandboxes need once, and not in every process. The tests say what is missing."""
    for backend in (DockerBackend(site="tests", owner="tests"), LocalBackend()):
        with contextlib.suppress(SandboxError):
            backend.check()
            backend.prepare(print)


@pytest.fixture
def student(db):
    return User.objects.create_user("student", "student@example.org", "a long password")


@pytest.fixture
def teacher(db):
    return User.objects.create_user("teacher", "teacher@example.org", "a long password", role=Role.TEACHER)


@pytest.fixture
def make_problem(db):
    def make(slug="sum", samples=(("1 2\n", "3\n"),), hidden=(("70001 70002\n", "140003\n"),), **fields):
        defaults = {"title": slug.title(), "statement": "Print $a + b$.", "published": True}
        problem = Problem.objects.create(slug=slug, **defaults | fields)
        for position, (given, answer) in enumerate([*samples, *hidden]):
            problem.tests.create(
                position=position,
                is_sample=position < len(samples),
                input_hash=store.put([given.encode()]),
                answer_hash=store.put([answer.encode()]),
            )
        return problem

    return make


@pytest.fixture
def problem(make_problem):
    """A + B, with one sample and one hidden test."""
    return make_problem()


@pytest.fixture
def languages_on_offer(db):
    """Jobs are accepted, and stay queued."""
    Judge.objects.create(name="idle", languages=list(LANGUAGES), seen_at=timezone.now())


def prepared(backend):
    try:
        backend.check()
    except SandboxError as error:
        require(False, f"The {backend.name} sandbox ({error})")
    backend.prepare(print)
    return backend


@pytest.fixture(scope="session", params=["docker", "local"])
def backend(request):
    return prepared(
        DockerBackend(site=f"tests-{os.getpid()}", owner="tests") if request.param == "docker" else LocalBackend()
    )


@pytest.fixture(scope="session")
def pool(backend):
    with contextlib.closing(Pool(backend, 2)) as started:
        yield started


class PoolSandboxes:
    def __init__(self, pool, builds=None):
        self._pool, self.builds = pool, builds

    def box(self, language):
        return self._pool.box()


@pytest.fixture(scope="session")
def sandboxes(backend, pool, tmp_path_factory):
    """What the engine takes, on each back end in turn."""
    return PoolSandboxes(pool, BuildCache(tmp_path_factory.mktemp("builds"), backend.toolchains))


@pytest.fixture(scope="session")
def working_languages():
    return set()


@pytest.fixture
def judge_worker(transactional_db, monkeypatch, working_languages):
    """A judge worker in this process, with a real sandbox. Wait for a job with `events.wait_until_done`."""
    from judge import station
    from judge.queue.queues import JUDGE
    from ojsite.workers import working

    # Each start would spend seconds on having all eight languages test themselves again.
    def remembered_fault_of(language, pool):
        key = station.STATION.backend.name, language.id
        if key not in working_languages and (fault := fault_of(language, pool)):
            return fault
        working_languages.add(key)
        return ""

    monkeypatch.setattr(station, "fault_of", remembered_fault_of)
    with working(JUDGE.name) as worker:
        JUDGE.doorbell = worker.wake
        yield worker
        JUDGE.doorbell = None


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def start_site(tmp_path_factory):
    """Start real sites, given their settings. They stop when the module's tests end."""
    sites = []

    def start(**settings):
        sites.append(Site(tmp_path_factory.mktemp("site"), **settings))
        sites[-1].serve()
        return sites[-1]

    yield start
    for site in sites:
        site.stop()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # The shell is the same engine, and loads pages in half the time.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None)
    require(chromium, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
