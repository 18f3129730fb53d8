import jsonschema
import pytest
from drf_spectacular.drainage import GENERATOR_STATS

from judge.models import Run


@pytest.fixture
def schema(client, db):
    return client.get("/api/v1/schema/?format=json").json()


@pytest.mark.parametrize(
    ("method", "path", "statuses"),
    [
        ("get", "languages/", "200 401 406 429"),
        ("get", "problems/", "200 400 401 404 406 429"),
        ("get", "problems/{slug}/", "200 400 401 404 406 429"),
        ("get", "solves/{id}/", "200 400 401 403 404 406 429"),
        ("post", "scans/", "200 400 401 403 404 406 413 415 429"),
        ("post", "submissions/", "201 400 401 403 404 406 413 415 422 429"),
        *(("post", f"{jobs}/", "201 400 401 403 404 406 413 415 429") for jobs in ("runs", "trials", "solves")),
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


def test_a_message_about_an_item_names_its_place(api):
    reply = api.post("/api/v1/conversations/", {"problems": ["none", None]}).json()
    assert reply["errors"] == {"problems": ["[0]: There is no problem 'none'.", "[1]: This field may not be null."]}
    assert reply["detail"].startswith("problems: [0]: There is no problem 'none'.")


def test_a_parameter_that_makes_no_sense_is_refused_by_name_and_nothing_is_saved(api, problem):
    for address in (
        "problems/?page_size=0",
        "problems/sum/?contest=a",
        "courses/?archived=yes",
        "traces/?job=0.5",
        "documents/?published=2",
    ):
        assert list(api.get(f"/api/v1/{address}").json()["errors"]) == [address.split("?")[1].split("=")[0]]
    program = {"language": "python", "source": "print(3)"}
    assert list(api.post("/api/v1/runs/?wait=soon", program).json()["errors"]) == ["wait"]
    assert not Run.objects.exists()
    assert api.get("/api/v1/courses/?archived=True&page_size=").status_code == 200
