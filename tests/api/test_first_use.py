"""Commands on a site that has never been started."""

import subprocess

import pytest

from problems.starters import STARTER_DIR
from tests.site import Site


def test_a_token_can_be_issued_before_the_first_start(tmp_path):
    assert Site(tmp_path).token().isalnum()


def test_problems_can_be_imported_before_the_first_start(tmp_path):
    assert "Created a-plus-b" in Site(tmp_path).manage("import_problems", STARTER_DIR / "a-plus-b").stdout


@pytest.mark.parametrize("name", ["OJ_PORT", "OJ_TIME_ZONE", "OJ_DATABASE_URL"])
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        Site(tmp_path, **{name: "nonsense"}).manage("check")
    (line,) = failure.value.stderr.splitlines()
    assert line.startswith(name)
