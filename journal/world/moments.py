"""What the journal says of a subject: where it appears, and how a character has changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from journal.interfaces.changes import describe
from journal.interfaces.tracked import tracked_kind
from journal.models import Campaign, Entry


@dataclass(frozen=True)
class Step:
    entry: Entry
    words: str


def appearances(campaign: Campaign, number: int, **only: bool) -> QuerySet[Entry]:
    """Newest first."""
    index = campaign.appearances.filter(subject=number, **only)
    return among(index.values_list("entry", flat=True))


def among(ids: Iterable[int]) -> QuerySet[Entry]:
    """Newest first."""
    # Not `campaign.entries`, which would tempt SQLite to walk the whole journal in page order.
    entries = Entry.objects.on_page().filter(pk__in=ids)
    return entries.select_related("session", "campaign").reverse()


def history(campaign: Campaign, number: int) -> list[Step]:
    """What has made a character someone else. Endurance, counters and XP come and go."""
    fields = tracked_kind("character").ledger_fields(campaign.game)
    growth = [key for key, field in fields.items() if field.in_history]
    entries = changing(appearances(campaign, number, changed=True), *growth)
    steps = []
    for entry in entries.filter(effect=Entry.Effect.DONE):
        own = [c for c in entry.ledger if c.on == "character" and c.number == number]
        grown = (change for change in own if change.field in growth)
        for words in describe(grown, campaign.game, about=number):
            steps.append(Step(entry, words))
    return steps


def changing(entries: QuerySet[Entry], *fields: str) -> QuerySet[Entry]:
    """SQLite cannot look inside a JSON list, but both databases spell one in the same way."""
    spelt = (("spelt__contains", f'"field": "{field}"') for field in fields)
    return entries.alias(spelt=Cast("changes", TextField())).filter(Q(*spelt, _connector=Q.OR))
