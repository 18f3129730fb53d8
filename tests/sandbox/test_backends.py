import os
import shutil
import subprocess
import sys
import time
import uuid
from pathlib import Path

import docker
import pytest

import judge
import sandbox
from sandbox import host_check
from sandbox.docker_backend import SITE_LABEL, DockerBackend
from sandbox.local_backend import LocalBackend
from sandbox.steps import Command, Limits, SandboxError
from tests.conftest import prepared
from tests.site import eventually

LIMITS = Limits(cpu_ms=5000, wall_ms=20_000, memory_kb=65536, output_bytes=1 << 20)


def output_of(box, *argv, limits=LIMITS):
    try:
        return [measurement.stdout.read().decode() for measurement in box.execute([Command(argv, limits)])][0]  # noqa: RUF015
    finally:
        box.close()


@pytest.fixture
def site():
    return f"tests-{uuid.uuid4()}"


def containers_of(site):
    return docker.from_env().api.containers(all=True, filters={"label": f"{SITE_LABEL}={site}"})


def test_a_container_is_gone_once_it_has_been_used(site):
    box = prepared(DockerBackend(site, "owner")).start()
    assert len(containers_of(site)) == 1
    assert output_of(box, "echo", "hello") == "hello\n"
    eventually(lambda: not containers_of(site))


def test_a_container_is_unprivileged_and_has_hard_limits(site):
    box = prepared(DockerBackend(site, "owner")).start()
    settings = docker.from_env().api.inspect_container(containers_of(site)[0]["Id"])["HostConfig"]
    box.close()
    assert not settings["Privileged"]
    assert not settings["Binds"]
    assert (settings["ReadonlyRootfs"], settings["CapDrop"], settings["NetworkMode"]) == (True, ["ALL"], "none")
    assert 0 < settings["Memory"] == settings["MemorySwap"]
    assert settings["CpuQuota"] > 0


def test_a_container_grows_for_a_problem_with_a_large_memory_limit(site):
    box = prepared(DockerBackend(site, "owner")).start()
    next(box.execute([Command(("true",), Limits(5000, 20_000, 4096 * 1024, 1024))]))
    assert docker.from_env().api.inspect_container(containers_of(site)[0]["Id"])["HostConfig"]["Memory"] > 4096 << 20
    box.close()


def test_only_the_containers_of_this_sites_dead_workers_are_removed(site, monkeypatch):
    backends = [DockerBackend(site, "alive"), DockerBackend(site, "dead"), DockerBackend(f"{site}-other", "dead")]
    boxes = [prepared(backend).start() for backend in backends]
    backends[0].remove_orphans({"alive"})
    assert len(containers_of(site)) == 2  # too young to tell
    monkeypatch.setattr("sandbox.docker_backend.ORPHAN_SECONDS", 0)
    backends[0].remove_orphans({"alive"})
    eventually(lambda: not boxes[1].is_alive())
    assert [box.is_alive() for box in boxes] == [True, False, True]
    for box in boxes:
        box.close()


def test_an_owner_removes_only_its_own_containers_that_never_started(site):
    own, other = (prepared(DockerBackend(site, owner)) for owner in ("own", "other"))
    box = own.start()
    own._create()
    other._create()
    own.remove_unstarted()
    assert (len(containers_of(site)), box.is_alive()) == (2, True)
    other.remove_unstarted()
    assert len(containers_of(site)) == 1
    box.close()


def test_a_runtime_that_the_engine_lacks_is_named(site):
    with pytest.raises(SandboxError, match="no-such-runtime"):
        prepared(DockerBackend(site, "owner", runtime="no-such-runtime")).start()


def test_a_busy_sandbox_ends_when_its_worker_is_killed(backend):
    script = f"""
import os, time
from {type(backend).__module__} import *
from sandbox.steps import *
backend = {"DockerBackend('tests', 'killed')" if backend.name == "docker" else "LocalBackend()"}
backend.prepare(print)
box = backend.start()
box._stream.read = lambda *_, read=box._stream.read: (read(*_), print("running", flush=True), time.sleep(60))
limits = Limits(60000, 60000, 65536, 1 << 20)
next(box.execute([Command(("sh", "-c", "head -c 200000 /dev/zero; sleep 47.25"), limits)]))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as worker:
        assert worker.stdout.readline() == "running\n"
        eventually(lambda: sleepers("47.25"))
        worker.kill()
    eventually(lambda: not sleepers("47.25"), seconds=20)


def sleepers(seconds):
    return f"sleep {seconds}" in subprocess.check_output(["ps", "-eo", "args"], text=True).splitlines()


def test_a_sandbox_in_which_the_runner_can_be_reached_is_refused(pool, monkeypatch):
    with pool.box() as box:
        host_check.check_runner_is_out_of_reach(box)
    monkeypatch.setattr(host_check, "PROBE", host_check.PROBE.replace("/proc/1/fd/3", "/proc/self/fd/0"))
    with pool.box() as box, pytest.raises(SandboxError, match="could open the runner's stream"):
        host_check.check_runner_is_out_of_reach(box)


def test_private_folders_stay_hidden_even_below_usr():
    assert output_of(prepared(LocalBackend()).start(), "ls", "/usr/share")
    assert not output_of(prepared(LocalBackend(private=[Path("/usr/share")])).start(), "ls", "/usr/share")


def test_the_local_back_end_works_for_an_ordinary_user(open_folder):
    prepared(LocalBackend())
    for package in (judge, sandbox):
        shutil.copytree(Path(package.__file__).parent, open_folder / package.__name__)
    script = """
from judge.engine.grade import *
from judge.engine.plan import Allowance
from judge.engine.languages import LANGUAGES
from sandbox.local_backend import LocalBackend
backend = LocalBackend()
backend.check()
backend.prepare(lambda line: None)
source = "import os\\nprint(input(), os.getuid(), os.access('/proc/1/mem', os.R_OK), os.path.exists(input()))"
for outcome in Grading(backend.start(), Plan(LANGUAGES["python"], source, Allowance(5000, 64, 1024)), [Case(given)]):
    print(outcome.stdout, outcome.stderr)
"""
    user = os.geteuid() or 4321
    done = subprocess.run(
        ["/usr/bin/python3", "-c", f"given = b'hello\\n{open_folder}\\n'{script}"],
        cwd=open_folder,
        env={"HOME": str(open_folder), "PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
        **({} if os.geteuid() else {"user": user, "group": user, "extra_groups": []}),
    )
    assert done.stdout.split() == ["hello", str(user), "False", "False"], done.stderr


def test_a_program_is_not_blamed_for_the_time_that_the_worker_takes_no_output(pool):
    flood = Command(("head", "-c", "40000000", "/dev/zero"), Limits(1000, 1500, 65536, 1 << 26))
    with pool.box() as box:
        measurements = box.execute([flood, flood])
        next(measurements)
        time.sleep(2)
        late = next(measurements)
    assert (late.stopped_for, late.output_bytes) == ("", 40_000_000)
