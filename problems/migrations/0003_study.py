from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("problems", "0002_kinds_of_problem"),
    ]

    operations = [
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
            ),
        ),
    ]
