"""A campaign's maps: the region that play draws, and any that the player brings."""

import pickle
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import Field

from characters.subject import Subject
from journal.models.campaign import Campaign
from journal.models.plans import read_plan
from rolls.regions.ground import Ground, RouteKind
from rolls.regions.known import Known, KnownPlace, KnownRoute
from rolls.regions.lands import Hazard, Named, Trouble
from rolls.schema import Name, Schema, Serial, SerialOrZero, Words
from solorpg.queries import prepared_rows

Trade = Literal["inn", "market", "teacher"]
_Left = Annotated[int, Field(ge=0, le=99)]
_Days = Annotated[int, Field(ge=0, le=100)]


class Trip(Schema):
    """A journey from where the region has the party. It has no route until one is chosen."""

    to: Serial
    route: RouteKind | None = None
    days: _Days = 0
    left: _Days = 0


class Waiting(Schema):
    """The one thing that is to be decided here."""

    kind: Literal["hazard", "foe", "meeting", "haggle", "lesson", "find"]
    obstacle: Hazard | None = None
    thing: Named | None = None
    person: SerialOrZero = 0


class Post(Schema):
    place: Name
    keeper: Serial


class Town(Schema):
    number: Serial  # That of its page.
    text: Words
    trouble: Trouble
    posts: dict[Trade, Post]
    source: SerialOrZero = 0  # The site that its trouble has been traced to.
    thread: SerialOrZero = 0  # The one that its trouble became.
    is_over: bool = False
    has_thanked: bool = False

    @property
    def owes_thanks(self) -> bool:
        return self.is_over and not self.has_thanked


class Stall(Schema):
    """A town's market, from when it was stocked. Its days are the region's."""

    stock: Annotated[tuple[tuple[Name, _Left], ...], Field(max_length=1_000)]
    stocked_on: SerialOrZero
    called_on: SerialOrZero
    haggle: Literal["", "won", "lost"] = ""  # On that visit.


class Region(Subject):
    """Its places are pages and sites, which it knows by their numbers."""

    plan = models.JSONField()  # A `Ground`.
    spots = models.JSONField(default=list)  # [[a number, a kind of place, a column, a row]]
    routes = models.JSONField(default=list)  # [[a number, a number, "short" or "long"]]
    visited = models.JSONField(default=list)
    towns = models.JSONField(default=list)  # A `Town` for each that has been looked round.
    here = models.PositiveIntegerField(default=0)
    trip = models.JSONField(null=True, blank=True)  # A `Trip`.
    waiting = models.JSONField(null=True, blank=True)  # A `Waiting`.
    called_at = models.JSONField(default=list)  # The trades visited during this stay in town.
    markets = models.JSONField(default=dict)  # A `Stall` by each town's number.
    has_shortcut = models.BooleanField(default=False)
    day = models.PositiveIntegerField(default=0)  # How many have been spent travelling.
    weather = models.PositiveSmallIntegerField(default=0)  # A place in the land's list.

    _known: Known | None = None
    _known_in_state = b""

    @cached_property
    def ground(self) -> Ground:
        return read_plan(Ground, self.plan)

    def place_names(self) -> dict[int, str]:
        """Of those that are neither undone nor in the trash."""
        return dict(_place_names(self.campaign_id, tuple(spot[0] for spot in self.spots)))

    def known(self, names: dict[int, str] | None = None) -> Known | None:
        """None if all of its places have been deleted."""
        names = self.place_names() if names is None else names
        # One action asks dozens of times, and may change the region in between.
        read = (self.name, self.spots, self.routes, self.visited, self.here, self.trip)
        state = pickle.dumps((names, self.has_shortcut, *read))
        if state != self._known_in_state:
            self._known_in_state, self._known = state, self._work_out_known(names)
        return self._known

    def _work_out_known(self, names: dict[int, str]) -> Known | None:
        places = {
            number: KnownPlace(number, names[number], kind, (column, row), number in self.visited)
            for number, kind, column, row in self.spots
            if number in names
        }
        if not places:
            return None
        routes = tuple(
            KnownRoute(places[start], places[end], kind)
            for start, end, kind in self.routes
            if start in places and end in places
        )
        here = places.get(self.here) or next(iter(places.values()))
        known = Known(self.name, self.ground, places, routes, here, self.has_shortcut)
        trip = Trip.model_validate(self.trip) if self.trip else None
        if trip is None or trip.to not in places or trip.to == here.number:
            return known
        kinds: tuple[RouteKind, ...] = (trip.route,) if trip.route else ("short", "long")
        ahead = tuple(KnownRoute(here, places[trip.to], kind) for kind in kinds)
        # After the last day there is still a little way to go, since something may bar it.
        progress = max(0, trip.days - trip.left) / (trip.days + 0.5) if trip.route else None
        return replace(known, ahead=ahead, progress=progress)


@prepared_rows
def _place_names(campaign_id: int, numbers: tuple[int, ...]) -> models.QuerySet[Any, Any]:
    campaign = Campaign(pk=campaign_id)
    pages, sites = (
        kind.in_play().filter(number__in=numbers).order_by().values_list("number", "name")
        for kind in (campaign.pages, campaign.sites)
    )
    return pages.union(sites)


class Chart(Subject):
    """A map that the player uploaded."""

    picture = models.PositiveIntegerField()  # A picture's number.
    pins = models.JSONField(default=list)  # [[a subject's number, across, down]], in thousandths.
