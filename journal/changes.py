"""A change to one field, as an entry keeps it, and the words for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rolls.fights import ARMOURS


@dataclass(frozen=True)
class Change:
    on: Literal["character", "thread", "clock", "session", "campaign"]
    number: int
    name: str  # As it was then.
    field: str
    before: Any
    after: Any

    @property
    def is_on_subject(self) -> bool:
        return self.on not in ("session", "campaign")


_LABELS = {
    "endurance": "endurance",
    "full_endurance": "full endurance",
    "level": "Level",
    "xp": "XP",
    "base_ac": "AC before armour",
    "name": "name",
    "role": "role",
    "kind": "kind",
    "concept": "description",
    "status": "status",
    "filled": "filled",
}


def describe(changes: Iterable[Change], *, said: Iterable[str] = (), of: int = 0) -> list[str]:
    """A phrase for each subject that changed, leaving out the fields that were already `said`.

    The subject numbered `of` goes unnamed.
    """
    phrases: dict[tuple[int, str], list[str]] = {}
    for change in changes:
        if change.is_on_subject and change.field not in said and (words := list(_words(change))):
            phrases.setdefault((change.number, change.name), []).extend(words)
    return [
        ("" if number == of else f"{name}: ") + ", ".join(words)
        for (number, name), words in phrases.items()
    ]


def _words(change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    match change.field:
        case "knocked_out":
            yield "K.O." if after else "no longer K.O."
        case "shield":
            yield "takes up a shield" if after else "no shield"
        case "armour":
            yield f"armour {ARMOURS[before]} → {ARMOURS[after]}"
        case "stats" | "skills":
            yield from _numbers(before, after, capitalised=True)
        case "counters":
            old, new = ({c["name"]: c["value"] for c in side} for side in (before, after))
            yield from _numbers({name: old[name] for name in old if name in new}, new)
            yield from (f"{name} 0" for name in new if name not in old and not new[name])
            yield from (f"no longer counts {name}" for name in old if name not in new)
        case "traits":
            old, new = ({t["text"]: t["category"] for t in side} for side in (before, after))
            yield from (f"loses “{text}”" for text in old if text not in new)
            yield from (f"gains “{text}”" for text in new if text not in old)
            moved = [text for text in new if text in old and old[text] != new[text]]
            yield from (f"“{text}” is now {new[text] or 'of no category'}" for text in moved)
        case "marks":
            yield from (f"{mark.capitalize()} Mark" for mark in after if mark not in before)
            if cleared := [mark for mark in before if mark not in after]:
                yield f"{len(cleared)} Mark{'s' * (len(cleared) > 1)} cleared"
        case field if field in _LABELS:
            yield f"{_LABELS[field]} {_shown(before)} → {_shown(after)}"


def _numbers(old: dict[str, int], new: dict[str, int], capitalised: bool = False) -> Iterator[str]:
    for name in sorted(old | new):
        if old.get(name, 0) != new.get(name, 0):
            label = name.capitalize() if capitalised else name
            yield f"{label} {old.get(name, 0):,} → {new.get(name, 0):,}"


def _shown(value: object) -> str:
    return f"“{value}”" if isinstance(value, str) else str(value)
