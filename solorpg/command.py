"""What every one of our commands has in common."""

from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from rolls.refusal import Refusal


class UpToDateCommand(BaseCommand):
    """Brings the database up to date first, and prints an expected failure as one line."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            call_command("migrate", verbosity=0)
            return super().execute(*args, **options)
        except (Refusal, OSError) as error:
            raise CommandError(error) from error

    def progress(self, done: int, of: int, what: str) -> None:
        """On a terminal only, so that scripts see nothing but the result."""
        if self.stderr.isatty():
            ending = "\n" if done == of else ""
            self.stderr.write(f"\r{done:,} of {of:,} {what}", style_func=str, ending=ending)


class PlayerCommand(UpToDateCommand):
    """A command that makes something, which therefore needs an owner."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--player", metavar="NAME", help="the owner, if there are several")

    def player(self, options: dict[str, Any]) -> User:
        name = options["player"]
        players = list((User.objects.filter(username=name) if name else User.objects.all())[:2])
        if len(players) != 1:
            raise Refusal(
                f"There is no player called “{name}”." if name else "Say whose it is: --player NAME"
            )
        return players[0]
