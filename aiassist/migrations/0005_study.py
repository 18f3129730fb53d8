import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import aiassist.models.knowledge


class Migration(migrations.Migration):
    dependencies = [
        ("aiassist", "0004_courses"),
        ("contests", "0001_courses"),
        ("judge", "0004_study"),
        ("problems", "0003_study"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredAnalysis",
            fields=[
                ("key", models.BigIntegerField(primary_key=True, serialize=False)),
                ("stamp", models.BigIntegerField()),
                ("method", models.BigIntegerField()),
                ("chunks", models.BinaryField()),
                ("postings", models.BinaryField()),
                ("places", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="explanation",
            name="citations",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="explanation",
            name="fix_revealed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="ChunkVector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=300)),
                ("digest", models.BigIntegerField()),
                ("data", models.BinaryField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("model", "digest"), name="one_vector_per_model_and_chunk")
                ],
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=120)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("problems", models.ManyToManyField(blank=True, related_name="+", to="problems.problem")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-updated_at", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("category", models.CharField(blank=True, max_length=200)),
                ("body", models.TextField(help_text="Markdown, with maths between $ or $$.", max_length=500000)),
                (
                    "language",
                    models.CharField(choices=[("en", "English"), ("zh", "Chinese")], default="en", max_length=2),
                ),
                (
                    "collection",
                    models.CharField(
                        choices=[
                            ("notes", "Assay's notes"),
                            ("teachers", "Teachers' notes"),
                            ("oi-wiki", "OI Wiki"),
                            ("cp-algorithms", "cp-algorithms"),
                        ],
                        default="teachers",
                        max_length=20,
                    ),
                ),
                ("topics", models.JSONField(blank=True, default=list)),
                ("source_url", models.URLField(blank=True, max_length=500, verbose_name="source address")),
                ("licence", models.CharField(blank=True, max_length=200)),
                ("credit", models.CharField(blank=True, max_length=2000)),
                ("published", models.BooleanField(default=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("origin", models.CharField(blank=True, editable=False, max_length=300)),
                ("stamp", models.BigIntegerField(default=aiassist.models.knowledge.new_stamp, editable=False)),
                (
                    "course",
                    models.ForeignKey(
                        blank=True,
                        help_text="Only its members can read this.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.course",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DocumentReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="readings", to="aiassist.document"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="document_readings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EditorialReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editorial_readings",
                        to="problems.problem",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editorial_readings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LoadedFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("collection", models.CharField(max_length=20)),
                ("origin", models.CharField(max_length=300)),
                ("digest", models.CharField(max_length=64)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("collection", "origin"), name="one_loaded_file_per_origin")
                ],
            },
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topics", models.JSONField(default=list)),
                ("ordered_by_model", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plans", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="PlanItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.CharField(max_length=80)),
                ("why", models.TextField()),
                ("model_reason", models.TextField(blank=True)),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="aiassist.document",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="aiassist.plan"
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="problems.problem",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                        default="queued",
                        max_length=8,
                    ),
                ),
                ("priority", models.PositiveSmallIntegerField(choices=[(0, "Live"), (1, "Background")], default=0)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("lease_until", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("question", models.TextField(blank=True)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("chat", "Chat"),
                            ("diagnose", "Diagnose a submission"),
                            ("write_up", "Write up my accepted solution"),
                            ("weak_points", "Weak points"),
                            ("plan", "Study plan"),
                            ("solve", "Solve"),
                        ],
                        default="chat",
                        max_length=16,
                    ),
                ),
                ("language", models.CharField(default="python", max_length=16)),
                ("source", models.TextField(blank=True)),
                ("stdin", models.TextField(blank=True)),
                ("stage", models.CharField(default="Waiting for a turn", max_length=80)),
                ("text", models.TextField(blank=True)),
                ("filtered", models.BooleanField(default=False)),
                ("calls", models.JSONField(blank=True, default=list)),
                ("citations", models.JSONField(blank=True, default=list)),
                ("notice", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("stopped", models.BooleanField(default=False)),
                ("hidden_runs", models.PositiveSmallIntegerField(default=0)),
                ("waits", models.BooleanField(default=False)),
                (
                    "conversation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="turns",
                        to="aiassist.conversation",
                    ),
                ),
                (
                    "explanation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="aiassist.explanation",
                    ),
                ),
                ("mentioned", models.ManyToManyField(blank=True, related_name="+", to="problems.problem")),
                (
                    "plan",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="aiassist.plan",
                    ),
                ),
                ("problems", models.ManyToManyField(blank=True, related_name="turns", to="problems.problem")),
                (
                    "solve",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="aiassist.solve",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="judge.submission",
                    ),
                ),
                ("user", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["-id"],
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", ""), _negated=True),
                fields=("collection", "origin"),
                name="one_document_per_origin",
            ),
        ),
        migrations.AddConstraint(
            model_name="documentreading",
            constraint=models.UniqueConstraint(fields=("user", "document"), name="one_reading_of_a_document"),
        ),
        migrations.AddConstraint(
            model_name="editorialreading",
            constraint=models.UniqueConstraint(fields=("user", "problem"), name="one_reading_per_editorial"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(fields=["status", "priority", "id"], name="turn_queue"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "done"), _negated=True),
                fields=("conversation",),
                name="one_unfinished_turn",
            ),
        ),
    ]
