from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("judge", "0003_courses"),
        ("problems", "0003_study"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            name="note",
            field=models.TextField(blank=True, default=""),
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
            field=models.UUIDField(blank=True, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="run",
            name="wall_ms",
            field=models.PositiveIntegerField(blank=True, null=True),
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
                condition=models.Q(("callback_due__isnull", False)), fields=["callback_due"], name="run_callback"
            ),
        ),
    ]
