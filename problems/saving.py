"""Turn a package that was read into checked rows, and save them."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from problems import store
from problems.edits import ALWAYS_WRITTEN, PARTS, note_held_back, protecting_edits
from problems.holding import HELD_BACK, holding
from problems.models import Attachment, Problem, Program, Tag, Test
from problems.packages.schema import Package, Report
from problems.packages.text import chunks
from problems.packages.tree import File, PackageError
from problems.soundness import REFEREES, faults_of, faults_of_test
from problems.statements import MAX_MARKDOWN_CHARS
from problems.testdata import is_utf8, store_in_batch
from problems.topics import find_topic

NAMES_IN_A_NOTE = 5
UNREADABLE = "\N{REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Rows:
    """A problem that is not saved yet."""

    fields: dict[str, Any]
    tests: list[Test]
    programs: list[Program]
    attachments: list[Attachment]
    tags: list[Tag]


def prepare(package: Package, folder_name: str, report: Report) -> Rows:
    """Check the package against the models. If all is well, copy its files into the store, outside any transaction."""
    if package.unbuilt and not report.errors:
        report.errors.append(_("The package lacks tests or answers, and building them takes a sandbox."))
    fields = {
        "title": " ".join((package.title or folder_name).split()),
        "statement": package.statement.markdown,
        "credit": textwrap.shorten(package.credit, 500, placeholder="…"),
        **json.loads(json.dumps(asdict(package.judging))),  # as the database gives it back
        **({"difficulty": package.difficulty} if package.difficulty else {}),
        **({"editorial": package.editorial} if package.editorial else {}),
    }
    rows = Rows(
        fields,
        [Test(position=index, **_without(case, "input", "answer")) for index, case in enumerate(package.tests)],
        [Program(**_without(program, "files"), files=dict.fromkeys(program.files, "")) for program in package.programs],
        [Attachment(name=name) for name in package.statement.attachments],
        [Tag(topic=topic) for topic in _topics(package.keywords, report)],
    )
    # A time limit of 0 beside an error is one that the reader could not find, and has reported.
    unknown = {"time_limit_ms"} if report.errors and not package.judging.time_limit_ms else set()
    _check(Problem(**fields), _("The problem"), {"slug", *unknown}, report)
    for row in (*rows.tests, *rows.programs, *rows.attachments):
        _check(row, str(row), {"problem", "input_hash", "answer_hash", "content_hash"}, report)
    if not report.errors:
        report.errors += faults_of(Problem(**fields), rows.tests, rows.programs)
    for case in package.tests if package.judging.signature and not report.errors else ():
        with report.collecting(), case.input.open() as given, case.answer.open() as answer:
            report.errors += faults_of_test(Problem(**fields), case.input.path, given, answer)
    for part in ("statement", "editorial"):
        if len(fields.get(part, "")) > MAX_MARKDOWN_CHARS:
            label = Problem._meta.get_field(part).verbose_name  # type: ignore[union-attr]
            report.errors.append(
                _("The {label} is longer than {max_markdown_chars:,} characters.").format(
                    label=label, max_markdown_chars=MAX_MARKDOWN_CHARS
                )
            )
    if not report.errors:
        _store_files(package, rows, report)
    if not report.errors:
        _check_encodings(package, rows, report)
    return rows


def save(problem: Problem, rows: Rows, report: Report, *, overwrite: bool) -> None:
    """Call this in a transaction. What a package cannot say, such as the level of help, stays as it is."""
    written = {*rows.fields, *ALWAYS_WRITTEN, *(["topics"] if rows.tags else [])}
    try:
        with holding(problem.owner, problem, "import") as hold, protecting_edits(problem, written, overwrite=overwrite):
            _write(problem, rows, report)
    except ValidationError as refusal:
        raise PackageError(*refusal.messages) from None
    if hold.change:
        note_held_back(problem)
        where = _(
            "New tests, limits, checker and statement wait in change {change}, under the problem's Changes."
        ).format(change=hold.change)
        report.notes.insert(0, " ".join([_(HELD_BACK), where, _("The rest is updated.")]))


def _write(problem: Problem, rows: Rows, report: Report) -> None:
    for name, value in rows.fields.items():
        setattr(problem, name, value)
    problem.save()
    _replace(problem, Test, rows.tests, report)
    _replace(problem, Program, rows.programs, report)
    _replace(problem, Attachment, rows.attachments, report)
    if rows.tags:
        problem.tags.all().delete()
        for tag in rows.tags:
            problem.tags.create(topic=tag.topic)


def _replace(problem: Problem, model: Any, rows: Sequence[Any], report: Report) -> None:
    """A row that has not changed stays, and with it what refers to it, such as the check of a solution."""
    columns = [field.attname for field in model._meta.concrete_fields if field.name not in ("id", "problem")]

    def content(row: Model) -> str:
        return json.dumps(attrgetter(*columns)(row), sort_keys=True)

    old = list(model.objects.filter(problem=problem))
    names = {row.name for row in rows}
    if gone := [row for row in old if row.name not in names]:
        report.notes.append(
            _("Removed {things} that the package lacks: {names}.").format(
                things=PARTS[f"{model._meta.model_name}s"], names=_some(gone)
            )
        )
    ids = {content(row): row.pk for row in old}
    for row in rows:
        row.problem, row.pk = problem, ids.pop(content(row), None)
    model.objects.filter(pk__in={row.pk for row in old} - {row.pk for row in rows}).delete()
    model.objects.bulk_create([row for row in rows if row.pk is None], batch_size=500)


def _without(part: object, *names: str) -> dict[str, Any]:
    return {name: value for name, value in vars(part).items() if name not in names}


def _check(row: Model, place: str, exclude: set[str], report: Report) -> None:
    try:
        row.clean_fields(exclude)
    except ValidationError as error:
        for name, messages in error.message_dict.items():
            label = getattr(row._meta.get_field(name), "verbose_name", name)
            value, reason = str(getattr(row, name))[:40], " ".join(messages)
            report.errors.append(
                _("{place}: the {label} is {value}. {reason}").format(
                    place=place, label=label, value=value, reason=reason
                )
            )


def _topics(keywords: list[str], report: Report) -> list[str]:
    words = [word for keyword in keywords for word in ([keyword] if find_topic(keyword) else keyword.split())]
    if unknown := [word for word in words if not find_topic(word)]:
        report.notes.append(_("These keywords name no topic: {names}.").format(names=_some(unknown)))
    return list(dict.fromkeys(topic.name for word in words if (topic := find_topic(word))))


def _store_files(package: Package, rows: Rows, report: Report) -> None:
    changed: list[str] = []

    @cache  # groups often share tests
    def store_text(file: File) -> str:
        with file.open() as stream:
            content_hash, was_changed = store_in_batch(stream, batch)
        if was_changed:
            changed.append(file.path)
        return content_hash

    with store.batch() as batch:
        for test, case in zip(rows.tests, package.tests, strict=True):
            with report.collecting():
                test.input_hash, test.answer_hash = store_text(case.input), store_text(case.answer)
        for program, source in zip(rows.programs, package.programs, strict=True):
            for path, file in source.files.items():
                with report.collecting(), file.open() as stream:
                    program.files[path] = batch.put(chunks(stream))
        for attachment in rows.attachments:
            with report.collecting(), package.statement.attachments[attachment.name].open() as stream:
                attachment.content_hash = batch.put(chunks(stream))
    if changed:
        report.notes.append(_("Normalised the line ends or the encoding of {names}.").format(names=_some(changed)))


def _check_encodings(package: Package, rows: Rows, report: Report) -> None:
    if UNREADABLE in package.title:
        report.notes.append(_("The title has characters that are not UTF-8. Save its file as UTF-8, and import again."))
    is_compared, is_text = package.judging.comparison not in REFEREES, cache(is_utf8)
    unprintable: list[str] = []
    doubtful: list[str] = []
    for case, test in zip(package.tests, rows.tests, strict=True):
        if not is_text(test.answer_hash):
            # A program may copy such bytes from its input, and a checker may not look at them.
            (unprintable if is_compared and is_text(test.input_hash) else doubtful).append(case.answer.path)
    if unprintable:
        report.errors.append(
            _("{names}: not UTF-8, so a right program would get WA. Save the answers as UTF-8.").format(
                names=_some(unprintable)
            )
        )
    if doubtful:
        report.notes.append(
            _(
                "{names}: not UTF-8, so a program that prints the same text may get WA. Unless these bytes are "
                "meant, save the tests as UTF-8, and import again."
            ).format(names=_some(doubtful))
        )


def _some(things: Sequence[object]) -> str:
    names = ", ".join(map(str, things[:NAMES_IN_A_NOTE]))
    return (
        names
        if len(things) <= NAMES_IN_A_NOTE
        else _("{names} and {count:,} more").format(names=names, count=len(things) - NAMES_IN_A_NOTE)
    )
