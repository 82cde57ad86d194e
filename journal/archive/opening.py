"""From a file's bytes to an archive's keys and values, or to what the file is instead."""

import json
import re
from typing import Any

from pydantic_core import from_json

from journal.archive.faults import checked, fault
from journal.archive.records import FORMAT, VERSION, ArchiveRecord
from rolls.names import shorten
from rolls.refusal import Refusal

_MAKE_ONE = "To make one, choose Archive on a campaign's Export page."
_TABLES = "Import it on a campaign's Tables page."
_BOOK = f"A book cannot be imported. {_MAKE_ONE}"
_BY_START = {
    rb"\A\s*\Z": ("empty", _MAKE_ONE),
    rb"\ASQLite format 3|\APGDMP": (
        "a database backup",
        "Bring it back with: solorpg restore FILE",
    ),
    rb"\APK.{28}mimetypeapplication/epub": ("an EPUB book", _BOOK),
    rb"\APK[\x03\x05]|\A\x1f\x8b": ("a zip", "If it holds a .json archive, unpack that first."),
    rb"\A%PDF": ("a PDF", _BOOK),
    rb"\A\s*<(?i:!doctype|html)": ("a web page", _BOOK),
    rb"(?m)^format *= *\d|^\[\[(table|generator|procedure)\]\]": ("a pack of tables", _TABLES),
}
_BY_KEY = {
    "datasworn_version": ("a Datasworn file", _TABLES),
    "results": ("a Foundry table", _TABLES),
    "licence": ("a pack of tables", _TABLES),
}
# An escaped backslash before “u0000” is only text.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


def opened(content: bytes) -> ArchiveRecord:
    document = _parsed(_as_utf8(content))
    if document.get("format") != FORMAT:
        raise _foreign(next((_BY_KEY[key] for key in _BY_KEY if key in document), None))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise fault(("its heading", "version"), f"It should be a whole number, such as {VERSION}")
    if version > VERSION:
        raise Refusal(
            f"This archive comes from a newer solorpg: it has version {shorten(str(version), 12)}, "
            f"and this one reads up to version {VERSION}. Update solorpg to open it."
        )
    return checked(ArchiveRecord.model_validate, document, ("its outline",))


def _as_utf8(content: bytes) -> bytes:
    encoding = json.detect_encoding(content)
    try:
        return content if encoding == "utf-8" else content.decode(encoding).encode()
    except UnicodeDecodeError as error:
        raise fault((f"byte {error.start + 1:,}",), "That is not text") from None


def _parsed(content: bytes) -> dict[str, Any]:
    if not re.match(rb"\s*\{", content):
        start = content[:10_000]
        known = next((_BY_START[p] for p in _BY_START if re.search(p, start, re.S)), None)
        if not known and f'"{FORMAT}"'.encode() in content:
            raise fault(("line 1",), "Nothing may come before its opening brace")
        raise _foreign(known)
    try:
        document: dict[str, Any] = from_json(content, allow_inf_nan=False)
    except ValueError as error:
        reason, _, where = str(error).rpartition(" at ")
        if reason.startswith("EOF"):
            raise Refusal(
                f"This file is cut short: it stops at {where}. Copy or download it again, or "
                "export the campaign again."
            ) from None
        advice = ". Save the file as UTF-8" * ("unicode" in reason)
        raise fault((where,), f"It is not valid JSON: {reason}{advice}") from None
    if b"\\u0000" in content and (nul := _NUL.search(content)):
        line = content.count(b"\n", 0, nul.start()) + 1
        raise fault((f"line {line}",), "Text cannot hold the character \\u0000")
    return document


def _foreign(known: tuple[str, str] | None) -> Refusal:
    if known is None:
        return Refusal(f"This file is not a campaign's archive. {_MAKE_ONE}")
    return Refusal("This file is {}, not a campaign's archive. {}".format(*known))
