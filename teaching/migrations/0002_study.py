from django.conf import settings
from django.db import migrations, models

import accounts.locales


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_courses"),
        ("teaching", "0001_courses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="replay",
            name="replay_queue",
        ),
        migrations.RemoveIndex(
            model_name="similaritycheck",
            name="similaritycheck_queue",
        ),
        migrations.AddField(
            model_name="change",
            name="translated_differences",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="replay",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="replay",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="replay",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="similaritycheck",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="similaritycheck",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="similaritycheck",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="replay",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="replay",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="similaritycheck",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="similaritycheck",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AddIndex(
            model_name="replay",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="replay_queue"),
        ),
        migrations.AddIndex(
            model_name="similaritycheck",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="similaritycheck_queue"),
        ),
    ]
