"""All that a teacher typed on a problem's page. It is saved whole, or not at all."""

from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from ojsite.admin.groups import Groups, group_named_in, key_of
from ojsite.admin.language_forms import Languages
from ojsite.admin.problem_form import ProblemForm
from ojsite.admin.program_form import ProgramForm
from ojsite.admin.row_forms import TestForm, next_position
from ojsite.admin.rows import Rows
from ojsite.admin.uploads import Upload
from problems.holding import Hold, holding
from problems.models import Comparison, Problem, Test
from problems.packages.signature import parse_signature
from problems.soundness import faults_of

SHOWN_FAULTS = 20  # a new signature can put every test in the wrong
OVERTAKEN = gettext_noop(
    "This problem was changed elsewhere after you opened it. "
    "Look at it in another tab, or save again to overwrite it with what is here."
)


class Draft:
    def __init__(self, user: User, problem: Problem, data: QueryDict | None) -> None:
        self.user, self.problem, self.data, self.hold = user, problem, data or QueryDict(), Hold()
        self.form = ProblemForm(user, data, instance=problem)
        self.tests = Rows(TestForm, problem, data)
        self.programs = Rows(ProgramForm, problem, data)
        self.groups, self.languages = Groups(problem, data), Languages(problem, data)
        # The key of each saved test's group. The page posts only those that the teacher has changed.
        self.moved = {pk: key for pk, _, key in (move.partition(":") for move in self.data.getlist("moved"))}
        self.group_keys = {pk: self.moved.get(pk, key_of(test.group)) for pk, test in self.tests.saved.items()}
        self._regrouped: list[Test] = []
        self.removed_images = self.data.getlist("remove_images")
        if data is None and problem.pk is None:
            self.tests.offer("new-sample", is_sample=True)
            self.tests.offer("new-hidden")
            self.programs.offer("new-reference")

    @property
    def stamp(self) -> str:
        """Tells one saved state of the problem from the next."""
        return self.problem.updated_at.isoformat() if self.problem.pk else ""

    def images(self) -> list[Upload]:
        attachments = self.problem.attachments.all() if self.problem.pk else ()
        return [Upload("attachment", attachment.name, attachment.content_hash) for attachment in attachments]

    def save(self, *, unpublishing: bool) -> bool:
        """False if there are errors, which are then on the forms."""
        parts = (self.form, self.tests, self.programs, self.groups, self.languages)
        if not all([part.is_valid() for part in parts]):  # noqa: C419 (each must find its errors)
            self._warn_if_overtaken()
            return False
        tests = [*self.tests.completed(), *self.form.cleaned_data["test_files"]]
        if self.problem.signature and not self._opened_tests_fit():
            self._warn_if_overtaken()
            return False
        self._complete_groups()
        self.languages.complete()
        for fault in islice(faults_of(self.problem, tests, self.programs.completed()), SHOWN_FAULTS):
            self.form.add_error(None, fault)
        if self.problem.published and not unpublishing and not tests:
            self.form.add_error(None, _("A published problem needs a test. Keep or add one, or unpublish the problem."))
        saved_at = self.problem.updated_at
        try:
            return self._write()
        except ValidationError as refusal:
            self.problem.updated_at = saved_at
            self.form.add_error(None, refusal)
            return False

    @transaction.atomic
    def _write(self) -> bool:
        if self.problem.pk:
            present = Problem.objects.select_for_update().get(pk=self.problem.pk)
            self.problem.published, self.problem.updated_at = present.published, present.updated_at
        self._warn_if_overtaken()
        if self.form.errors:
            return False
        with holding(self.user, self.problem, "edit") as self.hold:
            if not self._save_problem():
                return False
            self._save_regrouped()
            self.tests.save()
            self.programs.save()
            self._save_test_files()
            self._save_images()
            self._save_topics()
        return True

    def _opened_tests_fit(self) -> bool:
        """So that an error stands beside its box. `faults_of` names the tests that have none."""
        forms: list[Any] = self.tests.filled()
        for form in forms:
            form.check_against(parse_signature(self.problem.signature), self.problem.comparison != Comparison.CHECKER)
        return self.tests.is_valid()

    def _complete_groups(self) -> None:
        self.problem.groups, names = self.groups.value(), self.groups.names()
        for pk, test in self.tests.saved.items():
            if (name := names.get(self.group_keys[pk], "")) != test.group:
                test.group = name
                self._regrouped.append(test)
        for form in self.tests.filled():
            if form.instance.pk is None:
                form.instance.group = names.get(form.cleaned_data["group_key"], "")
        chosen = names.get(self.form.cleaned_data["test_files_group"])
        for test in self.form.cleaned_data["test_files"]:
            test.group = "" if test.is_sample else chosen or group_named_in(test.name, names.values())

    def _warn_if_overtaken(self) -> None:
        if self.data.get("stamp", "") != self.stamp:
            self.form.add_error(None, _(OVERTAKEN))

    def _save_problem(self) -> bool:
        try:
            with transaction.atomic():
                self.form.save()
        except IntegrityError:
            self.form.add_error("slug", _("Another problem has just taken this slug."))
        return not self.form.errors

    def _save_regrouped(self) -> None:
        for name in {test.group for test in self._regrouped}:
            self.problem.tests.filter(pk__in=[it.pk for it in self._regrouped if it.group == name]).update(group=name)

    def _save_test_files(self) -> None:
        tests = self.form.cleaned_data["test_files"]
        for position, test in enumerate(tests, next_position(self.problem.tests)):
            test.problem, test.position = self.problem, position
        Test.objects.bulk_create(tests, batch_size=500)

    def _save_images(self) -> None:
        removed = [image.name for image in self.images() if image.name in self.removed_images]
        self.problem.attachments.filter(name__in=removed).delete()
        for image in self.form.cleaned_data["images"]:
            self.problem.attachments.update_or_create(name=image.name, defaults={"content_hash": image.content_hash})

    def _save_topics(self) -> None:
        topics = self.form.cleaned_data["topics"]
        self.problem.tags.exclude(topic__in=topics).delete()
        for topic in topics:
            self.problem.tags.get_or_create(topic=topic)
