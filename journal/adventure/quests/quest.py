"""An adventure in play: its people and places, which are made as its words first name them."""

from collections.abc import Iterable
from functools import cached_property

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from characters.subject import Subject
from journal.adventure.quests import making
from journal.adventure.quests.entries import AdventureEntry, Moment
from journal.adventure.region.atlas import Atlas, any_atlas
from journal.adventure.region.growing import new_atlas
from journal.adventure.sites.arriving import leave_room
from journal.adventure.sites.visit import WHEREABOUTS, current_visit
from journal.adventure.whereabouts import ADVENTURE, subject_under
from journal.interfaces.facts import who
from journal.ledger.turn import Turn
from journal.models import Adventure, Entry, Page, Site
from rolls.adventures.outlines import PLACES, Stage, filled_in
from rolls.names import in_a_sentence
from rolls.sites.exploring import PRIZE
from rolls.tables.memory import Mention

define_figures({"back_in": "Later, at {text}."})

TWIST = "twist"
# For those who have not come into it yet, or have been deleted.
_UNNAMED = {"town": "town", "far": "the next town", "site": "the place", "opponent": "the culprit"}


class Quest:
    def __init__(self, turn: Turn, adventure: Adventure) -> None:
        self.turn, self.adventure, self.outline = turn, adventure, adventure.outline
        self.mentions: list[Mention] = []  # Of those whom this action's words have named.

    @property
    def stage(self) -> Stage:
        return self.outline.stage[self.adventure.reached]

    @property
    def is_at_last_stage(self) -> bool:
        return self.adventure.reached == len(self.outline.stage) - 1

    @property
    def next_stage_number(self) -> int:
        """If the site's prize was taken early, the story does not send the party there for it."""
        stages, number = self.outline.stage, self.adventure.reached + 1
        site = self.place("site")
        if isinstance(site, Site) and PRIZE in site.done:
            while number < len(stages) - 1 and stages[number].is_for_the_prize:
                number += 1
        return number

    @property
    def is_too_late(self) -> bool:
        return self.adventure.filled >= self.outline.clock

    @property
    def villain_role(self) -> str:
        """Whom the player takes to be against them, until the twist says otherwise."""
        twist = self.outline.twist
        return twist.unmasks if twist and twist.unmasks and self.has(TWIST) else "opponent"

    def has(self, what: str) -> bool:
        return what in self.adventure.done

    def mark(self, what: str) -> None:
        if not self.has(what):
            self.adventure.done.append(what)

    # Who and where. None of these makes anything.

    def person(self, role: str) -> Character | None:
        number = self.adventure.parts.get(role)
        return self.turn.find(Character, number) if number else None

    @property
    def faced(self) -> Character | None:
        """The one whom this stage is with, or against."""
        return self.person(self.stage.who) if self.stage.who else None

    def place(self, role: str) -> Page | Site | None:
        number = self.adventure.parts.get(role)
        if not number:
            return None
        return self.turn.find(Site, number) if role == "site" else self.turn.find(Page, number)

    def label(self, text: str) -> str:
        return filled_in(text, self.name_of)

    def name_of(self, role: str) -> str:
        if role == "prize" and self.outline.prize:
            return self.outline.prize.name
        subject = self.place(role) if role in PLACES else self.person(role)
        return subject.name if subject else _UNNAMED.get(role, "someone")

    # Telling, which brings in whoever is named.

    @cached_property
    def atlas(self) -> Atlas:
        return any_atlas(self.turn) or new_atlas(self.turn)

    def bring_in(self, role: str) -> Subject | None:
        if role not in self.adventure.parts and (made := making.subject_for(self, role)):
            self.adventure.parts[role] = made.number
        return self.place(role) if role in PLACES else self.person(role)

    def fill(self, text: str) -> str:
        return filled_in(text, self._mention)

    def tell(self, *texts: str | None) -> list[Figure]:
        return [words(self.fill(text)) for text in texts if text]

    def _mention(self, role: str) -> str:
        subject = None if role == "prize" else self.bring_in(role)
        if subject:
            self.mentions.append(Mention(in_a_sentence(subject.name), subject.number))
        return self.name_of(role)

    def cut_to(self, role: str) -> None:
        """The party is there, however it came. What lay between is not played."""
        atlas, place, campaign = self.atlas, self.bring_in(role), self.turn.campaign
        atlas.move_on()
        if visit := current_visit(self.turn):
            leave_room(visit)
        for key in WHEREABOUTS:  # Those of a site in the trash too.
            campaign.whereabouts.pop(key, None)
        atlas.trip = None
        if place and place.number in atlas.names and place.number != atlas.region.here:
            atlas.arrive_at(place.number)
        atlas.take_out()

    @property
    def place_reached(self) -> int | None:
        """The number of the place where the party is, unless it is on a journey."""
        return None if self.atlas.is_travelling else self.atlas.known.here.number

    def cut_since(self, was_at: int | None) -> list[Figure]:
        """The words for a move that was not played, if there has been one."""
        if self.place_reached in (was_at, None):
            return []
        return [figure("back_in", text=in_a_sentence(self.atlas.known.here.name))]

    def facts(self, moment: Moment, name: str, seen: Iterable[Figure]) -> AdventureEntry:
        return AdventureEntry(
            adventure=who(self.adventure),
            moment=moment,
            name=name,
            seen=tuple(seen),
            mentions=tuple(dict.fromkeys(self.mentions)),
        )

    def record(self, moment: Moment, name: str, seen: Iterable[Figure]) -> Entry:
        return self.turn.record(self.facts(moment, name, seen))


def shown_quest(turn: Turn) -> Quest | None:
    """The one under way, or just ended. Without one, it makes no query."""
    adventure = subject_under(turn, ADVENTURE, Adventure)
    return Quest(turn, adventure) if adventure else None


def open_quest(turn: Turn) -> Quest | None:
    quest = shown_quest(turn)
    return quest if quest and quest.adventure.is_open else None
