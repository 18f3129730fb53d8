import base64
import zipfile
from dataclasses import dataclass
from io import BytesIO

import pytest
from PIL import Image

from problems.packages.finding import find_packages
from problems.packages.schema import Package, Report


@dataclass
class Read:
    name: str
    location: str
    package: Package | None
    data: list  # of each test: its input and its answer
    errors: str
    notes: str


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


@pytest.fixture
def write(tmp_path):
    """Write files to a zip or, for any other name, to a folder. None leaves a file out."""

    def run(files, name="set.zip"):
        files = {path: as_bytes(content) for path, content in files.items() if content is not None}
        if name.endswith(".zip"):
            with zipfile.ZipFile(tmp_path / name, "w") as archive:
                for path, content in files.items():
                    archive.writestr(path, content)
        else:
            for path, content in files.items():
                (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name / path).write_bytes(content)
        return tmp_path / name

    return run


@pytest.fixture
def read_all(write):
    def run(given, upload_name=None):
        results = []
        for found in find_packages(write(given) if isinstance(given, dict) else given, upload_name):
            report, package, data = Report(), None, []
            with report.collecting():
                package = found.read(report)
                data = [(test.input.text(1 << 20), test.answer.text(1 << 20)) for test in package.tests]
            messages = "\n".join(report.errors), "\n".join(report.notes)
            results.append(Read(found.name, found.location, package, data, *messages))
        return results

    return run


@pytest.fixture
def read(read_all):
    def run(given):
        [result] = read_all(given)
        return result

    return run


@pytest.fixture(scope="session")
def png():
    Image.new("RGB", (2, 2)).save(picture := BytesIO(), "PNG")
    return picture.getvalue()


@pytest.fixture(scope="session")
def png_base64(png):
    return base64.b64encode(png).decode()
