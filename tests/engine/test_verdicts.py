"""Programs as people write them get the right verdict. Each table in programs/<language>.toml is one program:

expect         the verdicts allowed
input, answer  "1 2" and "3" unless given; a list of [text, count] pairs is repeated and joined
tests          how many copies of the test to run
seconds, mb    limits
says           words in the note or the compiler's message
exception      the name that a hidden test may show
"""

import tomllib
from pathlib import Path

import pytest

from judge.engine.cases import Case
from judge.engine.languages import LANGUAGES

PROGRAMS = [
    pytest.param(language, program, id=f"{language}-{name}")
    for language in LANGUAGES
    for name, program in tomllib.loads(
        Path(__file__).with_name("programs").joinpath(f"{language}.toml").read_text()
    ).items()
]


def expanded(data):
    return (data if isinstance(data, str) else "".join(text * count for text, count in data)).encode()


@pytest.mark.parametrize(("language", "program"), PROGRAMS)
def test_the_verdict_of_a_program_that(grade, tmp_path, language, program):
    answer = tmp_path / "answer"
    answer.write_bytes(expanded(program.get("answer", "3\n")))
    cases = [Case(expanded(program.get("input", "1 2\n")), answer)] * program.get("tests", 1)
    limits = {name: program[name] for name in ("seconds", "mb") if name in program}

    message, outcomes = grade(language, program["source"], cases, **limits)

    verdicts = {outcome.verdict for outcome in outcomes} or {"CE"}
    assert verdicts <= set(program["expect"]), (message, outcomes[:1])
    assert program.get("says", "") in message + "".join(outcome.note for outcome in outcomes)
    if "exception" in program:
        assert outcomes[0].exception == program["exception"]
