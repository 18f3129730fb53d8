"""Run tests on a PostgreSQL server of their own: `python -m tests.on_postgres PYTEST_ARGS`.

Real sites that the tests start share one database there, so name only files that start at most one.
"""

import os
import subprocess
import sys

from tests.production.servers import Postgres

if __name__ == "__main__":
    with Postgres(subprocess.DEVNULL) as server:
        env = os.environ | {"TEST_POSTGRES_URL": server.url}
        sys.exit(subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env).returncode)
