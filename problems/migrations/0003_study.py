import django.core.validators
from django.db import migrations, models

import problems.validators


class Migration(migrations.Migration):
    dependencies = [
        ("problems", "0002_kinds_of_problem"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="problem",
            options={"ordering": ["id"], "verbose_name": "problem", "verbose_name_plural": "problems"},
        ),
        migrations.AddField(
            model_name="loadedstarter",
            name="editorial_loaded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="problem",
            name="editorial",
            field=models.TextField(
                blank=True,
                default="",
                help_text="How to solve it, in Markdown. Students can open it wherever full solutions are allowed.",
                verbose_name="editorial",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="absolute_tolerance",
            field=models.FloatField(
                blank=True,
                help_text="For real numbers, such as 1e-6.",
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="absolute tolerance",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="case_sensitive",
            field=models.BooleanField(default=True, verbose_name="case sensitive"),
        ),
        migrations.AlterField(
            model_name="problem",
            name="comparison",
            field=models.CharField(
                choices=[
                    ("tokens", "Tokens: any white space is equal"),
                    ("lines", "Lines: white space counts, except at the ends of lines and of the output"),
                    ("exact", "Exact: all white space counts"),
                    ("any_order", "Any order: the items of a function's result"),
                    ("any_order_deep", "Any order at every depth of a function's result"),
                    ("checker", "Checker: a program of yours decides"),
                    ("interactor", "Interactive: a program of yours talks to the student's"),
                ],
                default="tokens",
                max_length=16,
                verbose_name="comparison",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="credit",
            field=models.CharField(
                blank=True,
                help_text="Author, source and licence, shown to students.",
                max_length=500,
                verbose_name="credit",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="difficulty",
            field=models.CharField(
                blank=True,
                choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                max_length=16,
                verbose_name="difficulty",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="groups",
            field=models.JSONField(
                blank=True, default=list, validators=[problems.validators.groups], verbose_name="groups"
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="languages",
            field=models.JSONField(
                blank=True, default=list, validators=[problems.validators.languages], verbose_name="languages"
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="published",
            field=models.BooleanField(default=False, verbose_name="published"),
        ),
        migrations.AlterField(
            model_name="problem",
            name="relative_tolerance",
            field=models.FloatField(
                blank=True,
                help_text="Meeting either tolerance is enough.",
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="relative tolerance",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="show_first_failing_test",
            field=models.BooleanField(
                default=False,
                help_text="Show students the first hidden test that they fail, with their output.",
                verbose_name="show first failing test",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="signature",
            field=models.CharField(
                blank=True,
                help_text="For a function problem, such as add(a: int, b: int) -> int.",
                max_length=2000,
                verbose_name="signature",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="slug",
            field=models.SlugField(
                help_text="The problem's name in addresses and in the API.",
                max_length=80,
                unique=True,
                verbose_name="slug",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="statement",
            field=models.TextField(
                blank=True, help_text="Markdown, with maths between $ or $$.", verbose_name="statement"
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="time_factors",
            field=models.JSONField(
                blank=True, default=dict, validators=[problems.validators.time_factors], verbose_name="time factors"
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="title",
            field=models.CharField(max_length=200, verbose_name="title"),
        ),
        migrations.AlterField(
            model_name="program",
            name="language",
            field=models.CharField(max_length=16, verbose_name="language"),
        ),
        migrations.AlterField(
            model_name="program",
            name="name",
            field=models.CharField(blank=True, max_length=200, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="program",
            name="protocol",
            field=models.CharField(
                choices=[
                    ("icpc", "ICPC (Kattis, DOMjudge)"),
                    ("testlib", "testlib (Polygon)"),
                    ("hustoj", "HUSTOJ"),
                    ("qingdaou", "QingdaoU"),
                ],
                default="icpc",
                max_length=16,
                verbose_name="protocol",
            ),
        ),
        migrations.AlterField(
            model_name="program",
            name="role",
            field=models.CharField(
                choices=[
                    ("solution", "Solution"),
                    ("generator", "Generator"),
                    ("validator", "Validator"),
                    ("checker", "Checker"),
                    ("interactor", "Interactor"),
                ],
                default="solution",
                max_length=16,
                verbose_name="role",
            ),
        ),
        migrations.AlterField(
            model_name="test",
            name="name",
            field=models.CharField(blank=True, max_length=200, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="test",
            name="weight",
            field=models.FloatField(
                default=1,
                help_text="Its share of a group that adds its tests up.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000000.0),
                ],
                verbose_name="weight",
            ),
        ),
    ]
