from typing import Any

from django.core.management.commands import migrate

from solorpg.command import failing_in_one_line
from solorpg.upgrade import safely_migrating


class Command(migrate.Command):
    help = "Bring the database up to date, after a snapshot."

    def execute(self, *args: Any, **options: Any) -> str | None:
        with failing_in_one_line(), safely_migrating(changing=bool(options["migration_name"])):
            return super().execute(*args, **options)
