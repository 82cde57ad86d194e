"""The parts that both rule sets show."""

import json
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from characters.models import Character
from journal import offers
from journal.actions.cast import known_npcs
from journal.models import Entry, Session
from journal.models.entry import not_deleted
from journal.turn import Turn
from rolls import oracle, traits
from rolls.odds import percent

_LATELY = 3


class Panels:
    """Each rule set has its own folder of templates, and a subclass."""

    categories = tuple(traits.CATEGORIES)
    presets = traits.NPC_PRESETS
    common_dice = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d66", "d100", "4dF")
    off_stage_shown = 8

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.folder = f"journal/play/{turn.campaign.rules}/"

    @cached_property
    def hero(self) -> Character:
        return self.turn.hero

    @cached_property
    def session(self) -> Session | None:
        return self.turn.campaign.current_session()

    def has_checked(self) -> bool:
        return self.turn.last_of(f"{self.turn.campaign.rules}_check") is not None

    def summary(self) -> str:
        return self.turn.campaign.sheets.summary(self.hero)

    def others(self) -> list[Character]:
        return [player for player in self.turn.players if player is not self.hero]

    def owed(self) -> list[offers.Offer]:
        return offers.consequence_offers(self.hero)

    def lately(self) -> list[Entry]:
        # SQLite uses the index for “changed IN (true)”, but not for a bare “changed”.
        changes = self.turn.campaign.appearances.filter(
            subject=self.hero.number, changed__in=[True]
        )
        kept = changes.filter(not_deleted("entry__"), entry__effect=Entry.Effect.DONE)
        return [a.entry for a in kept.select_related("entry").order_by("-entry_id")[:_LATELY]]

    def off_stage(self) -> Iterable[Character]:
        campaign = self.turn.campaign
        away = known_npcs(campaign).exclude(number__in=list(campaign.stage))
        return away.order_by("-last_on_stage")[: self.off_stage_shown]

    def pins(self) -> list[offers.Offer]:
        return self._pinned(procedures=False)

    def procedures(self) -> list[offers.Offer]:
        return self._pinned(procedures=True)

    def likelihoods(self) -> list[tuple[str, Fraction]]:
        return [(name, oracle.chance_of_yes(n)) for n, name in oracle.LIKELIHOODS.items()]

    def _pinned(self, *, procedures: bool) -> list[offers.Offer]:
        pins = [pin for pin in self.turn.campaign.pins if pin["procedure"] == procedures]
        names = [pin["name"] for pin in pins]
        return [
            offers.Offer(
                pin["name"] + f" ({pin['pack']})" * (names.count(pin["name"]) > 1),
                offers.table_line(pin["pack"], pin["name"]),
            )
            for pin in pins
        ]


def odds_json(table: dict[int, dict[int, Fraction]]) -> str:
    return json.dumps(
        {
            row: {step: [percent(odds), round(float(odds), 3)] for step, odds in steps.items()}
            for row, steps in table.items()
        },
        separators=(",", ":"),
    )
