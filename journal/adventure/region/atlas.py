"""The party in a region: where it is, and what it knows."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from django.db.models import QuerySet

from characters.figures import Figure
from characters.models import Character
from journal.adventure.company import is_standing, leave_behind
from journal.adventure.region.entries import Travel
from journal.adventure.whereabouts import REGION, UNFINISHED, subject_under
from journal.entries.names import is_taken
from journal.interfaces.facts import Who, who
from journal.ledger.turn import Turn
from journal.models import Entry, Region
from journal.models.regions import Town, Trip, Waiting
from journal.play.actions import cast
from journal.play.memory import deck_for
from rolls.names import MAX_NAME, shorten
from rolls.refusal import Refusal
from rolls.regions.builtin import lands_in
from rolls.regions.ground import Cell
from rolls.regions.known import Known, KnownPlace
from rolls.regions.lands import Land
from rolls.row_deck import RowDeck
from rolls.sites.themes import LiesIn
from solorpg.queries import first, prepared

_TRIES_FOR_A_NAME = 5  # After those, a namesake gets a number.


class Atlas:
    def __init__(self, turn: Turn, region: Region, names: dict[int, str]) -> None:
        self.turn, self.region = turn, region
        self.names = names  # With those of places that this turn has made, and not yet saved.
        self.known_before = set(names)

    @property
    def known(self) -> Known:
        known = self.region.known(self.names)
        assert known  # An atlas is only made for a region that has a place.
        return known

    @cached_property
    def land(self) -> Land:
        name = self.region.ground.land
        for land in lands_in(self.turn.library):
            if land.name == name:
                return land
        raise Refusal(
            f"{self.region.name} comes from the land “{name}”, which none of this campaign's packs "
            "has now. Turn its pack on again, or delete the region in the World to start another."
        )

    @cached_property
    def deck(self) -> RowDeck:
        return deck_for(self.turn, f"land {self.region.ground.land}")

    @property
    def trip(self) -> Trip | None:
        """None, too, if the place that it led to has been deleted."""
        return Trip.model_validate(self.region.trip) if self.known.ahead else None

    @trip.setter
    def trip(self, trip: Trip | None) -> None:
        self.region.trip = trip.model_dump(mode="json") if trip else None

    @property
    def is_travelling(self) -> bool:
        return self.known.progress is not None

    @property
    def waiting(self) -> Waiting | None:
        return Waiting.model_validate(self.region.waiting) if self.region.waiting else None

    @waiting.setter
    def waiting(self, waiting: Waiting | None) -> None:
        self.region.waiting = waiting.model_dump(mode="json") if waiting else None

    @property
    def foe_ahead(self) -> Character | None:
        """The one who bars the road, even if the party has fled out of its reach."""
        waiting = self.waiting
        foe = self.person(waiting.person) if waiting and waiting.kind == "foe" else None
        return foe if foe and foe.is_hostile_foe else None

    @property
    def is_held_up(self) -> bool:
        waiting = self.waiting
        if not self.is_travelling or waiting is None:
            return False
        return waiting.kind == "hazard" or self.foe_ahead is not None

    @property
    def taken_cells(self) -> set[Cell]:
        return {(column, row) for _, _, column, row in self.region.spots}

    def cells_for(self, lies_in: LiesIn, reach: int) -> list[Cell]:
        """The nearest free cells of that kind, looking no more than `reach` free rings out."""
        rings = islice(filter(None, self.known.free_rings(self.taken_cells)), reach)
        suiting = ([c for c in ring if self.region.ground.suits(c, lies_in)] for ring in rings)
        return next(filter(None, suiting), [])

    def towns(self) -> list[Town]:
        return list(map(Town.model_validate, self.region.towns))

    def change_town(self, town: Town, **values: int) -> None:
        for stored in self.region.towns:
            if stored["number"] == town.number:
                stored.update(values)

    @property
    def town_here(self) -> Town | None:
        """Once it has been looked round. On a journey, it is the one that was left."""
        here = self.known.here.number
        found = (town for town in self.region.towns if town["number"] == here)
        return next(map(Town.model_validate, found), None)

    @property
    def keepers(self) -> set[int]:
        """The numbers of those who keep an inn, a market or a school, in any town."""
        return {post["keeper"] for town in self.region.towns for post in town["posts"].values()}

    def person(self, number: int) -> Character | None:
        """Unless dead, gone or deleted, or being played."""
        found = self.turn.find(Character, number)
        return found if found and is_standing(found) else None

    def new_person(self, concept: str) -> Character:
        for _ in range(_TRIES_FOR_A_NAME):
            given = self.deck.draw("given_names", self.land.given_names)
            name = f"{given} {self.deck.draw('family_names', self.land.family_names)}"
            if not is_taken(self.turn.campaign, name, self.turn.unsaved):
                break
        person = self.turn.game.new_npc(shorten(name, MAX_NAME))
        person.concept = concept
        cast.add_to_cast(self.turn, person)
        return person

    def move_on(self) -> None:
        """Townspeople stay behind, and so does anyone met on the road."""
        waiting = self.waiting
        met = {waiting.person} if waiting else set()
        leave_behind(self.turn, self.keepers | met)
        self.waiting = None

    def arrive_at(self, number: int) -> None:
        """The party is at this place on the map, however it came."""
        self.region.here, self.region.called_at, self.trip = number, [], None
        self.mark_visited(number)
        self.turn.campaign.whereabouts.pop(UNFINISHED, None)

    def mark_visited(self, number: int) -> None:
        if number not in self.region.visited:
            self.region.visited.append(number)

    def take_out(self) -> None:
        """The map and its next steps are shown from now on."""
        self.turn.campaign.whereabouts[REGION] = self.region.number

    def record(
        self,
        name: str,
        seen: Iterable[Figure],
        *,
        about: Sequence[Figure] = (),
        involves: Iterable[int] = (),
        within: KnownPlace | None = None,
    ) -> Entry:
        self.take_out()
        facts = Travel(
            within=Who(number=within.number, name=within.name) if within else who(self.region),
            about=tuple(about),
            name=name,
            seen=tuple(seen),
            involves=tuple(involves),
        )
        return self.turn.record(facts)


def open_atlas(turn: Turn) -> Atlas | None:
    """It makes no query unless the map is out."""
    return _atlas_of(turn, subject_under(turn, REGION, Region))


def any_atlas(turn: Turn) -> Atlas | None:
    """Even if the map was put away."""
    return open_atlas(turn) or _atlas_of(turn, first(every_region(turn)))


def every_region(turn: Turn) -> list[Region]:
    """The newest first. There is seldom more than one."""
    return turn.campaign.adopt(_regions(turn.campaign.pk))


@prepared
def _regions(campaign_id: int) -> QuerySet[Region]:
    return Region.objects.in_play().filter(campaign=campaign_id).reverse()


def _atlas_of(turn: Turn, region: Region | None) -> Atlas | None:
    if region is None:
        return None
    region = turn.watch(region)
    names = turn.until_next_entry(f"places of {region.number}", region.place_names)
    return Atlas(turn, region, names) if names else None
