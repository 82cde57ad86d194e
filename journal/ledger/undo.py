"""Undo and redo: the newest entry's changes applied backwards, and forwards again."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, Literal

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from characters.models import Character
from characters.subject import Subject
from journal.entries.handover import handover_in, move_links
from journal.entries.names import free_name
from journal.entries.story import SceneStart, SessionStart
from journal.interfaces.changes import Change
from journal.interfaces.game import Game
from journal.interfaces.tracked import subject_kinds
from journal.models import Campaign, Entry, Session
from journal.models.entry import SPACING, not_deleted
from rolls.refusal import Refusal
from solorpg.queries import first, prepared, prepared_rows

Side = Literal["before", "after"]
_BRINGS_A_NAME = ("exists", "trashed", "name")


def next_to_undo(campaign: Campaign) -> Entry | None:
    """The entry made last. A deleted entry's changes still count, so it has its turn."""
    return first(campaign.adopt(_last_done(campaign.pk)))


def undo(campaign: Campaign, only: int | None = None) -> Entry:
    """A button under an entry says which it means, and never takes back another."""
    entry = next_to_undo(campaign)
    if entry is None:
        raise Refusal("There is nothing to undo.")
    if only is not None and only != entry.number:
        raise Refusal(f"That is not the last thing done. Undo in the menu takes back: {entry}")
    return _move(campaign, entry, "before", Entry.Effect.UNDONE)


def redo(campaign: Campaign) -> Entry:
    entry = first(campaign.adopt(_first_undone(campaign.pk)))
    if entry is None:
        raise Refusal("There is nothing to redo. What was undone earlier is in the trash.")
    return _move(campaign, entry, "after", Entry.Effect.DONE)


def give_up_redo(campaign: Campaign) -> None:
    """Play has moved on, so what was undone goes to the trash. No words are destroyed."""
    sessions = _sessions_of_the_undone(campaign.pk)
    if not sessions:
        return
    undone = campaign.entries.filter(effect=Entry.Effect.UNDONE)
    now = timezone.now()
    if _any_unmade(Session, campaign.pk):
        _dissolve_undone_sessions(campaign, undone)
    if any(session is None for (session,) in sessions):
        undone.filter(session=None).delete()
    undone.filter(has_changes=True).update(effect=Entry.Effect.VOID, trashed_at=now)
    undone.update(effect=Entry.Effect.DONE, trashed_at=now)
    for kind in subject_kinds():
        if not _any_unmade(kind.model, campaign.pk):
            continue
        unmade = kind.of(campaign).filter(exists=False)
        if kind.deletable:
            unmade.update(exists=True, trashed_at=now)
        else:
            unmade.delete()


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


def _move(campaign: Campaign, entry: Entry, to: Side, effect: str) -> Entry:
    _apply(campaign, entry.ledger, to)
    if handover := handover_in(entry):
        page, character = handover
        if to == "after":
            move_links(campaign, page, character)
        elif campaign.pages.filter(number=page).exists():  # The trash may have been emptied.
            move_links(campaign, character, page)
    if not _any_player(campaign.pk):
        raise Refusal("That would leave nobody to play. Restore or add a character first.")
    entry.effect = effect
    entry.save()
    return entry


def _apply(campaign: Campaign, changes: Iterable[Change], side: Side) -> None:
    by_thing: dict[tuple[str, int], list[Change]] = {}
    for change in changes:
        by_thing.setdefault((change.on, change.number), []).append(change)
    named: list[Subject] = []
    for (_, number), own in by_thing.items():
        kind = own[0].kind
        thing: Any = kind.find(campaign, number)
        if thing is None:  # The trash has been emptied of it.
            continue
        for change in own:
            write_side(thing, change, side, campaign.game)
        if isinstance(thing, Subject) and any(change.field in _BRINGS_A_NAME for change in own):
            named.append(thing)
        if thing is not campaign:
            thing.save()
    # Only now, since one subject may be taking over the name of another that goes.
    for subject in named:
        _keep_name_unique(campaign, subject)


def write_side(thing: Any, change: Change, side: Side, game: Game) -> None:
    """Makes the field what it was before the change, or after it. Nothing is saved."""
    kind, field = change.kind, change.declared_field(game)
    stored = deepcopy(getattr(change, side))
    kind.write(thing, field.key, field.restored(kind.read(thing, field.key), stored))


def _keep_name_unique(campaign: Campaign, subject: Subject) -> None:
    """Editing an entry or some notes can make a page that takes a name, with no entry to undo."""
    if subject.exists and not subject.trashed:
        subject.name = free_name(campaign, subject)
        subject.save()


@prepared
def _last_done(campaign_id: int) -> QuerySet[Entry]:
    done = Entry.objects.filter(campaign=campaign_id, effect=Entry.Effect.DONE)
    return done.filter(not_deleted() | Q(has_changes=True)).order_by("-number")[:1]


@prepared
def _first_undone(campaign_id: int) -> QuerySet[Entry]:
    undone = Entry.objects.filter(campaign=campaign_id, effect=Entry.Effect.UNDONE)
    return undone.order_by("number")[:1]


@prepared_rows
def _sessions_of_the_undone(campaign_id: int) -> QuerySet[Entry, Any]:
    undone = Entry.objects.filter(campaign=campaign_id, effect=Entry.Effect.UNDONE)
    return undone.values_list("session")


@prepared
def _any_unmade(model: type[Subject | Session], campaign_id: int) -> QuerySet[Any]:
    return model._default_manager.filter(campaign=campaign_id, exists=False).only("pk")[:1]


@prepared
def _any_player(campaign_id: int) -> QuerySet[Character]:
    players = Character.objects.in_play().filter(campaign=campaign_id, role=Character.Role.PLAYER)
    return players.only("pk")[:1]
