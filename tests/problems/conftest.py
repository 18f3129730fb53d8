import zipfile

import pytest

from problems.importing import Importer
from problems.packages.finding import find_packages

SMALLEST_PACKAGE = {
    "problem.yaml": "name: Sum\n",
    ".timelimit": "1.5\n",
    "problem_statement/problem.en.tex": "\\problemname{Adding}\nPrint $a + b$.\n",
    "data/secret/1.in": "1 2\n",
    "data/secret/1.ans": "3\n",
}


@pytest.fixture
def write_package(tmp_path):
    """Write the smallest package, with some files changed. None leaves a file out."""

    def write(changes=None, folder="sum"):
        for name, content in (SMALLEST_PACKAGE | (changes or {})).items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if content is not None:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return write


@pytest.fixture
def write_zip(tmp_path):
    def write(changes=None, folders=("",), name="sum.zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for folder in folders:
                for path, content in (SMALLEST_PACKAGE | (changes or {})).items():
                    archive.writestr(folder + path, content)
        return tmp_path / name

    return write


@pytest.fixture
def import_all(db):
    """Runs none of the packages' programs. `name` is an upload's file name."""

    def run(path, owner=None, publish=False, name=None):
        return list(map(Importer(owner, publish, kind="upload" if name else "path").take, find_packages(path, name)))

    return run


@pytest.fixture
def import_one(import_all):
    def run(*args, **options):
        [outcome] = import_all(*args, **options)
        return outcome

    return run


@pytest.fixture
def imported(write_package, import_one):
    return lambda changes=None: import_one(write_package(changes))
