"""Writing a result's words as row text, with its nested rolls in braces."""

import re
from collections.abc import Mapping

from rolls.names import fold, shorten
from rolls.tables.braces import ARTICLE, ROLL_TWICE, plain
from rolls.tables.readers.words import MARK, printable, rollable_dice

_NESTED = re.compile(MARK.pattern + r"|(?<!\{)\{([^{}\x01-\x03]{1,200})\}")
_SPECIAL = re.compile("[{}\x01-\x03]")
_TWICE = re.compile(r"(?:re-?)?roll (?:again )?twice(?: more)?(?: on this table)?[.!]?", re.I)


def row_text(words: str, names: Mapping[str, str], notes: list[str]) -> str:
    """`names` holds each table's name under its folded keys. Calls that fail go in `notes`."""
    if not _SPECIAL.search(words):
        return "{Roll twice}" if _TWICE.fullmatch(words) else words
    written, place = [], 0
    for nested in _NESTED.finditer(words):
        written += [plain(printable(words[place : nested.start()])), _slot(nested, names, notes)]
        place = nested.end()
    return "".join([*written, plain(printable(words[place:]))])


def _slot(nested: re.Match[str], names: Mapping[str, str], notes: list[str]) -> str:
    key, label, typed = nested.groups()
    if typed is not None and (fold(typed) in (ROLL_TWICE, ARTICLE) or rollable_dice(typed)):
        return nested[0]
    if key == "":
        return f"{{{label}}}"
    if name := names.get(fold(key or typed)):
        return f"{{{name}}}"
    words = nested[0] if key is None else label or key
    notes.append(f"“{shorten(words)}” is not a table in this import, so it stays as plain words.")
    return plain(words)
