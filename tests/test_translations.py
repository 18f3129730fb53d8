"""Every message has its Chinese, and the compiled catalogues are those of the source."""

import gettext
import io
import re
import shutil
import subprocess

import pytest

from accounts.tokens import issue_token
from assets.translations import ROOT, catalogues, compiled, extract
from judge.models import Submission
from tests.needs import require

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
PACKAGES = [
    "accounts",
    "aiassist",
    "authoring",
    "contests",
    "judge",
    "ojsite",
    "problems",
    "sandbox",
    "teaching",
    "terminal",
]


@pytest.fixture
def gettext_tools():
    require(shutil.which("msgfmt"), "GNU gettext")


def entries(catalogue, *options):
    listed = subprocess.run(["msgattrib", "--no-wrap", *options, catalogue], check=True, capture_output=True, text=True)
    return listed.stdout.split("\n\n")[1:]  # after the header


def test_no_message_lacks_its_translation(gettext_tools, tmp_path):
    shutil.copy(ROOT / "manage.py", tmp_path)
    for name in PACKAGES:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("starter", "vendor", "__pycache__"))
    extract(tmp_path)
    assert len(catalogues(tmp_path)) == 2
    for catalogue in catalogues(tmp_path):
        assert entries(catalogue, "--translated")
        assert entries(catalogue, "--untranslated") + entries(catalogue, "--only-fuzzy") == []


@pytest.mark.parametrize("catalogue", catalogues(ROOT), ids=lambda it: it.name)
def test_the_compiled_catalogue_is_up_to_date(gettext_tools, catalogue):
    assert read(compiled(catalogue)) == read(catalogue.with_suffix(".mo").read_bytes())


@pytest.mark.parametrize("catalogue", catalogues(ROOT), ids=lambda it: it.name)
def test_a_translation_has_the_places_and_tags_of_its_message(catalogue):
    def places(text):
        return sorted(re.findall(r"%\(\w+\)[sd]|\{\w+[^{}]*\}|</?\w+", text))

    for key, text in read(catalogue.with_suffix(".mo").read_bytes()).items():
        if isinstance(key, str) and key:  # a plural may leave its count out in the singular
            assert set(places(text)) == set(places(key)), key


def read(content):
    return gettext.GNUTranslations(io.BytesIO(content))._catalog


def test_a_page_follows_the_browser_until_its_user_chooses(client, student):
    client.force_login(student)
    assert 'lang="en"' in client.get("/").text[:60]
    assert "题库" in client.get("/", headers=CHINESE).text
    assert client.post("/language/", {"language": "en", "next": "/submissions/"}).url == "/submissions/"
    client.cookies.pop("django_language")  # as in another browser
    assert "题库" not in client.get("/", headers=CHINESE).text


def test_a_visitor_chooses_by_cookie_and_is_sent_to_no_other_site(client, db):
    assert client.post("/language/", {"language": "zh-hans", "next": "https://elsewhere.example/"}).url == "/"
    page = client.get("/")
    assert "题库" in page.text
    assert page["Content-Language"] == "zh-hans"
    assert client.post("/language/", {"language": "xx"}).status_code == 404


def test_scripts_get_their_words_once(client, db):
    first = client.get("/language/zh-hans.js")
    assert "重新登录".encode("unicode_escape") in first.content
    assert client.get("/language/zh-hans.js", headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert client.get("/language/xx.js").status_code == 404


@pytest.mark.parametrize(
    ("chosen", "headers", "locale"), [("", {}, "en"), ("", CHINESE, "zh-hans"), ("zh-hans", {}, "zh-hans")]
)
def test_a_job_keeps_the_language_that_it_was_asked_in(
    client, student, problem, languages_on_offer, chosen, headers, locale
):
    student.locale = chosen
    student.save()
    headers = headers | {"Authorization": f"Bearer {issue_token(student)}"}
    program = {"problem": "sum", "language": "python", "source": "print(3)"}
    assert client.post("/api/v1/submissions/", program, "application/json", headers=headers).status_code == 201
    assert Submission.objects.get().locale == locale
