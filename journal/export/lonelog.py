"""The book in Lonelog 1.7, the solo-RPG community's notation: prose, and rolls in fences."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

from journal.cards import Card, Line
from journal.export.book import ASIDE, Book, Chapter
from journal.export.markup import Markup, quoted
from journal.export.tags import Tags, plain
from journal.export.text import dice_names, faces, one_line
from journal.log import Shown

_TAG = re.compile(r"(\\\[\\?#?\w+):")
_NOTATION = re.compile(r"^(?:(?=[@?(])|(?:d|tbl|gen)(?=:)|S(?=\d))", re.MULTILINE)


class _Prose(Markup):
    """Markdown in which nothing reads as notation. Its escapes vanish when it is shown."""

    def escaped(self, text: str) -> str:
        text = super().escaped(text.replace("->", "→").replace("=>", "⇒"))
        return _TAG.sub(r"\1\\:", text)

    def unblocked(self, text: str) -> str:
        def escape(start: re.Match[str]) -> str:
            return "&#83;" if start[0] == "S" else f"{start[0]}\\"

        return _NOTATION.sub(escape, super().unblocked(text))

    def fence(self, code: str) -> str:
        return quoted(self.lines(code))  # Here, a fence means notation.


_prose = _Prose()


def write(book: Book, file: BinaryIO) -> None:
    file.write(("\n\n".join(filter(None, _blocks(book))) + "\n").encode())


def _blocks(book: Book) -> Iterator[str]:
    tags = Tags(book.campaign)
    yield _front_matter(book)
    yield f"# {_prose.words(book.title)}"
    for chapter in book.chapters:
        yield from _opening(chapter)
        for is_story, passages in groupby(chapter.passages, lambda p: p.card.is_story):
            if is_story:
                yield from map(_story, passages)
            else:
                yield _fenced("\n".join(_mechanics(passage, tags)) for passage in passages)
    for part in book.appendices:
        yield f"## {part.title}"
        if book.story_only:
            for profile in part.profiles:
                yield _prose.words(": ".join(filter(None, (profile.name, profile.concept))))
        else:
            yield _fenced(map(tags.of_profile, part.profiles))


def _front_matter(book: Book) -> str:
    words = {
        "title": book.title,
        "ruleset": f"solorpg {book.campaign.get_rules_display()}",
        "pcs": ", ".join(book.heroes),
    }
    # A JSON string is a YAML string too, whatever it holds.
    lines = [f"{key}: {json.dumps(one_line(v), ensure_ascii=False)}" for key, v in words.items()]
    start = book.chapters[0].day if book.chapters else book.campaign.created_at.date()
    return "\n".join(("---", *lines, f"start_date: {start}", "---"))


def _opening(chapter: Chapter) -> Iterator[str]:
    yield f"## {chapter.label}\n*Date: {chapter.day}*"
    yield f"(note: {ASIDE})" * chapter.aside
    yield chapter.title and f"**Title:** {_prose.words(chapter.title)}"
    recap = "; ".join(f"{line.label}: {line.text}" for line in chapter.recap)
    yield recap and f"**Recap:** {_prose.words(recap)}"


def _story(passage: Shown) -> str:
    card, mark = passage.card, f"(note: {ASIDE})\n\n" * passage.entry.aside
    if card.form == "prose":
        text = _prose.prose(card.title, passage.entry.mentions)
        return quoted(mark + text) if mark else text
    title = _prose.words(card.title)
    if card.form == "scene":
        return f"{mark}### S{passage.scene}" + f" *{title}*" * bool(title)
    return f"{mark}(picture: {title or 'no caption'})"


def _fenced(groups: Iterator[str]) -> str:
    return "```\n{}\n```".format("\n\n".join(groups))


def _mechanics(passage: Shown, tags: Tags) -> Iterator[str]:
    card = passage.card
    if passage.entry.aside:
        yield f"(note: {ASIDE})"
    told = card.changes
    if card.form == "roll":
        yield from _table(card) if card.source == "table" else _verdict(card)
    else:
        told = (card.title, card.detail, *told)
    words, marks = plain(" · ".join(filter(None, told))), tags.of_entry(passage.entry, card)
    if words or marks:
        yield " ".join(filter(None, ("=>", words, *marks)))


def _verdict(card: Card) -> Iterator[str]:
    title, verdict, dice = plain(card.title), plain(card.verdict).replace("…", "..."), _dice(card)
    note = card.detail
    if card.source == "oracle":
        yield from (f"? {title}", f"-> {verdict} ({dice})")
    elif card.source == "dice":
        roll = f"{plain(card.term)}[{_faces(card)}]" if card.dice else plain(card.term)
        yield from (f"@ {title}", f"d: {roll}={verdict}")
    else:
        working, _, note = card.detail.partition(" · ")
        working = plain(working).replace(" against ", " vs ")
        sum_shown = bool(card.dice and not card.term)  # The working then starts with their total.
        roll = f"{dice}={working}" if sum_shown else f"{plain(card.term)} {dice} {working}"
        yield from (f"@ {title}", f"d: {one_line(roll)} -> {verdict}")
    if note:
        yield f"(note: {plain(note)})"
    for line in card.lines:
        yield f"=> {plain(line.text)}" + f" ({_dice(line)})" * bool(line.dice)


def _table(card: Card) -> Iterator[str]:
    head = one_line(f"tbl: {plain(card.title)} {_dice(card)}")
    parts = [line for line in card.lines if line.label]
    results = [card.verdict, *(line.text for line in card.lines if not line.label)]
    result = " / ".join(map(plain, filter(None, results)))
    yield f"{head} -> {result}" if result else head
    for line in parts:
        yield "  " + one_line(f"{plain(line.label)}: {_dice(line)} -> {plain(line.text)}")
    yield f"(note: {plain(card.subtitle)})"


def _dice(thrown: Card | Line) -> str:
    """“d6=4”, or with several, “3d6[2, 3, 6 dropped]”."""
    roll, foe = thrown.dice, thrown.foe_dice
    if not roll:
        return ""
    shown = f"={_faces(thrown)}" if len(roll) == 1 else f"[{_faces(thrown)}]"
    return dice_names(roll) + shown + f", foe {dice_names(foe)}={faces(foe, str)}" * bool(foe)


def _faces(thrown: Card | Line) -> str:
    return faces(thrown.dice, "{} dropped".format)
