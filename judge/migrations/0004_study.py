import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.locales


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_courses"),
        ("judge", "0003_courses"),
        ("problems", "0003_study"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="WorkerReport",
            fields=[
                ("key", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("queue", models.CharField(max_length=16)),
                ("version", models.CharField(max_length=32)),
                ("slots", models.PositiveIntegerField()),
                ("busy", models.PositiveIntegerField(default=0)),
                ("trouble", models.TextField(blank=True)),
                ("languages", models.JSONField(default=list)),
                ("finished", models.JSONField(default=list)),
                ("timings", models.JSONField(default=list)),
                ("stopped", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "operations",
            },
        ),
        migrations.AlterModelOptions(
            name="submission",
            options={"ordering": ["-id"], "verbose_name": "submission", "verbose_name_plural": "submissions"},
        ),
        migrations.RemoveIndex(
            model_name="run",
            name="run_queue",
        ),
        migrations.RemoveIndex(
            model_name="submission",
            name="submission_queue",
        ),
        migrations.RemoveIndex(
            model_name="submission",
            name="submission_progress",
        ),
        migrations.RemoveIndex(
            model_name="submission",
            name="submission_standing",
        ),
        migrations.RemoveIndex(
            model_name="trial",
            name="trial_queue",
        ),
        migrations.AddField(
            model_name="run",
            name="as_sent",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="run",
            name="callback_due",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="callback_tries",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="callback_url",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="run",
            name="exit_code",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="expected_output",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="run",
            name="note",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="run",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="run",
            name="raw_stderr",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="raw_stdin",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="raw_stdout",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="size_bytes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="terms",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="run",
            name="token",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="wall_ms",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="request_hash",
            field=models.CharField(db_default="", default="", editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="submission",
            name="request_key",
            field=models.CharField(editable=False, max_length=255, null=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="requeued_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="trial",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="trial",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="run",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="run",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="verdict",
            field=models.CharField(
                blank=True,
                choices=[
                    ("AC", "Accepted"),
                    ("WA", "Wrong answer"),
                    ("TLE", "Time limit exceeded"),
                    ("MLE", "Memory limit exceeded"),
                    ("OLE", "Output limit exceeded"),
                    ("RE", "Runtime error"),
                    ("CE", "Compile error"),
                    ("RJ", "Stopped by the guard"),
                    ("SE", "System error"),
                ],
                max_length=3,
                verbose_name="verdict",
            ),
        ),
        migrations.AlterField(
            model_name="submission",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="submission",
            name="problem",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="submissions",
                to="problems.problem",
                verbose_name="problem",
            ),
        ),
        migrations.AlterField(
            model_name="submission",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="submission",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="submission",
            name="verdict",
            field=models.CharField(
                blank=True,
                choices=[
                    ("AC", "Accepted"),
                    ("WA", "Wrong answer"),
                    ("TLE", "Time limit exceeded"),
                    ("MLE", "Memory limit exceeded"),
                    ("OLE", "Output limit exceeded"),
                    ("RE", "Runtime error"),
                    ("CE", "Compile error"),
                    ("RJ", "Stopped by the guard"),
                    ("SE", "System error"),
                ],
                max_length=3,
                verbose_name="verdict",
            ),
        ),
        migrations.AlterField(
            model_name="trial",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="trial",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="trial",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="trial",
            name="verdict",
            field=models.CharField(
                blank=True,
                choices=[
                    ("AC", "Accepted"),
                    ("WA", "Wrong answer"),
                    ("TLE", "Time limit exceeded"),
                    ("MLE", "Memory limit exceeded"),
                    ("OLE", "Output limit exceeded"),
                    ("RE", "Runtime error"),
                    ("CE", "Compile error"),
                    ("RJ", "Stopped by the guard"),
                    ("SE", "System error"),
                ],
                max_length=3,
                verbose_name="verdict",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="run_queue"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("token__isnull", False)),
                fields=["user", "created_at", "size_bytes"],
                name="run_use",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("token__isnull", False)),
                fields=["user", "status", "verdict", "exit_code", "language"],
                name="run_outcome",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("callback_due__isnull", False)), fields=["callback_due"], name="run_callback"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="submission_queue"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("verdict", "SE")), fields=["finished_at"], name="submission_system_error"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=["id", "user", "problem", "contest", "verdict", "language", "status"], name="submission_order"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=["problem", "contest", "user", "verdict", "language", "status", "id"],
                name="submission_to_problem",
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=[
                    "user",
                    "problem",
                    "verdict",
                    "language",
                    "status",
                    "contest",
                    "created_at",
                    "score",
                    "max_score",
                    "id",
                ],
                name="submission_progress",
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=[
                    "contest",
                    "user",
                    "problem",
                    "created_at",
                    "score",
                    "max_score",
                    "verdict",
                    "language",
                    "status",
                    "id",
                ],
                name="submission_standing",
            ),
        ),
        migrations.AddIndex(
            model_name="trial",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="trial_queue"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("token__isnull", False)), fields=("user", "token"), name="run_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_key__isnull", False)),
                fields=("user", "request_key"),
                name="submission_once",
            ),
        ),
    ]
