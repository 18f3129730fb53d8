import jsonschema
import pytest
from drf_spectacular.drainage import GENERATOR_STATS


@pytest.fixture
def schema(client, db):
    return client.get("/api/v1/schema/?format=json").json()


@pytest.mark.parametrize(
    ("method", "path", "statuses"),
    [
        ("get", "languages/", "200 401 429"),
        ("get", "problems/", "200 400 401 404 429"),
        ("get", "problems/{slug}/", "200 401 404 429"),
        ("get", "solves/{id}/", "200 401 403 404 429"),
        ("post", "scans/", "200 400 401 403 413 429"),
        ("post", "submissions/", "201 400 401 403 413 422 429"),
        *(("post", f"{jobs}/", "201 400 401 403 413 429") for jobs in ("runs", "trials", "solves")),
    ],
)
def test_a_route_lists_the_refusals_that_it_can_give(schema, method, path, statuses):
    assert list(schema["paths"][f"/api/v1/{path}"][method]["responses"]) == [*statuses.split(), "503"]


def test_no_two_shapes_share_a_name(client, db):
    GENERATOR_STATS.reset()
    client.get("/api/v1/schema/?format=json")
    assert [warning for warning in GENERATOR_STATS._warn_cache if "identical names" in warning] == []


def test_real_refusals_have_the_documented_shape(schema, api, client):
    replies = [api.post("/api/v1/runs/", {}), client.post("/api/v1/runs/"), api.get("/api/v1/runs/1/")]
    assert [reply.status_code for reply in replies] == [400, 401, 404]
    for reply in replies:
        jsonschema.validate(reply.json(), schema["components"]["schemas"]["Error"] | {"additionalProperties": False})
