"""What a session's opening recalls of earlier play. It keeps only the entries' numbers, so an edit
shows here too, and nothing that has been deleted lives on in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import BigIntegerField, QuerySet

from characters.fields import Number
from characters.models import Character
from journal.entries.story import Prose, Recalled, Reminder, SessionStart
from journal.interfaces.highlights import LOST, WON, Highlight
from journal.models import Campaign, Entry
from journal.models.entry import EntryQuerySet, numbered
from journal.text import prose
from solorpg.queries import prepared, prepared_rows

_MOST_OF_A_KIND = 4
_MOST_STARRED = 4
_MOST_REMINDERS = 3
_MOST_ENTRIES_READ = 1_000
_LAST_LINES = 280  # Characters.
_LABELS = {"won": "Won", "lost": "Lost", "found": "Found"}
_THREAD_ENDS = {"closed": WON, "abandoned": LOST}


@dataclass(frozen=True)
class Moment:
    words: str
    entry: Entry


@dataclass(frozen=True)
class Previously:
    moments: dict[str, list[Moment]]  # By their label: “Won”, “Starred”.
    last_lines: str
    reminders: list[str]

    def __bool__(self) -> bool:
        return bool(self.moments or self.last_lines or self.reminders)


def sessions_last_played(campaign: Campaign, count: int) -> list[int]:
    """Their ids, newest first. One in which nothing has happened does not count."""
    sessions: list[int] = []
    before = BigIntegerField.MAX_BIGINT
    while len(sessions) < count and (found := _last_played(campaign.pk, before)):
        ((before,),) = found
        sessions.append(before)
    return sessions


def to_recall(campaign: Campaign, sessions: list[int]) -> Recalled:
    """From the sessions last played, newest first."""
    highlighted: list[int] = []
    # An evening with nothing to show gives way to the one before it.
    for session in sessions:
        entries = campaign.adopt(_happenings(campaign.pk, session))
        chosen = _highlights(campaign, reversed(entries)).values()
        if highlighted := [moment.entry.number for moments in chosen for moment in moments]:
            break
    reminders = _reminders(campaign.pk, sessions[0]) if sessions else []
    return Recalled(
        highlights=tuple(dict.fromkeys(highlighted)),
        starred=tuple(number for (number,) in _starred(campaign.pk)),
        last_lines=tuple(number for (number,) in _last_prose(campaign.pk)),
        reminders=tuple(number for (number,) in reminders),
    )


def _page_backwards(campaign_id: int) -> EntryQuerySet:
    return Entry.objects.filter(campaign=campaign_id).on_page().reverse()


def _story_backwards(campaign_id: int) -> EntryQuerySet:
    return Entry.objects.filter(campaign=campaign_id).in_story().reverse()


@prepared_rows
def _last_played(campaign_id: int, before: int) -> QuerySet[Entry, Any]:
    played = _page_backwards(campaign_id).exclude(kind=SessionStart.kind)
    return played.filter(session__lt=before).values_list("session")[:1]


@prepared
def _happenings(campaign_id: int, session: int) -> QuerySet[Entry]:
    """An entry that changed nothing has won, lost and found nothing."""
    story = _story_backwards(campaign_id).filter(session=session, has_changes=True)
    read = story.only("campaign", "number", "kind", "text", "data", "changes", "effect")
    return read.exclude(kind=Prose.kind)[:_MOST_ENTRIES_READ]


@prepared_rows
def _starred(campaign_id: int) -> QuerySet[Entry, Any]:
    return _page_backwards(campaign_id).filter(starred=True).values_list("number")[:_MOST_STARRED]


@prepared_rows
def _last_prose(campaign_id: int) -> QuerySet[Entry, Any]:
    return _story_backwards(campaign_id).filter(kind=Prose.kind).values_list("number")[:2]


@prepared_rows
def _reminders(campaign_id: int, session: int) -> QuerySet[Entry, Any]:
    reminders = _page_backwards(campaign_id).filter(session=session, kind=Reminder.kind)
    return reminders.values_list("number")[:_MOST_REMINDERS]


@prepared_rows
def _players(campaign_id: int) -> QuerySet[Character, Any]:
    players = Character.objects.filter(campaign=campaign_id, role=Character.Role.PLAYER)
    return players.order_by().values_list("number")


def previously(campaign: Campaign, recalled: Recalled) -> Previously:
    found = numbered(campaign, {number for _, listed in recalled for number in listed})
    entries = sorted(found, key=lambda entry: (entry.session_id, entry.position))

    def among(listed: tuple[int, ...]) -> list[Entry]:
        return [entry for entry in entries if entry.number in listed]

    moments = _highlights(campaign, among(recalled.highlights))
    if starred := among(recalled.starred):
        moments["Starred"] = [Moment(_gist(entry), entry) for entry in starred]
    reminders = [entry.card().title for entry in among(recalled.reminders)]
    return Previously(moments, _last_lines(among(recalled.last_lines)), reminders)


def _highlights(campaign: Campaign, entries: Iterable[Entry]) -> dict[str, list[Moment]]:
    """In the order in which they happened. Of too many, the major and then the latest stay."""
    numbers = [number for (number,) in _players(campaign.pk)]
    found: dict[Highlight, Entry] = {}
    last_said = dict.fromkeys(_LABELS, "")
    for entry in entries:
        for highlight in _highlights_of(entry, numbers):
            before, last_said[highlight.about] = last_said[highlight.about], highlight.words
            if highlight.echoes and before.startswith(highlight.echoes):
                continue
            if highlight.part_of:
                found = {old: its for old, its in found.items() if not highlight.settles(old)}
            found[highlight] = entry
    moments = {}
    for about, label in _LABELS.items():
        own = [highlight for highlight in found if highlight.about == about]
        kept = sorted(own, key=lambda highlight: not highlight.minor)[-_MOST_OF_A_KIND:]
        if kept:
            moments[label] = [Moment(each.words, found[each]) for each in own if each in kept]
    return moments


def _highlights_of(entry: Entry, players: Iterable[int]) -> list[Highlight]:
    """What it says itself, and what its changes show under any game."""
    if entry.effect == Entry.Effect.VOID:
        return []
    found = list(entry.facts.highlights())
    # An entry that ends a case has better words for it than its thread has.
    has_its_own = any(not each.minor and each.about != "found" for each in found)
    for change in entry.ledger:
        if (change.on, change.field) == ("thread", "status"):
            if change.after in _THREAD_ENDS and not has_its_own:
                ending = _THREAD_ENDS[change.after]
                found.append(ending.saying(f"{change.after.capitalize()}: {change.name}"))
        elif change.on == "character":
            field = change.declared_field(entry.campaign.game)
            is_kept = isinstance(field, Number) and field.in_history
            if is_kept and change.after > change.before and change.number in players:
                found.append(WON.saying(f"{change.name} reaches {field.label} {change.after}"))
    return found


def _gist(entry: Entry) -> str:
    card = entry.card()
    result = card.verdict or next((line.text for line in card.lines), "")
    opening = card.opening(entry.mentions) or card.headline
    return f"{opening} · {result}" if result and card.form == "roll" else opening


def _last_lines(entries: list[Entry]) -> str:
    """As many whole sentences as fit, from the end."""
    is_unbroken = all(b.number == a.number + 1 for a, b in pairwise(entries))
    texts = (prose.plain(entry.text[-2000:], entry.mentions) for entry in entries)
    text = (" " if is_unbroken else " … ").join(texts)
    if len(text) <= _LAST_LINES:
        return text
    tail = text[-_LAST_LINES:]
    if sentence := re.search(r"(?:[.!?…][\"”’]?\s+|[。！？])(?=\S.{40})", tail):
        return tail[sentence.end() :]
    return "…" + tail.split(" ", 1)[-1]
