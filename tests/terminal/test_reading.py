"""Files, addresses and logins, with no site."""

import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import get_commands
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.languages import LANGUAGES
from ojsite import __version__, commands
from problems.packages import sources
from terminal import logins
from terminal.addresses import NamedProblem, named_problem, site_of
from terminal.exits import Mistake
from terminal.logins import Login
from terminal.programs import FILE_LIMIT_KB, LANGUAGE_OF, read_program
from terminal.site import Site
from tests.site import MANAGE

ONE, OTHER = "https://one.example", "https://other.example"


def saved(name, data=b"x"):
    Path(name).write_bytes(data)
    return Path(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_in_every_unicode_encoding(encoding):
    source = "# 和\r\nprint(1)\r\n"
    assert read_program(saved("a.py", source.encode(encoding))).source == source


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", "print(1)\n# 和\n".encode("gbk"), "Line 2 of a.py is not UTF-8"),
        ("a.py", b"x" * (FILE_LIMIT_KB * 1024 + 1), "more than 2,048 KiB"),
        ("a.txt", b"x", "Add --language"),
    ],
    ids=["code page", "size", "suffix"],
)
def test_a_file_that_cannot_be_sent_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(Mistake, match=cause):
        read_program(saved(name, data))


def test_the_language_follows_the_suffix_unless_it_is_given():
    assert [read_program(saved(name)).language for name in ("A.PY", "a.c", "b.C")] == ["python", "c", "cpp"]
    assert [read_program(saved("a.py"), given).language for given in ("PyPy", "C++", "C")] == ["pypy", "cpp", "c"]
    assert sources.LANGUAGES.items() <= LANGUAGE_OF.items()
    assert set(LANGUAGE_OF.values()) == set(LANGUAGES) - {"pypy"}


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        (" HTTPS://One.Example:443/problems/x/ ", ONE),
        ("one.example", ONE),
        ("localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_a_site_has_one_spelling(typed, site):
    assert site_of(typed) == site


@given(st.lists(st.sampled_from(["http://", "https://", "ftp://", "a.example", *"[]:@/.%? 8é"])).map("".join))
def test_any_address_is_refused_or_keeps_its_spelling(typed):
    try:
        site = site_of(typed)
    except Mistake:
        return
    assert site_of(site) == site
    assert "@" not in site


def test_a_problems_address_names_its_site_and_contest():
    assert named_problem(f"{ONE}/problems/a-plus-b/?contest=7#x") == NamedProblem("a-plus-b", ONE, 7)


def test_a_token_is_handed_out_only_for_its_own_site(monkeypatch):
    logins.remember(Login(ONE, "kept"))
    with pytest.raises(Mistake, match=f"assay login {OTHER}"):
        logins.find_login(OTHER)
    monkeypatch.setenv("ASSAY_URL", OTHER)
    with pytest.raises(Mistake, match="not logged in"):
        logins.find_login()
    monkeypatch.setenv("ASSAY_TOKEN", "given")
    assert (logins.find_login(), logins.find_login(ONE)) == (Login(OTHER, "given"), Login(ONE, "kept"))
    monkeypatch.delenv("ASSAY_URL")
    with pytest.raises(Mistake, match="ASSAY_URL must say"):
        logins.find_login()


def test_plain_http_beyond_this_machine_needs_the_users_say(monkeypatch):
    monkeypatch.setenv("ASSAY_URL", "http://one.example")
    monkeypatch.setenv("ASSAY_TOKEN", "given")
    with pytest.raises(Mistake, match="--allow-http"):
        logins.find_login()
    monkeypatch.setenv("ASSAY_ALLOW_HTTP", "1")
    assert logins.find_login().site == "http://one.example"


def test_the_latest_login_is_used_and_logging_out_forgets_it():
    logins.remember(Login(ONE, "first"))
    logins.remember(Login(OTHER, "second"))
    assert logins.find_login().site == OTHER
    assert logins.forget(OTHER) == [OTHER]
    assert logins.stored() == [Login(ONE, "first")]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ([], 0, "import_problems"),
        (["--version"], 0, f"Assay {__version__}"),
        (["sumbit"], 2, "Did you mean submit?"),
        (["submit", "missing.py"], 2, "Cannot read missing.py"),
    ],
)
def test_a_student_waits_for_no_django_and_gets_no_data_folder(arguments, code, said, monkeypatch):
    monkeypatch.setenv("OJ_DATA_DIR", "data")
    command = [sys.executable, "-X", "importtime", MANAGE[1], *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode, said in done.stdout) == (code, True)
    assert "django" not in done.stdout
    assert list(Path().iterdir()) == []


def test_every_command_that_django_knows_is_passed_on_and_only_ours_are_listed():
    assert set(get_commands()) <= {*commands.site_commands(), *commands.library_commands()}
    assert "makemigrations" not in commands.overview()


@pytest.mark.parametrize(
    ("environment", "asked"),
    [
        ({}, None),
        ({"LANG": "zh_CN.UTF-8"}, "zh-CN"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB@euro"}, "en-GB"),
        ({"LANG": "en_US", "LANGUAGE": "zh_CN:zh"}, "zh-CN, zh, en-US"),
        ({"LANG": "zh_CN", "LANGUAGE": "zh", "LC_ALL": "C.UTF-8"}, None),
        ({"LANG": "zh\r\nX: 中"}, None),
    ],
)
def test_the_site_is_asked_for_the_language_of_the_environment(monkeypatch, environment, asked):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert Site(Login(ONE, "token"))._client.headers.get("Accept-Language") == asked
