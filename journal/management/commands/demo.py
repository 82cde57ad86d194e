from typing import Any

from django.core.management import CommandParser

from journal import demo
from journal.models import Campaign
from rolls.refusal import Refusal
from solorpg.command import PlayerCommand


class Command(PlayerCommand):
    help = "Make an example campaign, and print its id."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--rules", choices=Campaign.Rules.values, default="traits")
        parser.add_argument("--entries", type=int, metavar="N", help="N entries of seeded play")

    def handle(self, *args: Any, **options: Any) -> None:
        owner, rules, entries = self.player(options), options["rules"], options["entries"]
        if entries is None:
            campaign = demo.example(owner, rules)
        elif entries < 0:
            raise Refusal("--entries takes 0 or more.")
        else:
            campaign = demo.seeded(
                owner, rules, entries, progress=lambda done: self.progress(done, entries, "entries")
            )
        self.stdout.write(f"Made “{campaign}”. Its id:\n{campaign.pk}")
