"""Undo and redo: the newest entry's changes applied backwards, and forwards again."""

from collections.abc import Iterable
from typing import Any, Literal

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from characters.models import Character
from journal.changes import Change
from journal.facts.story import SceneStart, SessionStart
from journal.models import Campaign, Entry
from journal.models.entry import SPACING, not_deleted
from rolls.refusal import Refusal


def undo(campaign: Campaign) -> Entry:
    """Take back the entry made last. A deleted entry's changes still count, so it has its turn."""
    done = campaign.entries.filter(not_deleted() | Q(has_changes=True), effect=Entry.Effect.DONE)
    entry = done.order_by("-number").first()
    if entry is None:
        raise Refusal("There is nothing to undo.")
    return _move(campaign, entry, "before", Entry.Effect.UNDONE)


def redo(campaign: Campaign) -> Entry:
    entry = campaign.entries.filter(effect=Entry.Effect.UNDONE).order_by("number").first()
    if entry is None:
        raise Refusal("There is nothing to redo. What was undone earlier is in the trash.")
    return _move(campaign, entry, "after", Entry.Effect.DONE)


def give_up_redo(campaign: Campaign) -> None:
    """Play has moved on, so what was undone goes to the trash. No words are destroyed."""
    undone = campaign.entries.filter(effect=Entry.Effect.UNDONE)
    if not undone.exists():
        return
    now = timezone.now()
    _dissolve_undone_sessions(campaign, undone)
    undone.filter(session=None).delete()
    undone.filter(has_changes=True).update(effect=Entry.Effect.VOID, trashed_at=now)
    undone.update(effect=Entry.Effect.DONE, trashed_at=now)
    campaign.characters.filter(exists=False).update(exists=True, trashed_at=now)
    campaign.threads.filter(exists=False).delete()
    campaign.clocks.filter(exists=False).delete()


def _dissolve_undone_sessions(campaign: Campaign, undone: QuerySet[Entry]) -> None:
    """Each leaves its title behind as a scene's, and its entries to the session before it."""
    undone.filter(kind=SessionStart.kind).update(
        kind=SceneStart.kind, data={}, changes=[], has_changes=False
    )
    for session in campaign.sessions.filter(exists=False):
        earlier = campaign.sessions.filter(number__lt=session.number).last()
        if earlier:
            session.entries.filter(trashed_at=None).update(trashed_at=session.trashed_at)
            session.entries.update(session=earlier, position=F("number") * SPACING)
            session.delete()
        else:
            campaign.sessions.filter(pk=session.pk).update(exists=True)


def changed_thing(campaign: Campaign, change: Change) -> Any:
    """What a change was made to, or None if the trash has been emptied of it."""
    if change.on == "campaign":
        return campaign
    return getattr(campaign, f"{change.on}s").filter(number=change.number).first()


def _move(campaign: Campaign, entry: Entry, to: Literal["before", "after"], effect: str) -> Entry:
    _apply(campaign, entry.ledger, to)
    if not campaign.characters.in_play().filter(role=Character.Role.PLAYER).exists():
        raise Refusal("That would leave nobody to play. Restore or add a character first.")
    entry.effect = effect
    entry.save(update_fields=["effect"])
    return entry


def _apply(campaign: Campaign, changes: Iterable[Change], side: Literal["before", "after"]) -> None:
    things: dict[tuple[str, int], Any] = {}
    for change in changes:
        key = (change.on, change.number)
        if key not in things:
            things[key] = changed_thing(campaign, change)
        if things[key] is not None:
            setattr(things[key], change.field, getattr(change, side))
    for thing in things.values():
        if thing is not None and thing is not campaign:
            thing.save()
