import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.locales


class Migration(migrations.Migration):
    dependencies = [
        ("authoring", "0001_initial"),
        ("problems", "0003_study"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="crosscheck",
            name="crosscheck_queue",
        ),
        migrations.RemoveIndex(
            model_name="draft",
            name="draft_queue",
        ),
        migrations.RemoveIndex(
            model_name="import",
            name="import_queue",
        ),
        migrations.RemoveIndex(
            model_name="strength",
            name="strength_queue",
        ),
        migrations.RemoveIndex(
            model_name="verification",
            name="verification_queue",
        ),
        migrations.AddField(
            model_name="crosscheck",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="crosscheck",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="crosscheck",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="draft",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="draft",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="import",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="import",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="strength",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="strength",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="strength",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="verification",
            name="locale",
            field=models.CharField(
                db_default="en", default=accounts.locales.active_locale, editable=False, max_length=16
            ),
        ),
        migrations.AddField(
            model_name="verification",
            name="losses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="verification",
            name="rank",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="crosscheck",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="crosscheck",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="crosscheck",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="draft",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="draft",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="draft",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="import",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="strength",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="strength",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="strength",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AlterField(
            model_name="verification",
            name="priority",
            field=models.SmallIntegerField(choices=[(-1, "Sitting"), (0, "Live"), (1, "Background")], default=0),
        ),
        migrations.AlterField(
            model_name="verification",
            name="status",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done")],
                default="queued",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="verification",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL, verbose_name="user"
            ),
        ),
        migrations.AddIndex(
            model_name="crosscheck",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="crosscheck_queue"),
        ),
        migrations.AddIndex(
            model_name="draft",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="draft_queue"),
        ),
        migrations.AddIndex(
            model_name="import",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="import_queue"),
        ),
        migrations.AddIndex(
            model_name="strength",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="strength_queue"),
        ),
        migrations.AddIndex(
            model_name="verification",
            index=models.Index(fields=["status", "priority", "rank", "id", "user"], name="verification_queue"),
        ),
    ]
