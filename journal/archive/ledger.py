"""Checking an archive's changes, which undo and redo will write to the sheets unasked."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from characters.models import Character
from journal.archive import records
from journal.archive.faults import Place, checked, fault
from journal.models import Campaign, Clock, Session, Thread
from rolls.schema import Schema

_LEDGERS: dict[str, tuple[tuple[str, ...], type[Schema]]] = {
    "campaign": (Campaign.LEDGER_FIELDS, records.CampaignRecord),
    "session": (Session.LEDGER_FIELDS, records.SessionRecord),
    "character": (Character.LEDGER_FIELDS, records.CharacterRecord),
    "thread": (Thread.LEDGER_FIELDS, records.ThreadRecord),
    "clock": (Clock.LEDGER_FIELDS, records.ClockRecord),
}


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


@cache
def _type_of(on: str, field: str) -> TypeAdapter[Any]:
    return TypeAdapter(_LEDGERS[on][1].model_fields[field].rebuild_annotation())
