"""A real site, set up as docs/operating/deployment.md says."""

import io
import re
import ssl
import zipfile

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.operations.neighbours import make_certificate, nginx
from tests.site import eventually, free_port

METRICS_TOKEN, PASSWORD = "m" * 32, "a long password"
SUM = {"problem": "a-plus-b", "language": "python", "source": "print(sum(map(int, input().split())))"}


@pytest.fixture(scope="module")
def site(start_site, certificate, mail_server, tmp_path_factory):
    port = free_port()
    site = start_site(
        OJ_SITE_URL=f"https://127.0.0.1:{port}",
        OJ_RATE_LIMITS="on",
        OJ_JOIN_CODE="a join code",
        OJ_METRICS_TOKEN=METRICS_TOKEN,
        OJ_LOG_LEVEL="info",
        OJ_EMAIL_URL=mail_server.url,
        OJ_EMAIL_FROM=mail_server.sender,
        SSL_CERT_FILE=str(certificate),
    )
    site.port, site.trust = int(site.env["OJ_PORT"]), ssl.create_default_context(cafile=certificate)
    with nginx(tmp_path_factory.mktemp("nginx"), certificate, port, site.port):
        with visitor(site) as first:
            account = {"username": "root", "email": "root@example.org", "password1": PASSWORD, "password2": PASSWORD}
            assert post(first, re.search(r"/setup/\S+", site.log)[0], account).status_code == 302
        yield site


def visitor(site, address="127.0.0.1"):
    transport = httpx2.HTTPTransport(verify=site.trust, local_address=address)
    url = site.env["OJ_SITE_URL"]
    return httpx2.Client(base_url=url, transport=transport, headers={"Origin": url}, trust_env=False, timeout=60)


def post(client, path, form, **options):
    if "csrftoken" not in client.cookies:
        client.get("/accounts/login/")
    return client.post(path, data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]}, **options)


@pytest.fixture(scope="module")
def root(site):
    with visitor(site) as client:
        assert post(client, "/accounts/login/", {"login": "root", "password": PASSWORD}).status_code == 302
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        yield client


def test_cookies_are_for_tls_links_keep_the_address_and_another_origin_is_refused(site, root):
    assert {it.name for it in root.cookies.jar if it.secure} >= {"sessionid", "csrftoken"}
    assert root.get("/api/v1/problems/?page_size=1").json()["next"].startswith(site.env["OJ_SITE_URL"])
    assert root.post("/api/v1/submissions/", json=SUM, headers={"Origin": "https://127.0.0.2"}).status_code == 403


def test_an_event_comes_through_while_its_job_still_runs(root):
    def comes_early():
        job = root.post("/api/v1/runs/", json={"language": "python", "source": "import time; time.sleep(1)"}).json()
        with root.stream("GET", f"/api/v1/runs/{job['id']}/events/") as stream:
            events = (line for line in stream.iter_lines() if line.startswith("event:"))
            next(events)
            status = root.get(f"/api/v1/runs/{job['id']}/").json()["status"]
            assert "event: end" in events
        return status != "done"

    assert any(comes_early() for _ in range(5))  # on a busy machine the job may win once; with buffering, always


def test_a_large_upload_passes_for_a_teacher_and_is_refused_by_the_site_for_others(site, root):
    with zipfile.ZipFile(package := io.BytesIO(), "w") as archive:
        archive.writestr("large/1.in", "1 " * (10 << 20))
        archive.writestr("large/1.out", "1")
    sent = root.post("/api/v1/imports/", files={"packages": ("large.zip", package.getvalue())})
    assert sent.is_success, sent.text
    with visitor(site) as stranger:
        assert "larger than 16 MiB" in stranger.post("/accounts/login/", content=package.getvalue()).text


def test_rate_limits_go_by_the_address_that_the_proxy_saw(site):
    def is_limited(client, claim):
        form = {"username": "new", "join_code": "wrong", "password1": "1", "password2": "2"}
        reply = post(client, "/accounts/signup/", form, headers={"X-Forwarded-For": f"192.0.2.{claim}"})
        return "Too many wrong codes" in reply.text

    with visitor(site, "127.0.0.2") as guesser, visitor(site, "127.0.0.3") as other:
        assert not is_limited(guesser, 0)
        assert any(is_limited(guesser, claim) for claim in range(1, 200))
        assert not is_limited(other, 0)


def test_a_reset_mail_arrives_and_its_link_leads_through_the_proxy(site, mail_server):
    with visitor(site) as client:
        post(client, "/accounts/password/reset/", {"email": "root@example.org"})
        [mail] = mail_server.mails
        link = re.search(r"https://\S+/key/\S+", mail.get_payload(decode=True).decode())[0]
        assert link.startswith(site.env["OJ_SITE_URL"])
        assert 'name="password1"' in client.get(link, follow_redirects=True).text


def test_a_submission_shows_in_the_log_and_in_the_metrics(site, root):
    def sample(name, **labels):
        text = root.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
        samples = [it for family in text_string_to_metric_families(text) for it in family.samples]
        return sum(it.value for it in samples if it.name == name and labels.items() <= it.labels.items())

    job = root.post("/api/v1/submissions/?wait=true", json=SUM).json()
    assert eventually(lambda: sample("assay_jobs_finished_total", kind="submission", outcome="AC")) == 1
    assert f"[judge.submission:{job['id']}]: Finished. verdict=AC" in site.log
    assert sample("assay_workers", state="working") == 2
    assert sample("assay_http_requests_total", route="metrics", status="200") >= 2
    assert sample("assay_http_request_seconds_count") == sample("assay_http_requests_total") - 1 > 0
    assert root.get("/metrics").status_code == 401  # even for a superuser


def test_the_doctor_finds_nothing_wrong(site):
    said = site.manage("doctor", "--skip", "sandbox").stdout
    assert [line for line in said.splitlines() if not line.startswith("ok")] == []
    for found in (
        "judge queue",
        "ai queue",
        "files are in the store",
        "takes mail",
        "89 more days",
        "leads to the site",
    ):
        assert found in said


@pytest.fixture
def other_url(site, settings, monkeypatch, certificate):
    """Points `doctor` at a port for a second proxy."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.OJ_SITE_URL, settings.OJ_PORT = f"https://127.0.0.1:{(port := free_port())}", site.port
    return port


@pytest.mark.parametrize("header", ["Host", "X-Forwarded-Proto", "X-Forwarded-For"])
def test_the_doctor_names_a_header_that_the_proxy_does_not_set(site, doctor, certificate, other_url, tmp_path, header):
    with nginx(tmp_path, certificate, other_url, site.port, without=f"proxy_set_header {header}"):
        said = doctor("address")
    assert said.count("FAIL  Proxy") == 1
    assert header in said


def test_the_doctor_tells_a_bad_certificate_from_a_missing_proxy_and_a_stopped_site(
    site, doctor, other_url, tmp_path, monkeypatch, settings
):
    assert re.match("FAIL  Address: .* does not answer", doctor("address"))
    with nginx(tmp_path, short := make_certificate(tmp_path, days=3), other_url, free_port()):
        assert "FAIL  TLS: The certificate" in doctor("address")
        monkeypatch.setenv("SSL_CERT_FILE", str(short))
        assert re.search("note  TLS: .* 2 more days.*FAIL  Address: .* 502", doctor("address"), re.DOTALL)
    settings.OJ_PORT = free_port()
    assert "The site is not running" in doctor("address")
