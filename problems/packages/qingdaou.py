"""The export of QingdaoU's OnlineJudge: a folder for each problem, with problem.json and testcase/."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from problems.packages import exports
from problems.packages.pairing import pair_up
from problems.packages.prose.from_html import html_to_markdown
from problems.packages.prose.from_markdown import adapted_markdown, sections, statement_text
from problems.packages.prose.pictures import Pictures
from problems.packages.rules import Frame, Group
from problems.packages.schema import Case, Format, Judging, Package, Report, Source, Statement
from problems.packages.text import storable
from problems.packages.tree import PackageError, Tree

FILE = "problem.json"
GROUP = "tests"
Text = Annotated[str, AfterValidator(lambda text: storable(text.replace("\r\n", "\n").encode()))]


class Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class Prose(Part):
    format: Literal["html", "markdown"] = "html"
    value: Text | None = None


class Sample(Part):
    input: Text
    output: Text


class Score(Part):
    score: float = Field(ge=0, le=1e6)
    input_name: Text


class Template(Part):
    prepend: Text = ""
    template: Text = ""
    append: Text = ""


class Code(Part):
    language: Text
    code: Text


class Export(Part):
    display_id: Text = ""
    title: Text
    description: Prose
    input_description: Prose = Prose()
    output_description: Prose = Prose()
    hint: Prose = Prose()
    time_limit: float
    memory_limit: float
    samples: list[Sample] = Field([], max_length=100)
    test_case_score: list[Score] | None = None
    rule_type: Literal["ACM", "OI"] = "ACM"
    template: dict[Text, Template] = {}
    spj: Code | None = None
    answers: list[Code] = Field([], max_length=100)
    tags: list[Text] = Field([], max_length=100)
    source: Text | None = None
    io_mode: dict[str, str] = {}


def _export_in(tree: Tree) -> Export:
    if (file := tree.get(FILE)) is None:
        raise PackageError(f"{FILE}: is not a file in the package.")
    return exports.validated(Export, statement_text(file), file)


def display_id(tree: Tree) -> str:
    return _export_in(tree).display_id


def _read(tree: Tree, report: Report) -> Package:
    export = _export_in(tree)
    if export.io_mode.get("io_mode") == "File IO":
        report.errors.append(f"{FILE}: file input and output cannot be judged here.")
    tests, group = _tests(tree, export, report)
    statement = Statement()
    with report.collecting():
        statement = _statement(tree, export, report)
    frames = {
        language: Frame(template.template, template.prepend, template.append)
        for name, template in export.template.items()
        if (language := exports.language_named(name))
    }
    judging = Judging(
        exports.time_limit_ms(export.time_limit, FILE, report),
        exports.memory_limit_mb(export.memory_limit, FILE, report),
        exports.output_limit_mb(tests),
        comparison="checker" if export.spj else "lines",
        case_sensitive=True,
        groups=[group],
        frames=frames,
    )
    samples = exports.shown_samples((sample.input, sample.output) for sample in export.samples)
    programs = _programs(export, report)
    return Package(export.title, statement, judging, samples + tests, programs, export.source or "", "", export.tags)


def _statement(tree: Tree, export: Export, report: Report) -> Statement:
    pictures = Pictures(tree, "upload", FILE, report)
    parts = {"": export.description, "Input": export.input_description, "Output": export.output_description}
    convert = {"html": html_to_markdown, "markdown": adapted_markdown}
    texts = {name: convert[it.format](it.value or "", pictures) for name, it in {**parts, "Hint": export.hint}.items()}
    return Statement(sections(texts), attachments=pictures.attachments.files)


def _tests(tree: Tree, export: Export, report: Report) -> tuple[list[Case], Group]:
    files = tree.under("testcase").values()
    pairs, errors = pair_up(((file.path, file) for file in files), exports.NOTHING if export.spj else None)
    report.errors += errors if pairs or errors else ["testcase: there are no tests."]
    scores = {f"testcase/{score.input_name}".lower(): score.score for score in export.test_case_score or ()}
    report.errors += [f"{path}: is listed in {FILE}, but is missing." for path in scores if not tree.get(path)]
    if export.rule_type == "OI":
        unscored = (pair.input.path for pair in pairs if pair.input.path.lower() not in scores)
        report.errors += [f"{path}: has no score in {FILE}." for path in unscored]
    weights = scores if export.rule_type == "OI" else {}
    tests = [
        Case(it.name.partition("/")[2], False, it.input, it.answer, GROUP, weights.get(it.input.path.lower(), 1))
        for it in pairs
    ]
    return tests, Group(GROUP, sum(weights.values()), "sum") if weights else Group(GROUP, 100)


def _programs(export: Export, report: Report) -> list[Source]:
    programs = []
    if spj := export.spj:
        with report.collecting():
            programs.append(exports.program_of(f"{FILE}, spj", spj.code, "checker", spj.language, protocol="qingdaou"))
    for number, answer in enumerate(export.answers, 1):
        with exports.skipping(report):
            programs.append(exports.program_of(f"answer {number}", answer.code, "solution", answer.language))
    return programs


QINGDAOU = Format(lambda names: FILE in names, _read)
