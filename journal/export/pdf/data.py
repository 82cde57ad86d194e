"""The book as JSON for typst. All of its text is data there, so none of it can be markup."""

import re
import unicodedata
from typing import Any

from journal.cards import Card, Line
from journal.export.appendix import Profile
from journal.export.book import ASIDE, Book, Chapter
from journal.export.outline import Node, outline
from journal.export.text import WEB_ADDRESS, printable
from journal.log import Shown

_LONG_WORD = re.compile(r"[!-~\u00a1-\u02ff\u0370-\u0482]{32,}")
_LONGEST_UNBROKEN = 600  # Characters in a roll that is kept on one page.


def book_data(book: Book) -> dict[str, Any]:
    return {
        "title": _text(book.title),
        "subtitle": _text(book.subtitle),
        "dates": book.dates,
        "chapters": [_chapter(book, chapter) for chapter in book.chapters],
        "appendices": [
            {"title": part.title, "profiles": [_profile(book, p) for p in part.profiles]}
            for part in book.appendices
        ],
    }


def _chapter(book: Book, chapter: Chapter) -> dict[str, Any]:
    return {
        "label": chapter.label,
        "heading": _text(chapter.heading),
        "title": _text(chapter.title),
        "listed_as": _text(chapter.listed_as),
        "date": chapter.date + f" · {ASIDE}" * chapter.aside,
        "recap": [(_text(line.label), _text(line.text)) for line in chapter.recap],
        "passages": [
            {"form": p.card.form, "aside": ASIDE * p.entry.aside} | _passage(book, p)
            for p in chapter.passages
        ],
    }


def _passage(book: Book, passage: Shown) -> dict[str, Any]:
    card = passage.card
    match card.form:
        case "prose":
            return {"prose": _prose(outline(card.title, passage.entry.mentions))}
        case "scene":
            return {"title": _text(card.title), "number": passage.scene}
        case "picture":
            return {"title": _text(card.title), "picture": _picture(book, card.picture)}
        case "roll":
            return _thrown(card) | {
                "title": _text(card.title),
                "detail": _text(card.subtitle),
                "verdict": _text(card.verdict),
                "table": card.source == "table",
                "lines": [
                    _thrown(line) | {"label": _text(line.label), "text": _text(line.text)}
                    for line in card.lines
                ],
                "changes": _text(" · ".join(card.changes)),
                "long": len(card.plain_text) + len(card.dice) > _LONGEST_UNBROKEN
                or card.plain_text.count("\n") + len(card.lines) > 8,
            }
    words = " · ".join(filter(None, (card.title, card.detail, *card.changes)))
    return {"title": _text(words), "meter": card.meter}


def _thrown(thrown: Card | Line) -> dict[str, Any]:
    dice = [
        (die.face if die.sides == 6 else die.shown, die.dropped, is_foes)
        for roll, is_foes in ((thrown.dice, False), (thrown.foe_dice, True))
        for die in roll
    ]
    return {"dice": dice, "tone": thrown.tone}


def _profile(book: Book, profile: Profile) -> dict[str, Any]:
    return {
        "name": _text(profile.name),
        "concept": _text(profile.concept),
        "rows": [(_text(label), _text(value)) for label, value in profile.rows],
        "notes": _prose(outline(profile.notes)),
        "picture": _picture(book, profile.picture),
    }


def _picture(book: Book, number: int | None) -> str | None:
    path = book.pictures.get(number or 0)
    return path.name if path else None


def _prose(nodes: list[Node]) -> list[Node]:
    return [_text(node) if isinstance(node, str) else _node(*node) for node in nodes]


def _node(kind: str, value: Any, children: list[Node]) -> Node:
    if kind == "link":
        value = value if WEB_ADDRESS.fullmatch(value) else None
    elif kind in ("fence", "code_inline"):
        value = _text(value.removesuffix("\n"))
    return [kind, value, _prose(children)]


def _text(text: str) -> str:
    """With places to break a word that would otherwise run off the page."""

    def breakable(word: re.Match[str]) -> str:
        return "\u200b".join(re.findall(".{1,8}", word[0]))

    return _LONG_WORD.sub(breakable, unicodedata.normalize("NFC", printable(text)))
