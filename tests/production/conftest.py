import pytest

from sandbox.docker_backend import DockerBackend
from tests.conftest import prepared
from tests.production.servers import Postgres, Redis
from tests.production.stack import Stack


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def new_stack(tmp_path_factory, postgres, redis):
    """Make sites, each with an empty database and nothing started. They stop when the module's tests end."""
    prepared(DockerBackend(site="tests", owner="tests"))
    stacks = []

    def make(redis_url=redis.url, **options):
        stacks.append(Stack(tmp_path_factory.mktemp("stack"), postgres, redis_url, **options))
        return stacks[-1]

    yield make
    for stack in stacks:
        print(stack.log)
        stack.stop()
