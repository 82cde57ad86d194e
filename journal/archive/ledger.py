"""Checking an archive's changes, which undo and redo will write to the sheets unasked."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from characters.models import Character
from journal.archive import records
from journal.archive.faults import Place, checked, fault
from journal.models import Campaign, Clock, Entry, Session, Thread
from rolls.schema import Schema

_LEDGERS: dict[str, tuple[tuple[str, ...], type[Schema]]] = {
    "campaign": (Campaign.LEDGER_FIELDS, records.CampaignRecord),
    "session": (Session.LEDGER_FIELDS, records.SessionRecord),
    "character": (Character.LEDGER_FIELDS, records.CharacterRecord),
    "thread": (Thread.LEDGER_FIELDS, records.ThreadRecord),
    "clock": (Clock.LEDGER_FIELDS, records.ClockRecord),
}
# The field that fills each meter, and the one that gives its size.
_METERS = {"character": ("endurance", "full_endurance"), "clock": ("filled", "segments")}


def read_change(change: records.ChangeRecord, place: Place) -> dict[str, Any]:
    """Both of its sides must be values that the field itself could have."""
    fields, _ = _LEDGERS[change.on]
    if change.field not in fields:
        raise fault((*place, "field"), f"Use one of: {', '.join(fields)}")
    if (change.on == "campaign") != (change.number == 0):
        raise fault((*place, "number"), "It should be 0 for the campaign, and for nothing else")
    kind, read = _type_of(change.on, change.field), dict(change)
    for side in ("before", "after"):
        read[side] = kind.dump_python(checked(kind.validate_python, read[side], (*place, side)))
    return read


def check_meters(subjects: Iterable[Any], entries: list[Entry]) -> None:
    """No endurance or clock is over full, now or after any run of undo or of redo."""
    now = {}
    for subject in subjects:
        if (on := type(subject).__name__.lower()) in _METERS:
            now[on, subject.number] = meter = {key: getattr(subject, key) for key in _METERS[on]}
            _check_meter(meter, (f"{on} {subject.number}",))
    done = [entry for entry in reversed(entries) if entry.effect == Entry.Effect.DONE]
    undone = [entry for entry in entries if entry.effect == Entry.Effect.UNDONE]
    for steps, side in ((done, "before"), (undone, "after")):
        meters = {key: dict(meter) for key, meter in now.items()}
        for entry in steps:
            moved = []
            for change in entry.changes:
                if change["field"] in (meter := meters.get((change["on"], change["number"]), {})):
                    meter[change["field"]] = change[side]
                    moved.append(meter)
            for meter in moved:
                _check_meter(meter, (f"entry {entry.number}", "changes"))


def _check_meter(meter: dict[str, int], place: Place) -> None:
    (field, filled), (limit, size) = meter.items()
    if filled > size:
        raise fault(place, f"“{field}” comes to {filled}, which is more than “{limit}”, {size}")


@cache
def _type_of(on: str, field: str) -> TypeAdapter[Any]:
    return TypeAdapter(_LEDGERS[on][1].model_fields[field].rebuild_annotation())
