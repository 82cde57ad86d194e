"""Filling the columns that search looks through again, from the facts that entries keep.

They hold each card's words, so they go stale when the app's own wording changes.
"""

from collections.abc import Iterator

from django.db import transaction

from journal.interfaces.tracked import subject_kinds
from journal.models import Campaign, Entry

_BATCH = 100  # Few enough that play is not kept waiting for the lock.


def rebuild(campaign: Campaign) -> Iterator[int]:
    """Yields the number of entries in each batch, once it is done."""
    for kind in subject_kinds():
        for subject in kind.of(campaign):
            subject.save(update_fields=["folded", "name_key"])
    entries = campaign.entries.exclude(session=None).order_by("number")
    last = 0
    while batch := list(entries.filter(number__gt=last)[:_BATCH]):
        stale = [(entry, was) for entry in batch if (was := entry.folded) != _derived(entry)]
        with transaction.atomic():
            for entry, was in stale:
                # One that was edited meanwhile is up to date already.
                Entry.objects.filter(pk=entry.pk, folded=was).update(folded=entry.folded)
        last = batch[-1].number
        yield len(batch)


def _derived(entry: Entry) -> str:
    entry.derive()
    return entry.folded
