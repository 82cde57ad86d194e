"""Entries made ready to show, and the page of them that the play screen holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from journal.entries.previously import Previously, previously
from journal.entries.story import SceneStart, SessionStart
from journal.interfaces.cards import Card
from journal.models import Campaign, Entry
from solorpg.queries import prepared

PAGE = 30
FIRST_PAGE = 14  # About a screenful. The play screen fetches more once it has been drawn.


@dataclass(frozen=True)
class Shown:
    entry: Entry
    card: Card
    scene: int = 0  # Which of its session's scenes it begins, if any.

    @cached_property
    def previously(self) -> Previously | None:
        facts = self.entry.facts
        if not isinstance(facts, SessionStart):
            return None
        return previously(self.entry.campaign, facts.recalled)


@dataclass(frozen=True)
class LogPage:
    shown: list[Shown]
    has_older: bool = False
    has_newer: bool = False


def shown(entries: Iterable[Entry]) -> list[Shown]:
    """Scenes are numbered as they now stand, so that moving or deleting one leaves no gap."""
    entries = list(entries)
    scenes = [entry for entry in entries if entry.kind == SceneStart.kind]
    numbers: dict[int, int] = {}
    if scenes:
        counts = dict.fromkeys((scene.session_id for scene in scenes), 0)
        all_scenes = Entry.objects.on_page().filter(session__in=list(counts), kind=SceneStart.kind)
        for pk, session in all_scenes.values_list("pk", "session_id"):
            numbers[pk] = counts[session] = counts[session] + 1
    return [Shown(entry, entry.card(), numbers.get(entry.pk, 0)) for entry in entries]


def last(campaign: Campaign, count: int = 1) -> list[Entry]:
    """The entries at the foot of the page, the lowest first."""
    return campaign.adopt(_last(campaign.pk, count=count))


@prepared
def _last(campaign_id: int, *, count: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id).on_page().reverse()[:count]


def older(campaign: Campaign, than: Entry | None = None, count: int = PAGE) -> LogPage:
    """The entries just before one, or the newest of all."""
    page = campaign.entries.on_page().select_related("session")
    found = list((page.before(than) if than else page).reverse()[: count + 1])
    return LogPage(shown(reversed(found[:count])), has_older=len(found) > count)


def newer(campaign: Campaign, than: Entry, count: int = PAGE) -> LogPage:
    found = list(campaign.entries.on_page().select_related("session").after(than)[: count + 1])
    return LogPage(shown(found[:count]), has_newer=len(found) > count)


def around(campaign: Campaign, entry: Entry, count: int = PAGE) -> LogPage:
    before, after = older(campaign, entry, count // 2), newer(campaign, entry, count // 2)
    return LogPage(
        [*before.shown, *shown([entry]), *after.shown], before.has_older, after.has_newer
    )
