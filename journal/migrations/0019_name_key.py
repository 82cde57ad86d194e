"""Every subject gets a key by which its name is looked up, without reading all the others."""

from typing import Any

from django.db import migrations, models

from characters.subject import key_for

SUBJECTS = ("adventure", "case", "chart", "clock", "page", "region", "site", "thread")


def fill_in(apps: Any, schema_editor: Any) -> None:
    kinds = [apps.get_model("journal", name) for name in SUBJECTS]
    for model in (apps.get_model("characters", "character"), *kinds):
        subjects = list(model.objects.only("name"))
        for subject in subjects:
            subject.name_key = key_for(subject.name)
        model.objects.bulk_update(subjects, ["name_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_name_key"), ("journal", "0018_own_games")]

    operations = [
        *(
            migrations.AddField(
                name,
                "name_key",
                models.CharField(default="", editable=False, max_length=200),
                preserve_default=False,
            )
            for name in SUBJECTS
        ),
        *(
            migrations.AddIndex(
                name, models.Index(fields=["campaign", "name_key"], name=f"{name}_by_name")
            )
            for name in SUBJECTS
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
