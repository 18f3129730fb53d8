"""A plain folder or zip of inputs and answers, with a statement and solutions if it has them."""

import posixpath
import re
from collections import defaultdict
from dataclasses import replace

from problems.packages import exports
from problems.packages.latex.document import latex_to_markdown
from problems.packages.markdown import fenced
from problems.packages.pairing import half_of, pair_up
from problems.packages.plain.layout import SIGNS, STATEMENT, is_one_test, is_test_folder
from problems.packages.prose.from_html import html_to_markdown
from problems.packages.prose.from_markdown import adapted_markdown, statement_text
from problems.packages.prose.pictures import Pictures
from problems.packages.schema import Case, Judging, Package, Report, Source, Statement, TimeRule
from problems.packages.sources import MAX_PROGRAMS, language_of
from problems.packages.testlib import uses_testlib
from problems.packages.tree import File, PackageError, Tree

DEFAULT_TIME_MS, MEMORY_MB = 1000, 256
TIME_RULE = TimeRule(multiplier=5)
KINDS = ["md", "tex", "html", "htm", "txt", "pdf"]
SOLUTION = re.compile(r"solutions?/[^/]+|(?:solution|sol|std|reference|ac|main)\d*\.\w+", re.IGNORECASE)
LABELS = {"WA": r"wa|wrong", "TLE": r"tle", "TLE AC": r"slow|brute|bruteforce|naive"}
REFEREE = re.compile(
    r"(?:(?P<interactor>interactor)|check|checker|chk|[stu]pj|grader|scorer|prepend|append)"
    r"(?:\.(?:c|cc|cpp|py|java|js|go|rs|pas|dpr|sh|exe))?",
    re.IGNORECASE,
)


def read_plain(tree: Tree, report: Report) -> Package:
    parts = ((path, part) for path in tree.files for part in path.lower().split("/"))
    if sign := next(((path, SIGNS[part]) for path, part in parts if part in SIGNS), None):
        raise PackageError(f"{sign[0]}: this looks like {sign[1]}. To import only the tests, take that out.")
    report.errors += [f"{path}: is a link to something that is not in the package." for path in tree.broken_links]
    files = {path: file for path, file in tree.files.items() if "/." not in f"/{path}"}
    statement, referees = Statement(), []
    with report.collecting():
        statement = _statement(tree, report)
    for path, file in files.items():
        if found := REFEREE.fullmatch(posixpath.basename(path)):
            with report.collecting():
                referees.append(_referee(tree, file, "interactor" if found["interactor"] else "checker"))
    referees.sort(key=lambda program: program.role != "interactor")
    solutions = _solutions(tree, files, report)
    is_timed = any(solution.expected_verdict == "AC" for solution in solutions)
    tests = _tests(files, any(program.role == "interactor" for program in referees), report)
    judging = Judging(
        0 if is_timed else DEFAULT_TIME_MS, MEMORY_MB, exports.output_limit_mb(tests), case_sensitive=True
    )
    if referees:
        judging = replace(judging, comparison=exports.comparison_by(referees[0]))
    programs = referees + solutions
    return Package(statement.title, statement, judging, tests, programs, time_rule=TIME_RULE if is_timed else None)


def _tests(files: dict[str, File], is_interactive: bool, report: Report) -> list[Case]:
    halves = {path: file for path, file in files.items() if half_of(path)}
    if "a.in" not in halves:
        halves.pop("a.out", None)  # a compiler's
    _refuse_several_problems(halves, any(map(STATEMENT.fullmatch, files)))
    pairs, errors = pair_up(halves.items(), exports.NOTHING if is_interactive else None)
    report.errors += errors if pairs or errors else ["There are no tests."]
    folders = {posixpath.dirname(path) for path in halves}
    others = [path for path in files if path not in halves and posixpath.dirname(path) in folders]
    if unread := [it for it in others if not (language_of(it) or STATEMENT.fullmatch(it)) and re.search(r"\d", it)]:
        report.notes.append(f"{', '.join(unread[:5])}: not named like a test's input or answer, and left out.")
    return [Case(pair.name, pair.is_sample, pair.input, pair.answer) for pair in pairs]


def _refuse_several_problems(halves: dict[str, File], has_statement: bool) -> None:
    names = defaultdict(list)
    for folder, name in map(posixpath.split, halves):
        names[folder].append(name)
    tops = {folder.partition("/")[0] for folder in names}
    for folder, inside in names.items():
        parts = folder.split("/")[: -1 if is_one_test(inside) else None] if folder else []
        if has_statement:  # which vouches for all that one folder of tests holds
            parts = parts[: len(tops) > 1]
        if not all(map(is_test_folder, parts)):
            raise PackageError(
                f"{folder}: may hold another problem. Import it by itself or, if these are tests of the same problem, "
                "give the folder a name such as tests2."
            )


def _statement(tree: Tree, report: Report) -> Statement:
    names = sorted(filter(None, map(STATEMENT.fullmatch, tree.files)), key=lambda name: KINDS.index(name[1].lower()))
    if not names:
        report.notes.append("There is no statement.md. Write the statement in the editor.")
        return Statement()
    file, title = tree.files[names[0][0]], ""
    pictures = Pictures(tree, ".", file.path, report)
    match names[0][1].lower():
        case "pdf":
            markdown = f"[Read the statement (PDF)]({pictures.attachments.add(file)})"
        case "tex":
            title, markdown = latex_to_markdown(file, pictures.attachments, None, report)
        case "txt":
            markdown = fenced(statement_text(file).strip("\n")).markdown
        case "md":
            markdown = adapted_markdown(statement_text(file), pictures)
        case _:
            markdown = html_to_markdown(statement_text(file), pictures)
    if (heading := re.match(r"# +(.+)\n*", markdown)) and "\n# " not in markdown:
        title, markdown = heading[1].strip(), markdown[heading.end() :]
    return Statement(markdown.strip() + "\n", title, pictures.attachments.files)


def _referee(tree: Tree, file: File, role: str) -> Source:
    if language_of(file.path) == "cpp":
        program = exports.program_in(tree, file, role, protocol="testlib")
        if uses_testlib(program.source):
            return program
    raise PackageError(
        f"{file.path}: seems to take part in judging, but only a testlib program tells how it is called. "
        "Import the tests without it, and add it in the editor."
    )


def _solutions(tree: Tree, files: dict[str, File], report: Report) -> list[Source]:
    solutions = []
    for path in [path for path in files if SOLUTION.fullmatch(path) and language_of(path)][:MAX_PROGRAMS]:
        words = re.findall("[a-z]+", posixpath.basename(path).lower())
        labels = (label for label, names in LABELS.items() if any(re.fullmatch(names, word) for word in words))
        with exports.skipping(report):
            solutions.append(exports.program_in(tree, files[path], "solution", expected_verdict=next(labels, "AC")))
    return solutions
