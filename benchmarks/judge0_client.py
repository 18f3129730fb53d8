"""Time the official Judge0 client against a new site on loopback, beside the site's own API.

    python -m benchmarks.judge0_client [--tries 15]

The site has SQLite and its default limits; OJ_SANDBOX chooses the sandbox. Every result is checked.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.request import Request

import judge0

from tests.site import OPENER, Site

SUM = "print(sum(map(int, input().split())))"
LARGE = "1" + " " * 4_000_000 + "2"


def median_ms(work: Callable[[], object], tries: int) -> str:
    seconds = []
    for _ in range(tries):
        time.sleep(1)  # for the reserve of sandboxes to fill again
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return f"{1000 * statistics.median(seconds):,.0f} ms"


def measure(site: Site, tries: int) -> None:
    token = site.token()
    client = judge0.Client(f"{site.url}/judge0", {"X-Auth-Token": token})  # without it, the library goes elsewhere

    def official(count: int) -> None:
        cases = [(f"{number} 2", f"{number + 2}\n") for number in range(count)]
        done = judge0.run(client=client, language=judge0.PYTHON, source_code=SUM, test_cases=cases)
        assert [(it.status, it.stdout) for it in done] == [(judge0.Status.ACCEPTED, out) for _, out in cases], done

    def waiting(given: str) -> None:
        sent = {"language_id": 71, "source_code": SUM, "stdin": given}
        headers = {"X-Auth-Token": token, "Content-Type": "application/json"}
        with OPENER.open(
            Request(f"{site.url}/judge0/submissions?wait=true", json.dumps(sent).encode(), headers)
        ) as reply:
            assert json.load(reply)["stdout"] == "3\n"

    def own(given: str) -> None:
        assert (
            site.call(token, "runs/?wait=true", {"language": "python", "source": SUM, "stdin": given})["stdout"]
            == "3\n"
        )

    official(1)
    rows = [
        (f"The official client, one run ({tries} tries)", lambda: official(1), tries),
        ("The official client, a batch of 20 (3 tries)", lambda: official(20), 3),
        (f"One run with `wait=true` ({tries} tries)", lambda: waiting("1 2"), tries),
        ("The same with 4 MB of input (3 tries)", lambda: waiting(LARGE), 3),
        (f"For comparison, one run through `/api/v1/runs/` ({tries} tries)", lambda: own("1 2"), tries),
    ]
    print("| | Median |\n|---|---|")
    for title, work, count in rows:
        print(f"| {title} | {median_ms(work, count)} |", flush=True)
    sandbox = os.environ.get("OJ_SANDBOX", "auto")
    print(f"\nSandbox: {sandbox}. {os.cpu_count()} cores, under a load of {os.getloadavg()[0]:.1f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tries", type=int, default=15)
    tries = parser.parse_args().tries
    os.environ["no_proxy"] = "*"
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), OJ_ENV_FILE=os.devnull, OJ_DATABASE_URL="", OJ_REDIS_URL="")
        try:
            site.serve()
            measure(site, tries)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
