"""A campaign's trash. Whatever is in it can be restored, and only `empty` destroys anything."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from characters.models import Character
from characters.subject import Subject
from journal.entries.deleted import Erased, TrashMove
from journal.entries.names import free_name
from journal.entries.story import Illustration, SessionStart
from journal.interfaces.tracked import kind_of, subject_kinds, tracked_kind
from journal.ledger.turn import Turn
from journal.ledger.undo import give_up_redo
from journal.models import Appearance, Campaign, Entry, Picture, Session, Version
from rolls.refusal import Refusal
from solorpg import space

_ENTRIES_A_STEP = 50
_DERIVED_FROM_NOTHING = {"folded": "", "words": 0, "is_roll": False, "d6_faces": ""}


def discard(turn: Turn, thing: Entry | Session | Subject) -> None:
    """A subject keeps its sheet, its mentions and its place in the scene, for its return."""
    if isinstance(thing, Character) and turn.players == [thing]:
        raise Refusal(f"{thing} is your only player character. Add or play another one first.")
    give_up_redo(turn.campaign)
    turn.watch(thing).trashed = True
    turn.record_off_page(TrashMove(deleted=True), str(thing))


def restore(turn: Turn, thing: Entry | Session | Subject) -> None:
    """Back to where it was. An entry brings its session along, or it could not be seen."""
    give_up_redo(turn.campaign)  # This may move it, or undo it for good.
    thing = turn.watch(_as_it_now_stands(turn, thing))
    was_in_trash = thing.trashed
    if isinstance(thing, Entry) and thing.session:
        was_in_trash = was_in_trash or thing.session.trashed
        turn.watch(thing.session).trashed = False
        thing.derive()  # If it was undone for good, it no longer reads as it did.
    elif isinstance(thing, Subject) and free_name(turn.campaign, thing) != thing.name:
        raise Refusal(f"Another “{thing}” is in the world now. Rename that one first.")
    thing.trashed = False
    if was_in_trash:
        turn.record_off_page(TrashMove(deleted=False), str(thing))


def _as_it_now_stands(turn: Turn, thing: Entry | Session | Subject) -> Entry | Session | Subject:
    found: Entry | Session | Subject | None = kind_of(thing).find(turn.campaign, thing.number)
    if found is None or (isinstance(found, Entry) and found.session is None):
        raise Refusal("The trash has been emptied of that, so it cannot be restored.")
    return found


def destroy_bulk(campaign: Campaign) -> None:
    """Most of what `empty` would destroy, in short transactions, so that no other player waits."""
    deleted = deleted_entries(campaign)
    # Sessions' openings go last, so that what can still be restored has its heading.
    ids = list(deleted.exclude(kind=SessionStart.kind).values_list("pk", flat=True))
    ids += deleted.filter(kind=SessionStart.kind).values_list("pk", flat=True)
    # There is one for each deletion. Any that another tab makes meanwhile must stay undoable.
    moves = campaign.entries.filter(kind=TrashMove.kind, number__lte=campaign.last_entry)
    space.take_turns(_destroying(deleted, ids))
    space.delete_gradually(moves)
    space.delete_gradually(unused_pictures(campaign))


@transaction.atomic
def empty(campaign: Campaign) -> None:
    """No sheet changes, and undo can still go all the way back."""
    _destroy(deleted_entries(campaign))
    # These hold the names of what was deleted, and there is nothing left for them to restore.
    campaign.entries.filter(kind=TrashMove.kind).delete()
    for kind in (tracked_kind("session"), *subject_kinds()):
        kind.of(campaign).exclude(trashed_at=None).delete()
    unused_pictures(campaign).delete()
    _forget_versions(campaign)


def deleted_entries(campaign: Campaign) -> QuerySet[Entry]:
    """Those that were deleted, by themselves or with their session."""
    deleted = Q(trashed_at__isnull=False) | Q(session__trashed_at__isnull=False)
    return campaign.entries.filter(deleted, session__isnull=False)


def unused_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """Such as a portrait that was replaced. What is in the trash still uses its pictures."""
    illustrations = campaign.entries.filter(kind=Illustration.kind)
    unused = campaign.pictures.exclude(
        number__in=[data["picture"] for data in illustrations.values_list("data", flat=True)]
    )
    for subjects in (k.of(campaign) for k in subject_kinds() if "picture" in k.outside_ledger):
        unused = unused.exclude(number__in=subjects.exclude(picture=None).values("picture"))
    return unused.defer("content")


def restorable_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """The unused ones. One that was a portrait has the `version` that restores it, and whose."""
    version = campaign.subject_versions.filter(picture=OuterRef("number")).reverse()[:1]
    return unused_pictures(campaign).annotate(
        version=Subquery(version.values("pk")), subject=Subquery(version.values("subject"))
    )


def _forget_versions(campaign: Campaign) -> None:
    """Those whose subject or picture has been destroyed."""
    versions = campaign.subject_versions
    versions.exclude(picture=None).exclude(picture__in=campaign.pictures.values("number")).delete()
    of_no_character = versions.exclude(subject__in=campaign.characters.values("number"))
    of_no_character.exclude(subject__in=campaign.pages.values("number")).delete()


def _erase(entries: QuerySet[Entry]) -> None:
    """Destroys all but their changes, which undo still needs."""
    Version.objects.filter(entry__in=entries).delete()
    Appearance.objects.filter(entry__in=entries).delete()
    entries.update(
        kind=Erased.kind,
        session=None,
        text="",
        data={},
        mentions={},
        chance=None,
        succeeded=None,
        trashed_at=timezone.now(),
        **_DERIVED_FROM_NOTHING,
    )


def _destroy(entries: QuerySet[Entry]) -> None:
    _forget_sessions(entries)
    _erase(entries.filter(has_changes=True).exclude(effect=Entry.Effect.VOID))
    entries.only("campaign").delete()  # Without their words, which could fill the memory.


def _destroying(deleted: QuerySet[Entry], ids: list[int]) -> Iterator[None]:
    for start in range(0, len(ids), _ENTRIES_A_STEP):
        _destroy(space.still_among(deleted, ids[start : start + _ENTRIES_A_STEP]))
        yield


def _forget_sessions(to_destroy: QuerySet[Entry]) -> None:
    """A destroyed session's number is given out again, and undo must leave the new one alone."""
    openings = list(to_destroy.filter(kind=SessionStart.kind))
    for opening in openings:
        opening.changes = [change for change in opening.changes if change["on"] != "session"]
        opening.has_changes = bool(opening.changes)
    Entry.objects.bulk_update(openings, ["changes", "has_changes"], batch_size=200)
