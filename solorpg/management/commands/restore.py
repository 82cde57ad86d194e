from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from solorpg.backups.restoring import restore
from solorpg.command import PlainCommand


class Command(PlainCommand):
    help = "Go back to a backup, setting the present data aside."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        aside = restore(options["file"])
        self.stdout.write(f"Restored {options['file']}.")
        if aside:
            self.stdout.write(f"What was there before is now in {aside}")
