"""The entries and subjects that have every one of the typed words."""

from dataclasses import dataclass
from functools import reduce
from operator import add

from django.db.models import Q, Value
from django.db.models.functions import Length, StrIndex

from journal.mentions import without_brackets
from journal.models import Campaign, Entry
from journal.search.snippets import snippet
from journal.world.subjects import Glance, every_kind
from rolls.names import fold

MAX_QUERY = 200
ENTRIES_AT_ONCE = 20


@dataclass(frozen=True)
class EntryHit:
    entry: Entry
    words: str  # HTML, with the matches marked.


@dataclass(frozen=True)
class SubjectHit:
    glance: Glance
    name: str
    words: str


def words_of(typed: str) -> list[str]:
    """Longest first: it is likely the rarest, so most rows fail on it."""
    words = fold(typed[:MAX_QUERY].replace("\0", " ")).split()
    return sorted(dict.fromkeys(words), key=len, reverse=True)[:MAX_QUERY]  # Folding can add.


def having(words: list[str]) -> Q:
    return Q(*(("folded__contains", word) for word in words))


def entries(campaign: Campaign, words: list[str], before: int) -> tuple[list[EntryHit], bool]:
    """The newest of those numbered below `before`, and whether there are more."""
    found = campaign.entries.on_page().filter(having(words), number__lt=before)
    newest = list(found.select_related("session").order_by("-number")[: ENTRIES_AT_ONCE + 1])
    hits = [EntryHit(e, snippet(_read(e), words)) for e in newest[:ENTRIES_AT_ONCE]]
    return hits, len(newest) > ENTRIES_AT_ONCE


def subjects(
    campaign: Campaign, words: list[str], start: int, stop: int
) -> tuple[list[SubjectHit], bool]:
    """A name comes first in the folded text, so the earlier its words stand, the better a hit."""
    lateness = reduce(add, (StrIndex("folded", Value(word)) for word in words[:5]))
    found = [
        subject
        for kind in every_kind(campaign)
        for subject in kind.in_play()
        .filter(having(words))
        .annotate(lateness=lateness, length=Length("name"))
        .order_by("lateness", "length", "number")[: stop + 1]
    ]
    found.sort(key=lambda subject: (subject.lateness, subject.length, subject.number))
    hits = [
        SubjectHit(
            Glance(campaign, subject),
            snippet(subject.name, words, whole=True),
            snippet(_bare(" · ".join(filter(None, subject.searchable()[1:]))), words),
        )
        for subject in found[start:stop]
    ]
    return hits, len(found) > stop


def _read(entry: Entry) -> str:
    card = entry.card()
    return _bare(card.plain_text) if card.form == "prose" else card.plain_text


def _bare(markdown: str) -> str:
    return without_brackets(markdown).replace("*", "").replace("~~", "")
