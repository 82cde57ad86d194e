"""What stands beside the journal and in the composer. Each part is fetched only if it is drawn."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from characters.models import Character
from characters.sheet import Sheet
from journal.interfaces.changes import Change
from journal.interfaces.offers import Offer, Question, table_for, table_line
from journal.ledger.turn import Turn
from journal.models import Appearance, Campaign, Entry, Session, Thread
from journal.models.entry import not_deleted
from journal.play.actions.cast import known_npcs
from journal.play.guides import GUIDES, MapPanel, is_facing_a_foe, map_panel
from journal.play.steps import folded, standing_steps
from rolls import oracle
from solorpg.queries import prepared, prepared_rows

_LATELY = 3


class Panels:
    """The parts that every game shows. A game subclasses it for what its own templates need."""

    common_dice = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d66", "d100", "4dF")
    off_stage_shown = 8
    lately_shown = _LATELY
    check_tab = "Check"  # What the game calls it.

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.templates = turn.game.templates
        self.tabs = ("write", "ask", *turn.game.tabs, "table", "dice")

    @cached_property
    def hero(self) -> Character:
        return self.turn.hero

    @cached_property
    def sheet(self) -> Sheet:
        return self.hero.sheet

    @property
    def session(self) -> Session | None:
        return self.turn.current_session

    def parts_showing(self, change: Change) -> set[str]:
        """For a change to the active character, if it is seen in only a few places."""
        return set()

    @cached_property
    def steps(self) -> list[Offer]:
        return standing_steps(self.turn)

    @cached_property
    def folded_on_a_phone(self) -> list[Offer]:
        return folded(self.steps, shown=4)

    @cached_property
    def folded_anywhere(self) -> list[Offer]:
        """A wider screen has room for more, for a site's ways back, and for all of a fight's."""
        if is_facing_a_foe(self.turn):
            return []
        return folded([step for step in self.steps if not step.line.startswith("/go ")], shown=6)

    @cached_property
    def map(self) -> MapPanel | None:
        return map_panel(self.turn)

    @cached_property
    def plot(self) -> dict[str, Any] | None:
        return next(filter(None, (guide.plot(self.turn) for guide in GUIDES)), None)

    def under(self, entry: Entry) -> list[Offer]:
        """The newest entry's own buttons, less those that are in sight among the next steps."""
        offers = next_steps(self.turn, entry)
        campaign = self.turn.campaign
        if not offers or not (campaign.whereabouts or campaign.on_offer):
            return offers
        shown = [s.line for s in self.steps if s.line and s not in self.folded_on_a_phone]
        return [o for o in offers if not any(f"{o.line} ".startswith(f"{s} ") for s in shown)]

    def can_repeat(self) -> bool:
        """Whether there is a check for `/again` to repeat."""
        return False

    @cached_property
    def questions(self) -> list[Question]:
        return list(self.turn.game.questions(self.turn, self.hero))

    @cached_property
    def companions(self) -> list[tuple[Character, list[Question]]]:
        others = (player for player in self.turn.players if player is not self.hero)
        return [(other, list(self.turn.game.questions(self.turn, other))) for other in others]

    def threads(self) -> list[Thread]:
        """Not the progress tracks, which their game draws."""
        return [t for t in self.turn.threads() if not (t.track and self.templates.tracks)]

    def lately(self) -> list[Entry]:
        campaign = self.turn.campaign
        ids = tuple(pk for (pk,) in _last_to_change(campaign.pk, self.hero.number))
        return campaign.adopt(_entries(ids))

    def off_stage(self) -> list[Character]:
        campaign = self.turn.campaign
        count = self.off_stage_shown + len(campaign.stage)
        met = campaign.adopt(_last_met(campaign.pk, count=count))
        return [npc for npc in met if str(npc.number) not in campaign.stage][: self.off_stage_shown]

    def first_steps(self) -> list[Offer]:
        """For an empty journal."""
        return [
            *table_for(self.turn.library, "opening", "Roll an opening"),
            *table_for(self.turn.library, "sparks", "Roll two sparks"),
        ]

    def stranger(self) -> list[Offer]:
        return list(table_for(self.turn.library, "stranger", "Roll one"))

    def pins(self) -> list[Offer]:
        return self._pinned(procedures=False)

    def procedures(self) -> list[Offer]:
        return self._pinned(procedures=True)

    def likelihoods(self) -> list[tuple[str, Fraction]]:
        return [(name, oracle.chance_of_yes(n)) for n, name in oracle.LIKELIHOODS.items()]

    def _pinned(self, *, procedures: bool) -> list[Offer]:
        pins = [pin for pin in self.turn.campaign.pins if pin["procedure"] == procedures]
        names = [pin["name"] for pin in pins]
        offers = []
        for pin in pins:
            is_shared = names.count(pin["name"]) > 1
            label = f"{pin['name']} ({pin['pack']})" if is_shared else pin["name"]
            offers.append(Offer(label, table_line(pin["pack"], pin["name"])))
        return offers


@prepared_rows
def _last_to_change(campaign_id: int, subject: int) -> QuerySet[Appearance, Any]:
    """Not a subquery: with stale statistics, PostgreSQL would run that again for every entry."""
    # SQLite uses the index for “changed IN (true)”, but not for a bare “changed”.
    changes = Appearance.objects.filter(campaign=campaign_id, subject=subject, changed__in=[True])
    kept = changes.filter(not_deleted("entry__"), entry__effect=Entry.Effect.DONE)
    return kept.order_by("-entry_id").values_list("entry_id")[:_LATELY]


@prepared
def _entries(ids: tuple[int, ...]) -> QuerySet[Entry]:
    return Entry.objects.filter(pk__in=ids).order_by("-pk")


@prepared
def _last_met(campaign_id: int, *, count: int) -> QuerySet[Character]:
    known = known_npcs(Campaign(pk=campaign_id)).only("campaign", "number", "name")
    return known.order_by("-last_on_stage", "number")[:count]


def panels_for(turn: Turn) -> Panels:
    return (turn.game.panels or Panels)(turn)


def next_steps(turn: Turn, entry: Entry) -> list[Offer]:
    """The likely things to do after an entry, as things stand now."""
    offers = [*turn.game.next_steps(turn, entry), *entry.facts.next_steps(turn, entry)]
    return [*(offer for guide in GUIDES for offer in guide.after(turn, entry)), *offers]
