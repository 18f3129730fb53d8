import re
import subprocess
import tomllib
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tests.conftest import require

ROOT = Path(__file__).parent.parent
NOTICES = (ROOT / "THIRD-PARTY-NOTICES.md").read_text()


def listed_by_git(*options):
    listed = subprocess.run(["git", "ls-files", "-z", *options], cwd=ROOT, check=True, capture_output=True, text=True)
    return set(listed.stdout.split("\0")) - {""}


def unnamed(names):
    assert names
    return [name for name in names if f"`{name}`" not in NOTICES]


def test_the_wheel_holds_every_file_of_the_packages_and_the_licences_and_nothing_else(tmp_path):
    require((ROOT / ".git").exists(), "The git repository")
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}
    # A file that is not yet added counts, so that work in progress passes.
    files = listed_by_git("--cached", "--others", "--exclude-standard", *packages) - listed_by_git("--deleted")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        held = set(archive.namelist())
    about = {name for name in held if ".dist-info/" in name}
    assert held - about == files
    assert {"problems/starter/a-plus-b/.timelimit", "sandbox/Dockerfile"} < held
    assert {name.split("/licenses/")[-1] for name in about} > {"LICENSE", "THIRD-PARTY-NOTICES.md"}


def test_the_notices_name_every_vendored_folder():
    folders = [path for path in (ROOT / "ojsite/static/vendor").rglob("*") if path.is_dir()]
    assert unnamed([f"{folder.relative_to(ROOT).as_posix()}/" for folder in folders]) == []


def test_the_notices_name_every_direct_dependency():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert unnamed([re.match(r"[-\w]+", dependency)[0] for dependency in dependencies]) == []


def test_the_notices_name_every_package_of_the_sandbox_image():
    installed = re.search(r"--no-install-recommends(.*?)&&", (ROOT / "sandbox/Dockerfile").read_text(), re.DOTALL)
    assert unnamed(installed[1].replace("\\", "").split()) == []


def test_every_starter_problem_is_cc0_as_the_notices_say():
    packages = list(ROOT.glob("problems/starter/*/problem.yaml"))
    assert packages
    assert [path for path in packages if "\nlicense: cc0\n" not in path.read_text()] == []
