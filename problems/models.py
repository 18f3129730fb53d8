"""Problems, their tests and the programs that come with them."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User, Visitor
from problems import validators
from problems.topics import label_of


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Comparison(models.TextChoices):
    TOKENS = "tokens", _("Tokens: any white space is equal")
    LINES = "lines", _("Lines: white space counts, except at the ends of lines and of the output")
    EXACT = "exact", _("Exact: all white space counts")
    ANY_ORDER = "any_order", _("Any order: the items of a function's result")
    ANY_ORDER_DEEP = "any_order_deep", _("Any order at every depth of a function's result")
    CHECKER = "checker", _("Checker: a program of yours decides")
    INTERACTOR = "interactor", _("Interactive: a program of yours talks to the student's")


class Help(models.TextChoices):
    """How much AI help a student gets. Each level includes those before it."""

    NONE = "none", _("None")
    HINT = "hint", _("Explained verdicts and hints")
    EXPLAIN = "explain", _("Also the approach")
    FULL = "full", _("Also full solutions")


class ProblemQuerySet(models.QuerySet["Problem"]):
    """The visibility rule for problems. Pages, the API, the admin and AI all go through it."""

    def managed_by(self, user: Visitor) -> "ProblemQuerySet":
        """Those whose hidden tests, programs and submissions the user may see, and which they may change."""
        if not isinstance(user, User) or not user.is_teacher:
            return self.none()
        # A problem with no owner, such as a starter problem, belongs to all teachers.
        return self.all() if user.is_superuser else self.filter(models.Q(owner=user) | models.Q(owner=None))

    def visible_to(self, user: Visitor) -> "ProblemQuerySet":
        opened = import_string(settings.OJ_OPENED_PROBLEMS)(user)
        return self.managed_by(user) | self.filter(models.Q(published=True) | opened)


class Problem(models.Model):
    slug = models.SlugField(
        _("slug"), max_length=80, unique=True, help_text=_("The problem's name in addresses and in the API.")
    )
    title = models.CharField(_("title"), max_length=200)
    statement = models.TextField(_("statement"), blank=True, help_text=_("Markdown, with maths between $ or $$."))
    editorial = models.TextField(
        _("editorial"),
        blank=True,
        default="",
        help_text=_("How to solve it, in Markdown. Students can open it wherever full solutions are allowed."),
    )
    credit = models.CharField(
        pgettext_lazy("of a problem", "credit"),
        max_length=500,
        blank=True,
        help_text=_("Author, source and licence, shown to students."),
    )
    difficulty = models.CharField(_("difficulty"), max_length=16, choices=Difficulty, blank=True)
    published = models.BooleanField(_("published"), default=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="problems")
    origin = models.CharField(max_length=500, blank=True, editable=False)  # what an import must match to update this
    import_digests = models.JSONField(default=dict, blank=True, editable=False)  # of each part that imports wrote

    time_limit_ms = models.PositiveIntegerField(
        _("time limit (ms)"),
        default=1000,
        validators=[MinValueValidator(100), MaxValueValidator(60_000)],
        help_text=_("CPU time for each test."),
    )
    memory_limit_mb = models.PositiveIntegerField(
        _("memory limit (MiB)"), default=256, validators=[MinValueValidator(8), MaxValueValidator(4096)]
    )
    output_limit_mb = models.PositiveIntegerField(
        _("output limit (MiB)"),
        default=8,
        validators=[MinValueValidator(1), MaxValueValidator(256)],
        help_text=_("A test always allows twice the size of its answer."),
    )

    comparison = models.CharField(_("comparison"), max_length=16, choices=Comparison, default=Comparison.TOKENS)
    case_sensitive = models.BooleanField(_("case sensitive"), default=True)
    absolute_tolerance = models.FloatField(
        _("absolute tolerance"),
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("For real numbers, such as 1e-6."),
    )
    relative_tolerance = models.FloatField(
        _("relative tolerance"),
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("Meeting either tolerance is enough."),
    )

    stop_at_failure = models.BooleanField(
        _("stop at the first failure"), default=True, help_text=_("Skip the tests that can no longer change the score.")
    )
    groups = models.JSONField(  # of `Group`
        pgettext_lazy("of tests", "groups"), default=list, blank=True, validators=[validators.groups]
    )
    time_factors = models.JSONField(  # by language
        _("time factors"), default=dict, blank=True, validators=[validators.time_factors]
    )
    frames = models.JSONField(default=dict, blank=True, validators=[validators.frames])  # a `Frame` by language
    signature = models.CharField(
        _("signature"),
        max_length=2000,
        blank=True,
        help_text=_("For a function problem, such as add(a: int, b: int) -> int."),
    )
    languages = models.JSONField(  # none means all
        _("languages"), default=list, blank=True, validators=[validators.languages]
    )

    show_first_failing_test = models.BooleanField(
        _("show first failing test"),
        default=False,
        help_text=_("Show students the first hidden test that they fail, with their output."),
    )
    help_level = models.CharField(_("AI help"), max_length=16, choices=Help, default=Help.FULL)

    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = ProblemQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name, verbose_name_plural = _("problem"), _("problems")

    def __str__(self) -> str:
        return self.title

    @property
    def difficulty_label(self) -> str:
        """Django's `get_difficulty_display` translates every choice at each call, which shows in a long list."""
        return str(Difficulty(self.difficulty).label)

    def is_managed_by(self, user: Visitor) -> bool:
        """Only a teacher pays for a query, or for building one."""
        managed = Problem.objects.managed_by(user)
        return not managed.query.is_empty() and managed.filter(pk=self.pk).exists()

    def is_visible_to(self, user: Visitor) -> bool:
        return self.published or Problem.objects.visible_to(user).filter(pk=self.pk).exists()


