"""A campaign as a book, a chapter a session: all of it for its player, or what a guest may read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.urls import reverse

from journal.entries.events import EVENTS, Event
from journal.entries.log import Shown, shown
from journal.entries.story import Illustration, Prose, SceneStart, SessionStart
from journal.entries.telling import Telling
from journal.interfaces.cards import Card
from journal.interfaces.facts import KINDS, Facts
from journal.models import Campaign, Entry, Session
from journal.models.entry import EntryQuerySet
from journal.text.mentions import without_brackets

# Named one by one, so that a new kind of entry stays private until someone decides otherwise.
STORY_KINDS = (Prose.kind, SceneStart.kind, Illustration.kind)
_ALWAYS_TOLD = (Prose.kind, Illustration.kind)


@dataclass(frozen=True)
class Chapter:
    session_id: int
    number: int
    title: str
    url: str
    scenes: list[Shown] = field(default_factory=list)

    def __str__(self) -> str:
        return str(Session(number=self.number, title=self.title))


@dataclass(frozen=True)
class Book:
    """Pages get every word through here, so this is the one place that says what is shared."""

    campaign: Campaign
    public: bool = False
    telling: Telling = Telling.ROLLS

    def __post_init__(self) -> None:
        if self.public and self.telling == Telling.ROLLS:
            raise ValueError("A guest is never shown the rolls.")

    @property
    def root(self) -> str:
        if self.public:
            return reverse("shared", args=[self.campaign.share_token])
        return reverse("story", args=[self.campaign.pk])

    @property
    def entries(self) -> EntryQuerySet:
        entries = self.campaign.entries.filter(session__exists=True)
        if self.telling == Telling.STORY:
            return entries.in_story().filter(kind__in=STORY_KINDS)
        if self.telling == Telling.NARRATIVE:
            # Those that may be told. Only an entry's own narration can say for certain.
            told = [key for key, event in EVENTS.items() if event.story]
            may_be_told = ~Q(kind__in=(SessionStart.kind, Event.kind)) | Q(data__event__in=told)
            return entries.in_story().filter(may_be_told)
        return entries.on_page()

    @property
    def sessions(self) -> QuerySet[Session]:
        """A guest is not shown a session that has no story in it."""
        sessions = self.campaign.sessions.filter(exists=True, trashed_at=None)
        return sessions.exclude(pk__in=self._silent_sessions) if self.public else sessions

    @cached_property
    def _silent_sessions(self) -> set[int]:
        written = self.entries.filter(session=OuterRef("pk"), kind__in=_ALWAYS_TOLD)
        unwritten = self.campaign.sessions.filter(~Exists(written))
        rolls: dict[int, list[int]] = {pk: [] for pk in unwritten.values_list("pk", flat=True)}
        if rolls:
            entries = self.entries.filter(session__in=rolls).exclude(kind=SceneStart.kind)
            for session, pk in entries.values_list("session", "pk"):
                rolls[session].append(pk)
        return self._silent(rolls)

    def _empty_scenes(self, entries: EntryQuerySet) -> set[int]:
        """Their entries' ids."""
        rolls: dict[int, list[int]] = {}
        for _, rows in groupby(entries.values_list("session", "pk", "kind"), itemgetter(0)):
            scene = 0
            for _, pk, kind in rows:
                if kind == SceneStart.kind:
                    scene, rolls[pk] = pk, []
                elif kind in _ALWAYS_TOLD:
                    rolls.pop(scene, None)
                elif scene in rolls:
                    rolls[scene].append(pk)
        return self._silent(rolls)

    def _silent(self, rolls: dict[int, list[int]]) -> set[int]:
        """Of these sessions or scenes, each with its entries' ids, those in which none is told.

        Only an entry itself can say, and one is enough, so they are loaded a few at a time.
        """
        start = 0
        while wanted := [pk for ids in rolls.values() for pk in ids[start : 2 * start + 1]]:
            # Not `campaign.entries`, which would tempt SQLite to walk the whole journal.
            loaded = self.campaign.adopt(list(Entry.objects.in_bulk(wanted).values()))
            told = {e.pk for e in loaded if e.narration() or e.facts.opens_chapter()}
            rolls = {key: ids for key, ids in rolls.items() if told.isdisjoint(ids)}
            start = 2 * start + 1
        return set(rolls)

    def chapters(self, sessions: QuerySet[Session]) -> list[Chapter]:
        # A session's title is the text of its opening entry, which may be out of the story.
        set_aside = Entry.objects.filter(session=OuterRef("pk"), kind=SessionStart.kind, aside=True)
        title = Case(When(Exists(set_aside), then=Value("")), default=F("title"))
        rows = sessions.values_list(
            "pk", "number", "title" if self.telling == Telling.ROLLS else title
        )
        root = self.root
        return [
            Chapter(pk, number, without_brackets(title), f"{root}{number}/")
            for pk, number, title in rows
        ]

    def with_scenes(self, chapters: Iterable[Chapter]) -> list[Chapter]:
        by_session = {chapter.session_id: chapter for chapter in chapters}
        entries, scenes = self.entries.filter(session__in=by_session), defaultdict(list)
        empty = set() if self.telling == Telling.ROLLS else self._empty_scenes(entries)
        openers = [k for k, kind in KINDS.items() if kind.opens_chapter is not Facts.opens_chapter]
        for each in shown(entries.filter(kind__in=(SceneStart.kind, *openers))):
            if title := each.entry.facts.opens_chapter():
                scenes[each.entry.session_id].append(replace(each, card=Card("scene", title)))
            elif each.scene and each.entry.pk not in empty:
                scenes[each.entry.session_id].append(each)
        return [replace(chapter, scenes=scenes[pk]) for pk, chapter in by_session.items()]
