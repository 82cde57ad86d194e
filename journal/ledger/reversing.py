"""Reversing what an older entry did, on sheets that may have changed since."""

from typing import Any

from journal.entries.events import Event, define_event
from journal.entries.handover import handover_in
from journal.entries.names import refuse_taken_name
from journal.interfaces.changes import Change, describe
from journal.interfaces.facts import Who
from journal.interfaces.tracked import kind_of
from journal.ledger.turn import Turn
from journal.models import Entry

define_event("reverse", "Correction, reversing “{what}”")


def standing_changes(entry: Entry) -> list[str]:
    """What the entry did that deleting it would leave in force."""
    if entry.effect != Entry.Effect.DONE:
        return []
    return describe(_reversible(entry), entry.campaign.game)


def reverse(turn: Turn, entry: Entry) -> Entry:
    """Append a correction. Numbers move back by as much as they moved; later changes stay."""
    changed: dict[Any, set[str]] = {}
    for change in _reversible(entry):
        kind, field = change.kind, change.declared_field(turn.game)
        if (found := kind.find(turn.campaign, change.number)) is not None:
            subject = turn.watch(found)
            now = kind.read(subject, field.key)
            kind.write(subject, field.key, field.reverse(now, change.before, change.after))
            changed.setdefault(subject, set()).add(field.key)
    for subject, keys in changed.items():
        kind_of(subject).follow_reversal(subject, keys, turn.game)
        if "name" in keys:
            refuse_taken_name(turn.campaign, subject)
    return turn.record(Event(event="reverse", who=Who(number=0, name=""), what=str(entry)))


def _reversible(entry: Entry) -> list[Change]:
    """Not a subject's coming to be, nor an NPC's becoming playable: later play rests on those."""
    changes = [change for change in entry.ledger if change.is_on_a_sheet]
    founded = {change.number for change in changes if change.field in ("exists", "role")}
    founded.update(handover_in(entry) or ())
    return [change for change in changes if change.number not in founded]
