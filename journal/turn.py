"""One action's hold on a campaign: it loads what the action needs, and records what changed."""

from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Max, Q
from django.utils import timezone

from characters.models import Character
from journal.changes import Change
from journal.facts import Facts, Who
from journal.linking import link_mentions
from journal.models import Appearance, Campaign, Clock, Entry, Session, Thread
from journal.models.entry import SPACING
from journal.undo import give_up_redo
from rolls.dice import Dice
from rolls.refusal import Refusal
from rolls.schema import MAX_TEXT
from rolls.tables.library import Library

Ledgered = Campaign | Session | Character | Thread | Clock
L = TypeVar("L", Campaign, Session, Character, Thread, Clock)
S = TypeVar("S", Character, Thread, Clock)


class Turn:
    """Whatever is loaded through a turn is watched: change it, and `record` saves the difference.

    Actions give a field a new value and never mutate the old one, which the turn still holds.
    Whoever opens a turn locks the campaign first, and saves it afterwards.
    """

    def __init__(self, campaign: Campaign, dice: Dice | None = None) -> None:
        self.campaign = campaign
        self.dice = dice or Dice()
        self._watched: dict[tuple[str, int], tuple[Any, dict[str, Any]]] = {}
        self.watch(campaign)

    @cached_property
    def library(self) -> Library:
        return self.campaign.library()

    @cached_property
    def session(self) -> Session:
        return self.campaign.current_session() or self.new_session()

    @property
    def players(self) -> list[Character]:
        return [character for character in self._present() if character.is_player]

    @property
    def hero(self) -> Character:
        """The active character, or the first if that one is in the trash."""
        players = self.players
        return next((c for c in players if c.number == self.campaign.active), players[0])

    @property
    def stage(self) -> list[Character]:
        """The NPCs in the scene."""
        stage = self.campaign.stage
        return [c for c in self._present() if str(c.number) in stage and not c.is_player]

    @property
    def opponents(self) -> list[Character]:
        """Those in the scene who still stand, foes first."""
        standing = [character for character in self.stage if character.endurance]
        return sorted(standing, key=lambda character: character.role != Character.Role.FOE)

    def edge_against(self, foe: Character) -> int:
        return int(self.campaign.stage.get(str(foe.number), 0))

    def character(self, number: int) -> Character:
        found = next((c for c in self._present() if c.number == number), None)
        found = found or self.campaign.characters.in_play().filter(number=number).first()
        if found is None:
            raise Refusal("That character is no longer in the cast. Look in the trash.")
        return self.watch(found)

    def threads(self, status: str = "open") -> list[Thread]:
        return [self.watch(t) for t in self.campaign.threads.in_play().filter(status=status)]

    def clocks(self, status: str = "open") -> list[Clock]:
        return [self.watch(c) for c in self.campaign.clocks.in_play().filter(status=status)]

    def last_of(self, kind: str) -> Entry | None:
        """The newest entry of a kind that is on the page."""
        return self.campaign.entries.on_page().filter(kind=kind).order_by("number").last()

    def watch(self, thing: L) -> L:
        """The one copy of it that this turn works on."""
        watched: L = self._watched.setdefault(_key(thing), (thing, _values(thing)))[0]
        return watched

    def add(self, subject: S) -> S:
        """Bring a new subject into being, in a way that undo can take back."""
        subject.campaign, subject.number = self.campaign, self.campaign.next_subject()
        subject.exists = False
        self.watch(subject).exists = True
        return subject

    def new_session(self, title: str = "") -> Session:
        give_up_redo(self.campaign)  # An undone session gives its number back.
        last = self.campaign.sessions.aggregate(last=Max("number"))["last"] or 0
        self.session = self.campaign.sessions.create(number=last + 1, title=title)
        return self.session

    def record(self, facts: Facts, text: str = "") -> Entry:
        """Save every change made so far, and append the entry that accounts for them."""
        self.dice.finish()
        campaign = self.campaign
        give_up_redo(campaign)
        campaign.last_entry += 1
        campaign.played_at = timezone.now()
        entry = Entry(
            campaign=campaign,
            session=self.session,
            number=campaign.last_entry,
            position=campaign.last_entry * SPACING,
            kind=facts.kind,
            text=checked_text(text),
            data=facts.model_dump(mode="json"),
            changes=[asdict(change) for change in self._save_changes()],
            mentions=link_mentions(campaign, text, {}),
        )
        entry.facts = facts
        entry.derive()
        entry.save()
        Appearance.objects.bulk_create(entry.new_appearances())
        return entry

    @cached_property
    def _loaded(self) -> list[Character]:
        here = Q(role=Character.Role.PLAYER) | Q(number__in=list(self.campaign.stage))
        return [self.watch(c) for c in self.campaign.characters.in_play().filter(here)]

    def _present(self) -> list[Character]:
        """The player characters and the scene's NPCs, and any others that were asked for."""
        self._loaded  # noqa: B018
        watched = (thing for thing, _ in self._watched.values() if isinstance(thing, Character))
        return sorted((c for c in watched if c.exists and not c.trashed_at), key=lambda c: c.number)

    def _save_changes(self) -> list[Change]:
        changes = []
        for (on, number), (thing, before) in self._watched.items():
            after = _values(thing)
            for field in after:
                if before[field] != after[field]:
                    name = "" if thing is self.campaign else str(thing)
                    changes.append(Change(on, number, name, field, before[field], after[field]))  # type: ignore[arg-type]
            if before != after and thing is not self.campaign:
                thing.save()
            before.update(after)
        return changes


def who(subject: Character | Thread | Clock) -> Who:
    return Who(number=subject.number, name=subject.name)


def checked_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"An entry can have {MAX_TEXT:,} characters, and this has {len(text):,}. "
            "Send it in two parts."
        )
    return text


def _key(thing: Ledgered) -> tuple[str, int]:
    return type(thing).__name__.lower(), 0 if isinstance(thing, Campaign) else thing.number


def _values(thing: Ledgered) -> dict[str, Any]:
    return {field: getattr(thing, field) for field in thing.LEDGER_FIELDS}
