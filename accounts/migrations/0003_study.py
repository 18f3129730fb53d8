from django.db import migrations, models

import accounts.locales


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
    ]
