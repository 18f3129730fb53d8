import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.locales
import aiassist.models.knowledge


class Migration(migrations.Migration):
    dependencies = [
        ("aiassist", "0004_courses"),
        ("contests", "0001_courses"),
        ("judge", "0003_courses"),
        ("problems", "0003_study"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ChunkVector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=300)),
                ("digest", models.BigIntegerField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=120)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "ordering": ["-updated_at", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("category", models.CharField(blank=True, max_length=200, verbose_name="category")),
                (
                    "body",
                    models.TextField(
                        help_text="Markdown, with maths between $ or $$.", max_length=500000, verbose_name="body"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("zh", "Chinese")],
                        default="en",
                        max_length=2,
                        verbose_name="language",
                    ),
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
                        verbose_name="collection",
                    ),
                ),
                ("topics", models.JSONField(blank=True, default=list, verbose_name="topics")),
                ("source_url", models.URLField(blank=True, max_length=500, verbose_name="source address")),
                ("licence", models.CharField(blank=True, max_length=200, verbose_name="licence")),
                ("credit", models.CharField(blank=True, max_length=2000, verbose_name="credit")),
                ("published", models.BooleanField(default=True, verbose_name="published")),
                ("updated_at", models.DateTimeField(auto_now=True, verbose_name="updated at")),
                ("origin", models.CharField(blank=True, editable=False, max_length=300)),
                ("stamp", models.BigIntegerField(default=aiassist.models.knowledge.new_stamp, editable=False)),
            ],
            options={
                "verbose_name": "document",
                "verbose_name_plural": "documents",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DocumentReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="EditorialReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topics", models.JSONField(default=list)),
                ("ordered_by_model", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                ("role", models.CharField(max_length=16)),
                ("needed_by", models.CharField(blank=True, max_length=80)),
                ("model_reason", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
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
                        verbose_name="status",
                    ),
                ),
                (
                    "priority",
                    models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
                ),
                ("rank", models.BigIntegerField(db_default=0, default=0, editable=False)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("losses", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                (
                    "locale",
                    models.CharField(
                        db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
                    ),
                ),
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
                ("hints_only", models.BooleanField(default=False)),
                ("calls", models.JSONField(blank=True, default=list)),
                ("citations", models.JSONField(blank=True, default=list)),
                ("notice", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("stopped", models.BooleanField(default=False)),
                ("hidden_runs", models.PositiveSmallIntegerField(default=0)),
                ("waits", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-id"],
                "abstract": False,
            },
        ),
        migrations.AlterModelOptions(
            name="prompt",
            options={"verbose_name": "prompt", "verbose_name_plural": "prompts"},
        ),
        migrations.AlterModelOptions(
            name="referral",
            options={"ordering": ["-id"], "verbose_name": "referral", "verbose_name_plural": "referrals"},
        ),
        migrations.AlterModelOptions(
            name="trace",
            options={"ordering": ["-id"], "verbose_name": "trace", "verbose_name_plural": "traces"},
        ),
        migrations.RemoveIndex(
            model_name="attemptinquiry",
            name="attemptinquiry_queue",
        ),
        migrations.RemoveIndex(
            model_name="explanation",
            name="explanation_queue",
        ),
        migrations.RemoveIndex(
            model_name="gathering",
            name="gathering_queue",
        ),
        migrations.RemoveIndex(
            model_name="hearing",
            name="hearing_queue",
        ),
        migrations.RemoveIndex(
            model_name="inquiry",
            name="inquiry_queue",
        ),
        migrations.RemoveIndex(
            model_name="solve",
            name="solve_queue",
        ),
        migrations.AddField(
            model_name="attemptinquiry",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="attemptinquiry",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="attemptinquiry",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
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
        migrations.AddField(
            model_name="explanation",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="explanation",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="explanation",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="gathering",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="gathering",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="gathering",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="hearing",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="hearing",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="hearing",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="solve",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="solve",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="solve",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="attemptinquiry",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="attemptinquiry",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="attemptinquiry",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="explanation",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="explanation",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="explanation",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="gathering",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="gathering",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="gathering",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="hearing",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="hearing",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="hearing",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="inquiry",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="inquiry",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="inquiry",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="solve",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="solve",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="solve",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="trace",
            name="problem",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="problems.problem",
                verbose_name="problem",
            ),
        ),
        migrations.AlterField(
            model_name="trace",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="user",
            ),
        ),
        migrations.AddIndex(
            model_name="attemptinquiry",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="attemptinquiry_queue"),
        ),
        migrations.AddIndex(
            model_name="explanation",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="explanation_queue"),
        ),
        migrations.AddIndex(
            model_name="gathering",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="gathering_queue"),
        ),
        migrations.AddIndex(
            model_name="hearing",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="hearing_queue"),
        ),
        migrations.AddIndex(
            model_name="inquiry",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="inquiry_queue"),
        ),
        migrations.AddIndex(
            model_name="solve",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="solve_queue"),
        ),
        migrations.AddConstraint(
            model_name="chunkvector",
            constraint=models.UniqueConstraint(fields=("model", "digest"), name="one_vector_per_model_and_chunk"),
        ),
        migrations.AddField(
            model_name="conversation",
            name="problems",
            field=models.ManyToManyField(blank=True, related_name="+", to="problems.problem"),
        ),
        migrations.AddField(
            model_name="conversation",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="conversations", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="course",
            field=models.ForeignKey(
                blank=True,
                help_text="Only its members can read this.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="contests.course",
                verbose_name="course",
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AddField(
            model_name="documentreading",
            name="document",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="readings", to="aiassist.document"
            ),
        ),
        migrations.AddField(
            model_name="documentreading",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="document_readings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="editorialreading",
            name="problem",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="editorial_readings", to="problems.problem"
            ),
        ),
        migrations.AddField(
            model_name="editorialreading",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="editorial_readings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="loadedfile",
            constraint=models.UniqueConstraint(fields=("collection", "origin"), name="one_loaded_file_per_origin"),
        ),
        migrations.AddField(
            model_name="plan",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="plans", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="planitem",
            name="document",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="aiassist.document",
            ),
        ),
        migrations.AddField(
            model_name="planitem",
            name="plan",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="items", to="aiassist.plan"
            ),
        ),
        migrations.AddField(
            model_name="planitem",
            name="problem",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="problems.problem",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="conversation",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="turns",
                to="aiassist.conversation",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="explanation",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="aiassist.explanation",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="mentioned",
            field=models.ManyToManyField(blank=True, related_name="+", to="problems.problem"),
        ),
        migrations.AddField(
            model_name="turn",
            name="plan",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="aiassist.plan",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="problems",
            field=models.ManyToManyField(blank=True, related_name="turns", to="problems.problem"),
        ),
        migrations.AddField(
            model_name="turn",
            name="solve",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="aiassist.solve",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="submission",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="judge.submission",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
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
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="turn_queue"),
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
