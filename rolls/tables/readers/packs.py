"""Our own pack files."""

import re

from rolls.refusal import Refusal
from rolls.tables.packfile import read_pack
from rolls.tables.readers.reading import Found, Reading
from rolls.tables.values import Generator, Table

FORMAT = "solorpg pack"
_FIRST_LINE = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
_OPENING = re.compile(
    r"""\s*(?:["']?(?:format|name|author|licen[cs]e|about)["']?\s*=\s*["'\d]"""
    r"|\[\[(?:table|generator|procedure)\]\])"
)


def is_pack(text: str) -> bool:
    first = _FIRST_LINE.search(text)
    return bool(first and _OPENING.match(first[0]))


def read(text: str) -> Reading:
    pack = read_pack(text.encode(errors="replace").decode())
    if not pack.contents:
        raise Refusal("This pack has no tables in it. Add a [[table]], and bring it again.")
    return Reading(
        FORMAT,
        pack.name,
        tuple(Found(item) for item in pack.contents if isinstance(item, Table)),
        author=pack.author,
        licence=pack.licence,
        about=pack.about,
        generators=tuple(item for item in pack.contents if isinstance(item, Generator)),
    )
