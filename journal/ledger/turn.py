"""One action's hold on a campaign: it loads what the action needs, and records what changed."""

import pickle
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from characters.figures import Figure
from characters.models import Character
from characters.subject import Subject
from journal.entries.events import Event
from journal.entries.linking import link_mentions, link_prose
from journal.entries.names import free_name
from journal.entries.story import Prose
from journal.interfaces.changes import Change
from journal.interfaces.facts import Facts, who
from journal.interfaces.tracked import kind_of, subject_kinds, tracked_kind
from journal.ledger.undo import give_up_redo
from journal.models import Campaign, Clock, Entry, Page, Session, Thread
from journal.models.entry import SPACING
from journal.text.line import checked_text
from rolls.dice import Dice
from rolls.refusal import Refusal
from rolls.tables.library import Library
from solorpg.queries import first, prepared
from solorpg.saving import save_new

M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Subject)
T = TypeVar("T")


class Turn:
    """Whatever is loaded through a turn is watched: change it, and `record` saves the difference.

    Whoever opens a turn locks the campaign first, and saves it afterwards.
    """

    def __init__(self, campaign: Campaign, dice: Dice | None = None) -> None:
        self.campaign = campaign
        self.game = campaign.game
        self.dice = dice or Dice()
        self._watched: dict[tuple[str, int], tuple[Any, bytes]] = {}
        self._characters: list[Character] = []  # Those among the watched, by number.
        self._recorded: Entry | None = None
        self._has_loaded_scene = False
        self._fetched: dict[tuple[str, int], Any] = {}
        # Set by an action that builds on another's entry. It is used once, by `record`.
        self.amend: Callable[[Facts], Facts] | None = None
        self._afterwards: list[Callable[[], Iterable[Figure]]] = []
        self.watch(campaign)

    @cached_property
    def library(self) -> Library:
        return self.campaign.library()

    @cached_property
    def current_session(self) -> Session | None:
        return self.campaign.current_session()

    @property
    def session(self) -> Session:
        return self.current_session or self.new_session()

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
    def standing(self) -> list[Character]:
        """Those in the scene who have not fallen, foes first."""
        alive = (character for character in self.stage if character.fate == Character.Fate.ALIVE)
        standing = [character for character in alive if not character.sheet.has_fallen]
        return sorted(standing, key=lambda character: character.role != Character.Role.FOE)

    def character(self, number: int) -> Character:
        found = next((c for c in self._present() if c.number == number), None)
        found = found or self.find(Character, number)
        if found is None:
            raise Refusal("That character is no longer in the cast. Look in the trash.")
        return found

    def is_known_npc(self, number: int) -> bool:
        """Whether it is one of the NPCs that this turn has come across."""
        return any(each.number == number and not each.is_player for each in self._present())

    def find(self, model: type[S], number: int) -> S | None:
        """The subject with this number, watched, unless it is undone or in the trash."""
        kind = next(kind for kind in subject_kinds() if kind.model is model)
        if (kind.key, number) in self._watched:
            found: S | None = self._watched[kind.key, number][0]
        else:
            found = kind.find(self.campaign, number)
        return self.watch(found) if found and found.exists and not found.trashed else None

    def threads(self, status: str = "open") -> list[Thread]:
        return self._watch_all(_with_status(Thread, self.campaign.pk, status))

    def clocks(self, status: str = "open") -> list[Clock]:
        return self._watch_all(_with_status(Clock, self.campaign.pk, status))

    def last_of(self, kind: str) -> Entry | None:
        """The newest entry of a kind that is on the page."""
        if self._recorded and self._recorded.kind == kind:
            return self._recorded
        return first(self.campaign.adopt(_newest_of(self.campaign.pk, kind)))

    def until_next_entry(self, key: str, fetch: Callable[[], T]) -> T:
        """What several guides ask for is fetched once, and again only after an entry is made."""
        if (key, self.campaign.last_entry) not in self._fetched:
            self._fetched[key, self.campaign.last_entry] = fetch()
        fetched: T = self._fetched[key, self.campaign.last_entry]
        return fetched

    def watch(self, thing: M) -> M:
        """The one copy of it that this turn works on."""
        kind = kind_of(thing)
        key = (kind.key, kind.number_of(thing))
        if key not in self._watched:
            self._watched[key] = (thing, kind.snapshot(thing, self.game))
            if isinstance(thing, Character):
                self._characters.append(thing)
                self._characters.sort(key=attrgetter("number"))
        watched: M = self._watched[key][0]
        return watched

    def _watch_all(self, found: list[M]) -> list[M]:
        return [self.watch(each) for each in self.campaign.adopt(found)]

    def add(self, subject: S) -> S:
        """Bring a new subject into being, in a way that undo can take back."""
        subject.campaign, subject.number = self.campaign, self.campaign.next_subject()
        subject.exists = False
        self.watch(subject).exists = True
        return subject

    @property
    def unsaved(self) -> list[Subject]:
        """Those that have been added since the last entry, which no query finds yet."""
        things = (thing for thing, _ in self._watched.values())
        return [thing for thing in things if isinstance(thing, Subject) and not thing.pk]

    def add_under_a_free_name(self, subject: S) -> S:
        subject.name = free_name(self.campaign, subject, self.unsaved)
        return self.add(subject)

    def new_session(self, title: str = "") -> Session:
        give_up_redo(self.campaign)  # An undone session gives its number back.
        last = first(_last_session(self.campaign.pk))
        number = last.number + 1 if last else 1
        self.current_session = Session(campaign=self.campaign, number=number, title=title)
        self.current_session.save()
        return self.current_session

    def afterwards(self, follow: Callable[[], Iterable[Figure]]) -> None:
        """Put something off until the action is over. Its sentences join the action's entry."""
        self._afterwards.append(follow)

    def record(self, facts: Facts, text: str = "") -> Entry:
        """Save every change made so far, and append the entry that accounts for them."""
        if amend := self.amend:
            self.amend = None
            facts = amend(facts)
        while self._afterwards:
            told = self._afterwards.pop(0)()
            facts = facts.model_copy(update={"aftermath": (*facts.aftermath, *told)})
        entry = self._new_entry(facts, checked_text(text))
        entry.session = self.session
        last_known = self.campaign.last_subject
        link = link_prose if isinstance(facts, Prose) else link_mentions
        entry.mentions = link(self.campaign, text, {})
        entry.changes += [change.as_stored() for change in self._pages_made_after(last_known)]
        entry.derive()
        entry.save()
        save_new(entry.new_appearances())
        self.campaign.played_at = timezone.now()
        self._recorded = entry
        return entry

    def record_event(
        self,
        event: str,
        subject: Subject,
        note: str = "",
        *,
        figures: Iterable[Figure] = (),
        meter: tuple[int, int] | None = None,
        what: str = "",
        was: str = "",
    ) -> Entry:
        """Record something that happened without dice, as `define_event` words it."""
        facts = Event(
            event=event, who=who(subject), what=what, was=was, figures=tuple(figures), meter=meter
        )
        return self.record(facts, note)

    def record_off_page(self, facts: Facts, text: str) -> Entry:
        """Record changes that undo must know of, and that the journal does not show."""
        entry = self._new_entry(facts, text)
        entry.derive()
        entry.save()
        return entry

    def _new_entry(self, facts: Facts, text: str) -> Entry:
        self.dice.finish()
        campaign = self.campaign
        give_up_redo(campaign)
        campaign.last_entry += 1
        entry = Entry(
            campaign=campaign,
            number=campaign.last_entry,
            position=campaign.last_entry * SPACING,
            kind=facts.kind,
            text=text,
            data=facts.model_dump(mode="json"),
            changes=[change.as_stored() for change in self._save_changes()],
        )
        entry.facts = facts
        return entry

    def _pages_made_after(self, number: int) -> list[Change]:
        """Those that an entry's mentions made come and go with it."""
        if self.campaign.last_subject == number:
            return []
        made = _pages_after(self.campaign.pk, number)
        return [Change("page", p.number, p.name, "exists", before=False, after=True) for p in made]

    def _present(self) -> list[Character]:
        """The player characters and the scene's NPCs, and any others that were asked for."""
        if not self._has_loaded_scene:
            self._has_loaded_scene = True
            here = _players_and(self.campaign.pk, tuple(map(int, self.campaign.stage)))
            self._watch_all(sorted(here, key=attrgetter("number")))
        return [each for each in self._characters if each.exists and not each.trashed_at]

    def _save_changes(self) -> list[Change]:
        changes = []
        for (on, number), (thing, was) in self._watched.items():
            kind = tracked_kind(on)
            now = kind.snapshot(thing, self.game)
            if now == was:
                continue
            self._watched[on, number] = (thing, now)
            before, after = pickle.loads(was), pickle.loads(now)
            if before == after:  # Equal values are not always pickled alike.
                continue
            name, fields = kind.name_of(thing), kind.ledger_fields(self.game)
            for field, value in after.items():
                if value != before[field]:
                    sides = fields[field].change(before[field], value)
                    changes.append(Change(on, number, name, field, *sides))
            if thing is not self.campaign:
                thing.save()
        return changes


@prepared
def _players_and(campaign_id: int, numbers: tuple[int, ...]) -> QuerySet[Character]:
    """As a union, since with “or” the database would look through the whole cast."""
    cast = Character.objects.in_play().filter(campaign=campaign_id).order_by()
    players = cast.filter(role=Character.Role.PLAYER)
    return players.union(cast.filter(number__in=numbers), all=True)


@prepared
def _with_status(model: type[S], campaign_id: int, status: str) -> QuerySet[S]:
    return model.objects.in_play().filter(campaign=campaign_id, status=status)


@prepared
def _newest_of(campaign_id: int, kind: str) -> QuerySet[Entry]:
    return Entry.objects.on_page().filter(campaign=campaign_id, kind=kind).order_by("-number")[:1]


@prepared
def _last_session(campaign_id: int) -> QuerySet[Session]:
    return Session.objects.filter(campaign=campaign_id).reverse()[:1]


@prepared
def _pages_after(campaign_id: int, number: int) -> QuerySet[Page]:
    return Page.objects.filter(campaign=campaign_id, number__gt=number)
