import contextlib

import pytest

from authoring.importing import building
from authoring.importing.finishing import Finisher
from authoring.importing.own_sandboxes import OwnSandboxes
from judge.backends import choose_backend
from problems import store
from problems.importing import Importer
from problems.models import Problem
from problems.packages.finding import find_packages
from tests.conftest import prepared

XML = """<problem><names><name language="english" value="Twice"/></names><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>
<test method="manual" sample="true"/><test cmd="gen '2 0'" group="small"/>
<test cmd="many 7" from-file="3"/><test cmd="many 7" from-file="4"/></tests></testset></judging>
<files><executables><executable><source path="gen.py" type="python.3"/></executable>
<executable><source path="many.py" type="python.3"/></executable></executables></files>
<assets><checker><source path="check.py" type="python.3"/></checker>{}
<validators><validator><source path="valid.py" type="python.3"/></validator></validators>
<solutions><solution tag="main"><source path="main.py" type="python.3"/></solution></solutions></assets></problem>"""
STANDARD = {
    "problem.xml": XML.format(""),
    "tests/01": "1\r\n",
    "gen.py": "import sys\nprint(sys.argv[1].replace(' ', ''))",
    "many.py": "import sys\nfor name in ('3', '04'):\n    with open(name, 'w') as f: f.write(sys.argv[1] + name)",
    "valid.py": "import sys\nif int(input()) > (50 if 'small' in sys.argv else 999): sys.exit('too large')",
    "check.py": "import sys\nsys.exit(not open(sys.argv[2]).read().strip())",
    "main.py": "print(2 * int(input()))",
}


@pytest.fixture(scope="module")
def own():
    prepared(choose_backend("tests"))
    with contextlib.closing(OwnSandboxes()) as sandboxes:
        yield sandboxes


@pytest.fixture
def stages():
    return []


@pytest.fixture
def take(db, own, tmp_path, stages):
    def run(changes):
        (tmp_path / "twice/tests").mkdir(parents=True)
        for path, text in (STANDARD | changes).items():
            (tmp_path / "twice" / path).write_text(text)
        importer = Importer(None, prepare=Finisher(own, "python".__eq__, stages.append).prepare)
        [outcome] = map(importer.take, find_packages(tmp_path / "twice"))
        return outcome

    return run


def texts(problem):
    return [
        tuple(store.path(it).read_text() for it in (test.input_hash, test.answer_hash)) for test in problem.tests.all()
    ]


def test_a_standard_package_gets_its_inputs_and_answers_built(take, stages):
    problem = take({"tests/02.a": "of another input"}).problem
    assert texts(problem) == [("1\n", "2\n"), ("20\n", "40\n"), ("73\n", "146\n"), ("704\n", "1408\n")]
    assert not problem.programs.filter(role="generator").exists()
    assert [it for it in stages if it.startswith("Generating")] == ["Generating test 2", "Generating test 3"]


def test_the_answer_of_an_interactive_problem_is_what_its_interactor_writes(take):
    talk = """import sys
print(open(sys.argv[1]).read(), end='', flush=True)
with open(sys.argv[2], 'w') as file: file.write('heard ' + input())"""
    xml = XML.format('<interactor><source path="talk.py" type="python.3"/></interactor>')
    assert texts(take({"problem.xml": xml, "talk.py": talk}).problem)[1] == ("20\n", "heard 40\n")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"gen.py": "print(51)"}, "Validating test 2: “valid.py” rejects it. too large"),
        ({"gen.py": "1 / 0"}, "Generating test 2: “gen.py '2 0'” failed."),
        ({"gen.py": "pass"}, "printed nothing"),
        ({"many.py": "open('3', 'w').close()"}, "did not write the file 4"),
        ({"main.py": "print(1 // (int(input()) - 73))"}, "Answering test 3: “main.py” failed."),
        ({"main.py": "pass"}, "Answering test 1: “main.py” is not accepted."),
        ({"main.py": ""}, "need an accepted solution"),
    ],
)
def test_a_failure_is_named_and_refuses_the_package(take, changes, cause):
    assert cause in take(changes).errors[0]
    assert not Problem.objects.exists()


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_SECONDS", "has taken"), ("MOST_BYTES", "exceed"), ("WRITTEN_MB", "writes more")]
)
def test_building_is_bounded(take, monkeypatch, limit, cause):
    monkeypatch.setattr(building, limit, 0)
    assert cause in take({}).errors[0]
