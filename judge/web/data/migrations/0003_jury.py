"""Adds the settings in force, rulings, guests and the log."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("data", "0002_exact_scores"),
    ]

    operations = [
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField()),
                ("author", models.TextField()),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="account",
            name="is_guest",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="account",
            name="listed_name",
            field=models.CharField(db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="conteststate",
            name="settings",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="ruling",
            field=models.JSONField(null=True),
        ),
    ]