class Tag(models.Model):
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="tags")
    topic = models.CharField(max_length=80, db_index=True)  # a name in the topic file

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["problem", "topic"], name="one_tag_per_topic")]

    def __str__(self) -> str:
        return self.topic

    @property
    def label(self) -> str:
        return label_of(self.topic)


class Test(models.Model):
    """An input and its answer. Both are in the store, by content hash."""

    __test__ = False  # not for pytest to collect

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="tests")
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200, blank=True)
    is_sample = models.BooleanField(
        _("sample"), default=False, help_text=_("Samples are shown; other tests are hidden.")
    )
    input_hash = models.CharField(max_length=64, editable=False)
    answer_hash = models.CharField(max_length=64, editable=False)
    group = models.CharField(max_length=200, blank=True, default="")
    weight = models.FloatField(
        _("weight"),
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(1e9)],
        help_text=_("Its share of a group that adds its tests up."),
    )
    checker_args = models.CharField(
        _("checker arguments"), max_length=1000, blank=True, default="", validators=[validators.arguments]
    )
    validator_args = models.CharField(
        _("validator arguments"), max_length=1000, blank=True, default="", validators=[validators.arguments]
    )

    class Meta:
        ordering = ["-is_sample", "position", "id"]

    def __str__(self) -> str:
        return self.name or _("Test {number}").format(number=self.position)


class Program(models.Model):
    """A program of the problem's author. Students never see it."""

    class Role(models.TextChoices):
        SOLUTION = "solution", pgettext_lazy("a program", "Solution")
        GENERATOR = "generator", _("Generator")
        VALIDATOR = "validator", _("Validator")
        CHECKER = "checker", _("Checker")
        INTERACTOR = "interactor", _("Interactor")

        @property
        def noun(self) -> str:
            """For the middle of a sentence."""
            return str(self.label).lower()

    class Protocol(models.TextChoices):
        """How a checker, an interactor or a validator is called, and how it answers."""

        ICPC = "icpc", "ICPC (Kattis, DOMjudge)"
        TESTLIB = "testlib", "testlib (Polygon)"
        HUSTOJ = "hustoj", "HUSTOJ"
        QINGDAOU = "qingdaou", "QingdaoU"

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="programs")
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.SOLUTION)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200, blank=True)
    language = models.CharField(_("language"), max_length=16)
    source = models.TextField()
    # One or more verdicts, with spaces between, of which any will do. PARTIAL is some of the points, but not all.
    expected_verdict = models.CharField(max_length=40, default="AC", help_text=_("A reference solution expects AC."))
    protocol = models.CharField(_("protocol"), max_length=16, choices=Protocol, default=Protocol.ICPC)
    files = models.JSONField(default=dict, blank=True, validators=[validators.files])  # each path's content hash

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or f"{self.language} {self.role}"


class Attachment(models.Model):
    """A public file of the statement, such as an image."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=200)
    content_hash = models.CharField(max_length=64, editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["problem", "name"], name="one_attachment_per_name")]

    def __str__(self) -> str:
        return self.name


class LoadedStarter(models.Model):
    """A starter problem that was loaded once, and so never comes back over an edit or a deletion."""

    name = models.CharField(max_length=80, primary_key=True)
    editorial_loaded = models.BooleanField(default=False)  # not for those that were loaded before they had one

    def __str__(self) -> str:
        return self.name
