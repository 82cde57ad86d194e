"""What titles and column headings say: a table's dice, and its name."""

import re

from rolls.names import fold
from rolls.tables.readers.words import rollable_dice, unmarked

_DIE = r"\d{0,3}d(?:\d{1,7}|%|f)"
_DICE = rf"{_DIE}(?:k[hl]\d?)?(?: ?[-+−] ?(?:{_DIE}|\d{{1,3}})){{0,3}}"
_STATED = re.compile(
    rf"[(\[]?(?<!\w)(?:(?:dice|roll) ?:? ?)?({_DICE})(?![\w%])(?: roll\b)?[)\]]?", re.IGNORECASE
)
_ROLL = re.compile(r"(?:(?:die|dice) )?rolls?|die|dice|range|#|no\.?|nr\.?|number|%", re.I)
_GENERIC = re.compile(r"(?:results?|outcomes?|text|entry|entries|description|table|value)?", re.I)


def dice_and_name(title: str) -> tuple[str, str]:
    """“d100 Rumours” and “Rumours (d100)” both give d100 and Rumours."""
    title = unmarked(title)
    stated = _STATED.search(title) if len(title) <= 200 else None
    if not stated or not (dice := rollable_dice(stated[1])):
        return "", title.strip(" :")
    if stated.start() and stated.end() < len(title.rstrip(":.")):
        return dice, title.strip(" :")
    return dice, (title[: stated.start()] + title[stated.end() :]).strip(" :-–—,|")


def is_roll_label(cell: str) -> bool:
    if len(cell) > 60:
        return False
    dice, rest = dice_and_name(cell)
    return bool(_ROLL.fullmatch(rest) or (dice and is_generic(rest)) or fold(cell)[:5] == "dice:")


def is_generic(label: str) -> bool:
    """A heading, such as “Result”, that would make a poor name."""
    return bool(_GENERIC.fullmatch(label))
