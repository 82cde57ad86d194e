"""Saving a plan as a new campaign: all of it, or nothing, as for an archive."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, time
from pathlib import PurePosixPath

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from characters.models import Character
from characters.subject import Subject
from journal.archive.saving import keep_holder, save_rows
from journal.campaigns.starting import repin
from journal.entries.pictures import redrawn
from journal.entries.story import Illustration, Prose, SceneStart, SessionStart
from journal.interfaces.changes import Change
from journal.interfaces.facts import Facts
from journal.models import Campaign, Clock, Entry, Page, Session, Thread
from journal.models.entry import SPACING
from journal.moving_in.plan import Plan, PlannedEntry, PlannedPage, PlannedSession
from rolls.names import fold, shorten
from rolls.refusal import Refusal
from solorpg import destroying


def save_plan(plan: Plan, owner: User, *, name: str, hero: str, rules: str) -> Campaign:
    """The `hero` is the page of that name, if there is one. Their sheet starts blank."""
    campaign = Campaign(name=name, rules=rules, builtin_packs=["fantasy"])
    with destroying.holding_account() as holder:
        campaign.owner = holder
        campaign.save()
        repin(campaign, had=())
        save_rows(_Rows(plan, campaign).all(hero), holder)
        with transaction.atomic():
            keep_holder(holder)
            campaign.owner = owner
            campaign.save()
    return campaign


class _Rows:
    def __init__(self, plan: Plan, campaign: Campaign) -> None:
        self._plan, self._campaign = plan, campaign
        self._pictures: dict[PurePosixPath | None, Illustration] = {}

    def all(self, hero: str) -> Iterator[Model]:
        """Each after the rows that it refers to."""
        campaign, pages = self._campaign, list(self._plan.pages)
        played = next((page for page in pages if fold(page.name) == fold(hero)), None)
        if played is None:
            pages.append(played := PlannedPage(len(pages) + 1, hero))
        played.kind, campaign.active, campaign.last_subject = "player", played.number, len(pages)
        for path, read in self._plan.pictures.items():
            yield self._picture(path, read)
        yield from map(self._subject, pages)
        sessions = self._plan.sessions or [PlannedSession(1, "", None)]
        # One with no date takes its neighbour's. Dated today, it would come after all the rest.
        day = next((session.day for session in sessions if session.day), None)
        for nth, session in enumerate(sessions):
            day = session.day or day
            yield from self._session(replace(session, day=day), is_first=nth == 0)

    def _picture(self, path: PurePosixPath, read: Callable[[], bytes]) -> Model:
        try:
            picture = redrawn(io.BytesIO(read()))
        except Refusal as refusal:
            raise Refusal(f"“{shorten(str(path), 100)}”: {refusal}") from None
        picture.campaign, picture.number = self._campaign, self._campaign.next_subject()
        self._pictures[path] = Illustration(
            picture=picture.number, width=picture.width, height=picture.height
        )
        return picture

    def _subject(self, page: PlannedPage) -> Subject:
        common = {"campaign": self._campaign, "number": page.number, "name": page.name}
        if page.kind == "thread":
            return Thread(status=page.status.lower(), **common)
        if page.kind == "clock":
            filled, segments = map(int, page.status.split("/"))
            return Clock(filled=min(filled, segments), segments=segments, **common)
        portrait = self._pictures.get(page.picture)
        common |= {"notes": page.notes, "mentions": page.mentions}
        common["picture"] = portrait.picture if portrait else None
        if page.kind not in ("player", "npc"):
            return Page(kind=page.kind, **common)
        character = Character(role=page.kind, concept=page.description, **common)
        self._campaign.game.sheet.begin(character)
        return character

    def _session(self, planned: PlannedSession, *, is_first: bool) -> Iterator[Model]:
        session = Session(campaign=self._campaign, number=planned.number, title=planned.title)
        if planned.day:  # At noon, which is the same day in most other time zones.
            session.started_at = timezone.make_aware(datetime.combine(planned.day, time(12)))
            self._campaign.created_at = min(self._campaign.created_at, session.started_at)
        yield session
        if planned.title or not is_first:
            start = PlannedEntry("scene", planned.title, planned.mentions, planned.aside)
            # Undoing it takes its session away, as in play. But a campaign always has its first.
            made = Change(
                "session", session.number, str(session), "exists", before=False, after=True
            )
            yield from self._entry(session, SessionStart(), start, [] if is_first else [made])
        for entry in planned.entries:
            facts = SceneStart() if entry.form == "scene" else Prose()
            yield from self._entry(session, self._pictures.get(entry.picture, facts), entry, [])

    def _entry(
        self, session: Session, facts: Facts, planned: PlannedEntry, changes: list[Change]
    ) -> Iterator[Model]:
        campaign = self._campaign
        campaign.last_entry += 1
        entry = Entry(
            campaign=campaign,
            session=session,
            number=campaign.last_entry,
            position=campaign.last_entry * SPACING,
            created_at=session.started_at,
            kind=facts.kind,
            text=planned.text,
            data=facts.model_dump(mode="json"),
            changes=[change.as_stored() for change in changes],
            mentions=planned.mentions,
            aside=planned.aside,
        )
        entry.facts = facts
        entry.derive()
        yield entry
        yield from entry.new_appearances()
