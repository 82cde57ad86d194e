"""Traits and counters."""

from characters.models import Character
from journal.actions.events import happened
from journal.models import Entry
from journal.turn import Turn
from rolls.names import checked_name
from rolls.refusal import Refusal


def gain_trait(turn: Turn, character: Character, text: str, category: str = "") -> Entry:
    text = character.gain_trait(text, category)
    return happened(turn, "gain_trait", character, what=text, detail=category.capitalize())


def change_trait(turn: Turn, character: Character, old: str, new: str) -> Entry:
    new = character.change_trait(old, new)
    if new == old:
        raise Refusal(f"The trait already reads “{old}”. Type what it becomes.")
    return happened(turn, "change_trait", character, what=new, was=old)


def lose_trait(turn: Turn, character: Character, text: str, note: str = "") -> Entry:
    character.lose_trait(text)
    return happened(turn, "lose_trait", character, note, what=text)


def set_counter(turn: Turn, character: Character, name: str, value: int, note: str = "") -> Entry:
    before = character.counters
    character.set_counter(checked_name(name), value)
    if character.counters == before:
        raise Refusal(f"{name} is already {value:,}. Add with +1, or take away with -1.")
    return happened(turn, "count", character, note)
