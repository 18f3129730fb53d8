"""A package's limits and languages, and the wishes that must be refused because they would be judged wrongly."""

import re
from collections import defaultdict

from problems.packages.icpc.metadata import Metadata, words
from problems.packages.rules import MAX_FRAME_CHARS, Frame
from problems.packages.schema import Judging, Report, TimeRule
from problems.packages.tree import PackageError, Tree
from problems.packages.yaml_file import MAX_YAML_BYTES

# The format's code for each of our languages.
LANGUAGE_CODES = {"python": "python3", "pypy": "python3"} | {
    language: language for language in ("c", "cpp", "java", "javascript", "go", "rust")
}
KNOWN_WORDS = {
    "validation": {"default", "custom", "interactive", "score"},
    "type": {"pass-fail", "scoring", "interactive"},
}
REFUSED_WORDS = {"multi-pass", "submit-answer"}
REFUSED_FOLDERS = {"include": "problems that include code in submissions", "static_validator": "static validators"}


def validator_role(tree: Tree, metadata: Metadata, ini: dict[str, str], report: Report) -> str:
    """`checker` or `interactor`, or nothing where the default validator judges."""
    is_shipped = bool(tree.under("output_validator") or tree.under("output_validators"))
    asked_in = [
        *(["problem.yaml"] if metadata.traits & {"custom", "interactive"} else []),
        *(["domjudge-problem.ini"] if ini.get("special_compare") or ini.get("special_run") else []),
    ]
    if asked_in and not is_shipped:
        report.errors.append(f"{asked_in[0]}: asks for a custom output validator, and the package has none.")
    if is_shipped and metadata.is_legacy and not asked_in:
        report.errors.append(
            "output_validators/: would never run. Write `validation: custom` in problem.yaml, or remove the folder."
        )
    if "interactive" in metadata.traits or ini.get("special_run"):
        return "interactor"
    return "checker" if asked_in or is_shipped else ""


def read_judging(tree: Tree, metadata: Metadata, report: Report) -> Judging:
    """All but the time limit, the comparison and the groups."""
    _refuse_unsupported(tree, metadata, report)
    frames = {}
    with report.collecting():
        frames = _starter_code(tree, report)
    codes = words(metadata.languages)
    languages = [language for language, code in LANGUAGE_CODES.items() if code in codes]
    if codes and "all" not in codes and not languages:
        report.errors.append(f"problem.yaml: none of the languages {', '.join(codes)} is judged here.")
    return Judging(0, metadata.limits.memory, metadata.limits.output, frames=frames, languages=languages)


def time_rule(metadata: Metadata) -> TimeRule:
    limits = metadata.limits
    multiplier = limits.time_multipliers.ac_to_time_limit or limits.time_multiplier or (5 if metadata.is_legacy else 2)
    return TimeRule(multiplier, max(1, round(limits.time_resolution * 1000)))


def _refuse_unsupported(tree: Tree, metadata: Metadata, report: Report) -> None:
    for key, known in KNOWN_WORDS.items():
        for word in words(getattr(metadata, key)):
            if word in REFUSED_WORDS:
                report.errors.append(f"problem.yaml: {word} problems cannot be judged.")
            elif word not in known:
                report.errors.append(f"problem.yaml: {key} has the unknown value {word!r}.")
    if "score" in metadata.traits and "scoring" not in metadata.traits:
        report.errors.append("problem.yaml: a validator that gives a score needs `type: scoring`.")
    for folder, feature in REFUSED_FOLDERS.items():
        if tree.under(folder):
            report.errors.append(f"{folder}/: {feature} cannot be judged.")


def read_time_limit_ms(tree: Tree, metadata: Metadata, ini: dict[str, str], report: Report) -> int:
    """0 where the package gives none."""
    file = tree.get(".timelimit")
    places = {
        ".timelimit": file.text(MAX_YAML_BYTES).strip() if file else "",
        "domjudge-problem.ini": ini.get("timelimit", ""),
        "problem.yaml": metadata.limits.time_limit,
    }
    limits_ms = {}
    for place, written in places.items():
        if not written:
            continue
        seconds = re.fullmatch(r"(\d{1,9}(?:\.\d*)?|\.\d+) *s?", written)
        if seconds is None:
            raise PackageError(f"{place}: the time limit {written[:40]!r} is not a number of seconds, such as 1.5.")
        limits_ms[place] = max(1, round(float(seconds[1]) * 1000))  # 0 would ask for a limit to be derived
    place, limit_ms = next(iter(limits_ms.items()), ("", 0))
    if len(set(limits_ms.values())) > 1:
        report.notes.append(f"{' and '.join(limits_ms)} give different time limits; took that of {place}.")
    return limit_ms


def _starter_code(tree: Tree, report: Report) -> dict[str, Frame]:
    templates = defaultdict(list)
    for path, file in tree.under("attachments/templates").items():
        templates[path.partition("/")[0].lower()].append(file)
    for code in (code for code, files in templates.items() if len(files) > 1):
        report.notes.append(f"attachments/templates/{code}: skipped, as a submission here is one file.")
    chosen = {
        language: templates.get(code) or templates.get("default", []) for language, code in LANGUAGE_CODES.items()
    }
    return {language: Frame(files[0].text(MAX_FRAME_CHARS)) for language, files in chosen.items() if len(files) == 1}
