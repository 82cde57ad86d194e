"""Reversing what an older entry did, on sheets that may have changed since."""

from typing import Any

from characters.models import MAX_COUNT, MAX_COUNTERS, MAX_ENDURANCE, MAX_TRAITS, Character
from journal.changes import Change, describe
from journal.facts import Who
from journal.facts.events import Event
from journal.models import Clock, Entry
from journal.turn import Turn
from journal.undo import changed_thing
from rolls import fights, skills
from rolls.names import fold

_RANGES = {
    "endurance": (0, MAX_ENDURANCE),
    "full_endurance": (1, MAX_ENDURANCE),
    "level": (1, fights.MAX_LEVEL),
    **dict.fromkeys(("xp", "stat_raises", "consequences_owed", "filled"), (0, MAX_COUNT)),
}


def standing_changes(entry: Entry) -> list[str]:
    """What the entry did that deleting it would leave in force."""
    return describe(_reversible(entry)) if entry.effect == Entry.Effect.DONE else []


def reverse(turn: Turn, entry: Entry) -> Entry:
    """Append a correction. Numbers move back by as much as they moved; later changes stay."""
    subjects = {}
    for change in _reversible(entry):
        if (found := changed_thing(turn.campaign, change)) is not None:
            subject = subjects[change.number] = turn.watch(found)
            setattr(subject, change.field, _reversed(change, getattr(subject, change.field)))
    for subject in subjects.values():
        if isinstance(subject, Character):
            subject.settle()
        elif isinstance(subject, Clock):
            subject.filled = min(subject.filled, subject.segments)
    return turn.record(Event(event="reverse", who=Who(number=0, name=""), what=str(entry)))


def _reversible(entry: Entry) -> list[Change]:
    """Not a subject's coming to be, nor an NPC's becoming playable: later play rests on those."""
    founding = {change.number for change in entry.ledger if change.field in ("exists", "role")}
    return [c for c in entry.ledger if c.is_on_subject and c.number not in founding]


def _reversed(change: Change, now: Any) -> Any:
    before, after = change.before, change.after
    if change.field in _RANGES:
        return _within(now + before - after, *_RANGES[change.field])
    if change.field in ("stats", "skills"):
        return _moved_back(now, before, after, 0, skills.MAX_RANK)
    if change.field == "counters":
        now, before, after = (
            {c["name"]: c["value"] for c in side} for side in (now, before, after)
        )
        counts = _moved_back(now, before, after, -MAX_COUNT, MAX_COUNT)
        return [{"name": name, "value": value} for name, value in counts.items()][:MAX_COUNTERS]
    if change.field in ("traits", "marks"):
        kept = [item for item in now if item in before or item not in after]
        taken = {_identity(item) for item in kept}
        back = [item for item in before if item not in after and _identity(item) not in taken]
        return [*kept, *back][:MAX_TRAITS]
    return before if now == after else now


def _moved_back(
    now: dict[str, int], before: dict[str, int], after: dict[str, int], low: int, high: int
) -> dict[str, int]:
    moves = {name: before.get(name, 0) - after.get(name, 0) for name in before | after}
    return now | {
        name: _within(now.get(name, 0) + by, low, high) for name, by in moves.items() if by
    }


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def _identity(item: dict[str, str] | str) -> str:
    return fold(item["text"]) if isinstance(item, dict) else item
