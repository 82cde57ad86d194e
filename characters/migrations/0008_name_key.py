"""The keys are filled in by the journal's migration of the same name."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_cast_by_role")]

    operations = [
        migrations.AddField(
            "character",
            "name_key",
            models.CharField(default="", editable=False, max_length=200),
            preserve_default=False,
        ),
        migrations.AddIndex(
            "character", models.Index(fields=["campaign", "name_key"], name="character_by_name")
        ),
    ]
