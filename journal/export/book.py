"""What an export holds, read once from the database so that every format tells the same story."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from django.db.models import QuerySet
from django.utils.dateformat import format as format_date

from journal.archive.snapshot import snapshot
from journal.cards import Card, Line
from journal.export.appendix import Appendix, appendices
from journal.log import Shown
from journal.models import Campaign, Entry, Session
from rolls.refusal import Refusal

ASIDE = "Out of the story"


@dataclass
class Chapter:
    number: int
    title: str
    day: date
    recap: tuple[Line, ...] = ()
    aside: bool = False  # Whether its opening, the title and recap, is out of the story.
    passages: list[Shown] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"Session {self.number}"

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def listed_as(self) -> str:
        """In the contents, where an untitled session goes by its first scene."""
        scenes = (passage.card.title for passage in self.passages if passage.scene)
        return self.title or next(filter(None, scenes), self.date)

    @property
    def date(self) -> str:
        return format_date(self.day, "j F Y")


@dataclass(frozen=True)
class Book:
    campaign: Campaign
    story_only: bool
    chapters: list[Chapter]
    appendices: list[Appendix]
    pictures: dict[int, Path]
    folder: Path  # Holds the pictures, and anything else that is needed only during the export.

    @property
    def title(self) -> str:
        return self.campaign.name

    @property
    def heroes(self) -> list[str]:
        return [p.name for part in self.appendices for p in part.profiles if p.role == "player"]

    @property
    def subtitle(self) -> str:
        *others, last = self.heroes or [self.title]
        if not others and last in self.title:
            return "A solo campaign"
        return f"The story of {', '.join(others)}{' and ' * bool(others)}{last}"

    @property
    def dates(self) -> str:
        ends = self.chapters[:1] + self.chapters[-1:]
        return " – ".join(dict.fromkeys(chapter.date for chapter in ends))


def sessions_of(campaign: Campaign) -> QuerySet[Session]:
    return campaign.sessions.filter(exists=True, trashed_at=None)


@snapshot()
def read_book(
    campaign: Campaign, folder: Path, *, story_only: bool = False, sessions: Collection[int] = ()
) -> Book:
    """Its pictures go to `folder`, not to memory. With no `sessions`, it has them all."""
    chosen = [s for s in sessions_of(campaign) if not sessions or s.number in sessions]
    if missing := set(sessions) - {session.number for session in chosen}:
        raise Refusal(f"There is no session {min(missing)}. It may be in the trash.")
    entries = campaign.entries.on_page().defer("folded", "created_at")
    chapters = _chapters(chosen, entries.filter(session__in=chosen), story_only)
    passages = [passage for chapter in chapters for passage in chapter.passages]
    only = _subjects(passages) if story_only or sessions else None
    back = appendices(campaign, only, story_only=story_only)
    used = {passage.card.picture for passage in passages}
    used |= {profile.picture for part in back for profile in part.profiles}
    pictures = _save_pictures(campaign, used, folder)
    return Book(campaign, story_only, chapters, back, pictures, folder)


def _chapters(sessions: list[Session], entries: Iterable[Entry], story_only: bool) -> list[Chapter]:
    chapters = {s.pk: Chapter(s.number, s.title, s.started_at.date()) for s in sessions}
    scenes = dict.fromkeys(chapters, 0)
    opened = set()
    for entry in entries:
        key, card = entry.session_id or 0, entry.card()
        if card.form == "session":
            opened.add(key)
            _open(chapters[key], entry, card, story_only)
        elif not story_only or (card.is_story and not entry.aside):
            is_scene = card.form == "scene"
            scenes[key] += is_scene
            chapters[key].passages.append(Shown(entry, card, scenes[key] * is_scene))
    return [c for key, c in chapters.items() if c.passages or c.title or key in opened]


def _open(chapter: Chapter, entry: Entry, card: Card, story_only: bool) -> None:
    chapter.title = "" if story_only and entry.aside else card.title
    if not story_only:
        chapter.recap, chapter.aside = card.lines, entry.aside


def _subjects(passages: list[Shown]) -> set[int]:
    entries = (passage.entry for passage in passages)
    return {n for entry in entries for n in (*entry.mentions.values(), *entry.facts.subjects())}


def _save_pictures(campaign: Campaign, numbers: set[int | None], folder: Path) -> dict[int, Path]:
    saved = {}
    wanted = campaign.pictures.filter(number__in=numbers - {None})
    for picture in wanted.iterator(chunk_size=4):
        suffix = "png" if picture.media_type == "image/png" else "jpg"
        saved[picture.number] = path = folder / f"{picture.number}.{suffix}"
        path.write_bytes(picture.content)
    return saved
