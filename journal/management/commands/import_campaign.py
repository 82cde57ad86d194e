from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from journal.archive import read_archive
from rolls.refusal import Refusal
from solorpg.command import PlayerCommand


class Command(PlayerCommand):
    help = "Import an archive as a new campaign, and print its id."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, metavar="FILE", help="an exported .json file")

    def handle(self, *args: Any, **options: Any) -> None:
        owner, path = self.player(options), options["file"]
        try:
            file = path.open("rb")
        except OSError as error:
            raise Refusal(f"{path} cannot be opened: {error.strerror}.") from None
        with file:
            imported = read_archive(file, owner, self._show)
        self.stdout.write(f"{imported} Its id:\n{imported.campaign.pk}")

    def _show(self, done: int, of: int) -> None:
        if done == of or not done % 1000:
            self.progress(done, of, "entries read")
