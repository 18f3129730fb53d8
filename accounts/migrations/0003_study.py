from django.db import migrations, models

import accounts.locales
import accounts.zones


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_courses"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="locale",
            field=models.CharField(
                blank=True,
                choices=accounts.locales.locale_choices,
                default="",
                help_text="Empty means the one that the browser asks for.",
                max_length=16,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="role",
            field=models.CharField(
                choices=[("student", "Student"), ("teacher", "Teacher")],
                default="student",
                max_length=16,
                verbose_name="role",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="time_zone",
            field=models.CharField(
                blank=True,
                default="",
                help_text="Empty means the site's.",
                max_length=64,
                validators=[accounts.zones.validate_zone],
                verbose_name="time zone",
            ),
        ),
    ]
