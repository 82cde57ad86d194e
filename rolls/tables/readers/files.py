"""From a file's bytes to its text, or a refusal that says what the file is."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from rolls.refusal import Refusal

MAX_BYTES = 20 * 1024 * 1024
# Offered every encoding, a short list is as likely to be read as Urdu as German.
_UNICODE = ("utf_8", "utf_16")
_GUESSES = {"cp1252": "Western European", "cp1251": "Cyrillic"}
_WORKBOOK = "a workbook. Copy the cells and paste them here, or save the sheet as CSV."
_DOCUMENT = "a word-processor document. Open it, copy the table and paste it here."
_KINDS = {
    rb"\s{0,9}%PDF-": "a PDF. Open it, copy the table and paste it here.",
    rb"PK\x03\x04.*?(?:xl/workbook|xl/worksheets|opendocument\.spreadsheet)": _WORKBOOK,
    rb"PK\x03\x04.*?(?:word/document|opendocument\.text)|\{\\rtf": _DOCUMENT,
    rb"\xd0\xcf\x11\xe0": "an old Office workbook or document. Copy the cells and paste them here.",
    rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|7z\xbc\xaf|Rar!\x1a": (
        "a zip or another compressed file. Unpack it, and bring the table files that are inside."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\0{4}|\0...ftyp": (
        "a picture. Type or paste its table here as text, one result on each line."
    ),
    rb"SQLite format 3\0": "a database. Export the table from it as CSV, and bring that.",
}


def refuse_oversized(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("This is over 20 MB, the limit for a table file. Split it into parts.")


def text_of(data: bytes) -> tuple[str, list[str]]:
    """The text, with a note where its encoding was a guess."""
    refuse_oversized(len(data))
    for signature, kind in _KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"This is {kind}")
    # With any threshold, emoji or a few short words can get sound UTF-8 thrown out as noise.
    matches = from_bytes(
        data, threshold=math.inf, cp_isolation=[*_UNICODE, *_GUESSES], preemptive_behaviour=False
    )
    best = min(matches, key=_doubt, default=None)
    if best is None:
        raise Refusal(
            "This file is not text that solorpg can read. Save it as UTF-8 text or CSV, or copy "
            "the table and paste it here."
        )
    guess = _GUESSES.get(best.encoding)
    note = f"The file was read as {guess} text. If its letters look wrong, paste it instead."
    return str(best), [note] if guess else []


def _doubt(match: CharsetMatch) -> tuple[bool, float, bool]:
    """Bytes are hardly ever sound Unicode by chance. Western wins a tie: “señor”, not “seсor”."""
    return match.encoding not in _UNICODE, match.chaos, match.encoding != "cp1252"
