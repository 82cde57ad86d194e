"""The book as a PDF, typeset by other processes, which take their memory with them when they end.

Typst holds a whole document in memory, at some 250 bytes for each byte of our data. So a long book
is set a volume at a time, and the last run binds those pages in under their running heads.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from shutil import copyfile, copyfileobj
from threading import BoundedSemaphore
from typing import Any, BinaryIO

from journal.export.book import Book
from journal.export.formats import NoFont
from journal.export.pdf.data import book_data
from rolls.refusal import Refusal
from solorpg.assets import ASSETS

VOLUME = 700_000  # Characters of JSON: about 2,500 entries.

Part = dict[str, Any]  # A chapter, or as much of one as fits in a volume.

_PRESSES = BoundedSemaphore(2)  # Each book takes a core and some hundreds of megabytes.


def write(book: Book, file: BinaryIO) -> None:
    if not _PRESSES.acquire(blocking=False):
        raise Refusal("Other PDFs are being typeset just now. Try again in a minute.")
    try:
        _write(book, file)
    finally:
        _PRESSES.release()


def _write(book: Book, file: BinaryIO) -> None:
    folder, data = book.folder, book_data(book)
    for template in (ASSETS / "templates/journal/export/pdf").iterdir():
        copyfile(template, folder / template.name)
    _save(folder / "book.json", data)
    if missing := _run("fonts.py", folder, ASSETS / "static/fonts"):
        raise NoFont(_lacking(missing))
    *volumes, _ = _volumes(data["chapters"])
    for number, parts in enumerate(volumes):
        _set_ahead(parts, folder / f"volume-{number}.pdf")
    _save(folder / "book.json", data)
    _run("typeset.py", folder / "book.typ", folder / "book.pdf")
    with (folder / "book.pdf").open("rb") as made:
        copyfileobj(made, file)


def _volumes(chapters: list[Part]) -> Iterator[list[Part]]:
    """Divides each chapter into `parts`. Only a very long one gets more than one."""
    volume: list[Part] = []
    size = 0
    for chapter in chapters:
        passages, chapter["parts"] = chapter.pop("passages"), []
        for run, weight in _runs(passages):
            if volume and size + weight > VOLUME:
                yield volume
                volume, size = [], 0
            opening = {key: chapter[key] for key in ("label", "title", "date", "recap")}
            volume.append({"opening": None if chapter["parts"] else opening, "passages": run})
            chapter["parts"].append(volume[-1])
            size += weight
    yield volume


def _runs(passages: list[Any]) -> Iterator[tuple[list[Any], int]]:
    start = size = 0
    for index, passage in enumerate(passages):
        if size > VOLUME:
            yield passages[start:index], size
            start, size = index, 0
        size += len(json.dumps(passage, ensure_ascii=False))
    yield passages[start:], size


def _set_ahead(parts: list[Part], pdf: Path) -> None:
    """Afterwards each part holds its finished pages in place of its passages."""
    _save(pdf.with_name("volume.json"), parts)
    ends = _run("typeset.py", pdf.with_name("volume.typ"), pdf)
    for part, after, last in zip(parts, [0, *ends[:-1]], ends, strict=True):
        part.clear()
        part.update(file=pdf.name, pages=list(range(after + 1, last + 1)))


def _save(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")


def _run(script: str, *paths: Path) -> Any:
    command = [sys.executable, "-X", "utf8", "-P", Path(__file__).with_name(script), *paths]
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2] or "it may have run out of memory"
        raise Refusal(f"The PDF could not be made ({why}). Try fewer sessions, or HTML.")
    return json.loads(done.stdout)


def _lacking(characters: list[str]) -> str:
    named = ", ".join(f"{character} (U+{ord(character):04X})" for character in characters[:8])
    return (
        f"The computer that runs solorpg has no font for {named}"
        f"{' and others' * (len(characters) > 8)}, so the PDF would show boxes. "
        "Install a font that has them, such as Noto, or export as HTML."
    )
