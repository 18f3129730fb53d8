"""All that a teacher typed on a problem's page. It is saved whole, or not at all."""

from django.db import IntegrityError, transaction
from django.http import QueryDict

from accounts.models import User
from ojsite.admin.problem_form import ProblemForm
from ojsite.admin.row_forms import ProgramForm, TestForm, next_position
from ojsite.admin.rows import Rows
from ojsite.admin.uploads import Upload
from problems.models import Problem, Test

OVERTAKEN = (
    "This problem was changed elsewhere after you opened it. Nothing has been saved. "
    "Look at it in another tab, or save again to overwrite it with what is here."
)


class Draft:
    def __init__(self, user: User, problem: Problem, data: QueryDict | None) -> None:
        self.problem, self.data = problem, data or QueryDict()
        self.form = ProblemForm(user, data, instance=problem)
        self.tests = Rows(TestForm, problem, data)
        self.programs = Rows(ProgramForm, problem, data)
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
        if not all([self.form.is_valid(), self.tests.is_valid(), self.programs.is_valid()]):
            self._warn_if_overtaken()
            return False
        has_tests = self.tests.count_after_saving() or self.form.cleaned_data["test_files"]
        if self.problem.published and not unpublishing and not has_tests:
            self.form.add_error(None, "A published problem needs a test. Keep or add one, or unpublish the problem.")
        with transaction.atomic():
            if self.problem.pk:
                present = Problem.objects.select_for_update().get(pk=self.problem.pk)
                self.problem.published, self.problem.updated_at = present.published, present.updated_at
            self._warn_if_overtaken()
            if self.form.errors or not self._save_problem():
                return False
            self.tests.save()
            self.programs.save()
            self._save_test_files()
            self._save_images()
            self._save_topics()
        return True

    def _warn_if_overtaken(self) -> None:
        if self.data.get("stamp", "") != self.stamp:
            self.form.add_error(None, OVERTAKEN)

    def _save_problem(self) -> bool:
        try:
            with transaction.atomic():
                self.form.save()
        except IntegrityError:
            self.form.add_error("slug", "Another problem has just taken this slug.")
        return not self.form.errors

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
