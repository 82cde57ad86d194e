"""The back of the book: the cast with their sheets as they stand, and the world."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from journal.models import Campaign, Page


@dataclass(frozen=True)
class Profile:
    name: str
    role: str  # A character's role, a page's kind, “threads” or “clocks”.
    concept: str = ""
    rows: Sequence[tuple[str, str]] = ()
    notes: str = ""  # Markdown.
    picture: int | None = None


@dataclass(frozen=True)
class Appendix:
    key: str
    title: str
    profiles: list[Profile]


def appendices(campaign: Campaign, only: set[int] | None, *, story_only: bool) -> list[Appendix]:
    """For part of a campaign, `only` numbers the subjects that appear in it."""
    everyone = sorted(campaign.characters.in_play(), key=lambda c: not c.is_player)
    cast = [c for c in everyone if c.is_player or only is None or c.number in only]
    if story_only:
        return [Appendix("cast", "The cast", _introductions(cast))]
    parts = [
        Appendix("cast", "The cast", [_sheet(campaign, character) for character in cast]),
        Appendix("world", "The world", _world(campaign, only)),
    ]
    return [part for part in parts if part.profiles]


def _introductions(cast: list[Character]) -> list[Profile]:
    """No sheets, which are mechanics, and no notes, which may hold what the story never told."""
    known = (c for c in cast if c.is_player or c.concept or c.picture)
    return [Profile(c.name, c.role, c.concept, picture=c.picture) for c in known]


def _sheet(campaign: Campaign, c: Character) -> Profile:
    return Profile(c.name, c.role, c.concept, campaign.sheets.rows(c), c.notes, c.picture)


def _world(campaign: Campaign, only: set[int] | None) -> list[Profile]:
    pages, threads, clocks = (
        [subject for subject in subjects.in_play() if only is None or subject.number in only]
        for subjects in (campaign.pages, campaign.threads, campaign.clocks)
    )
    lists = [
        Profile("Threads", "threads", rows=[(t.get_status_display(), t.name) for t in threads]),
        Profile("Clocks", "clocks", rows=[(f"{c.filled}/{c.segments}", c.name) for c in clocks]),
    ]
    return [*(profile for profile in lists if profile.rows), *map(_page, pages)]


def _page(page: Page) -> Profile:
    kind = page.get_kind_display()
    return Profile(page.name, page.kind, kind, notes=page.notes, picture=page.picture)
