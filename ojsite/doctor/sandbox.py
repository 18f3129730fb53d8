"""Start a sandbox as a judge worker would, and have each language judge a program in it."""

from collections.abc import Iterator

from django.conf import settings

from judge.engine.languages import LANGUAGES
from judge.station import Station
from ojsite.doctor.findings import Finding, fail, note, ok

WITHOUT_A_CGROUP = """bubblewrap has no cgroup here, so it is weaker than Docker in these ways:
- Memory is sampled every 10 ms, with no hard limit behind that. What is not a process's resident memory
  (kernel buffers, shared pages that it has unmapped) is bounded only by its time.
- A program can use every core until its CPU time is spent; Docker gives it two.
- Programs can read all of this machine's /usr, and run as the site's user (as nobody, where that is root)."""


def check_sandbox() -> Iterator[Finding]:
    station = Station()
    try:
        station.connect()
        trouble, backend = station.trouble, station.backend
    finally:
        station.disconnect()
    if trouble or not backend:
        yield fail("Sandbox", trouble, _further_advice())
        return
    is_local = backend.name == "local"
    yield note("Sandbox", WITHOUT_A_CGROUP, "OJ_SANDBOX=docker changes that.") if is_local else ok("Sandbox", "Docker")
    for language, fault in station.faults.items():
        name = LANGUAGES[language].name
        if not fault:
            yield ok(name, "passed its test")
        elif is_local:
            yield note(name, f"not offered. {fault}", "Install it in /usr, or use Docker.")
        else:
            yield fail(name, f"not offered. {fault}", "Remove the image, so that it is built again.")


def _further_advice() -> str:
    if settings.OJ_REDIS_URL:
        return "Only judge workers need a sandbox. Elsewhere, add `--skip sandbox`."
    if settings.OJ_SANDBOX == "auto" and (settings.OJ_DATA_DIR / "sandbox").exists():
        return "This site keeps to the sandbox that it chose at its first start. OJ_SANDBOX changes it."
    return ""
