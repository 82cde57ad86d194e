"""A region as the party knows it, which is all that its map is drawn from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from math import dist
from typing import Literal

from rolls.regions.ground import SPACING, Cell, Ground, Point, Route, RouteKind, steps_between

PlaceKind = Literal["town", "site", "landmark"]
_NEAREST = 12


@dataclass(frozen=True)
class KnownPlace:
    number: int  # That of its page or site.
    name: str
    kind: PlaceKind
    cell: Cell
    is_visited: bool = False

    @property
    def is_rumoured(self) -> bool:
        return self.kind == "site" and not self.is_visited


@dataclass(frozen=True)
class KnownRoute:
    start: KnownPlace
    end: KnownPlace
    kind: RouteKind


@dataclass(frozen=True)
class Known:
    name: str
    ground: Ground
    places: dict[int, KnownPlace] = field(hash=False)
    routes: tuple[KnownRoute, ...]
    here: KnownPlace  # On a journey, where it began.
    has_shortcut: bool = False  # It takes a day off the next journey.
    ahead: tuple[KnownRoute, ...] = ()  # The two to choose between, or the one being travelled.
    progress: float | None = None  # How much of that is behind the party, once it has set out.

    @property
    def party(self) -> Point:
        if self.progress is None:
            return self.ground.position(self.here.cell)
        route = self.ahead[0]
        return self.ground.along(route.start.cell, route.end.cell, route.kind, self.progress)

    def free_rings(self, taken: Collection[Cell]) -> Iterator[list[Cell]]:
        """Where a new place could go, the nearest first. On a journey, not behind the party."""
        if self.progress is None:
            return self.ground.free_rings(self.here.cell, taken)
        start, end = self.here.cell, self.ahead[0].end.cell
        column, row = (round(a + (b - a) * self.progress) for a, b in zip(start, end, strict=True))
        rings = self.ground.free_rings((column, row), taken)
        return (
            [cell for cell in ring if self.how_far_ahead(cell) > -SPACING / 3] for ring in rings
        )

    def how_far_ahead(self, cell: Cell) -> float:
        """Of the party, in the direction of its journey. What is abreast of it is at 0."""
        start, end, there = map(
            self.ground.position, (self.here.cell, self.ahead[0].end.cell, cell)
        )
        along = (
            (b - a) * (c - p) for a, b, c, p in zip(start, end, there, self.party, strict=True)
        )
        return sum(along) / dist(start, end)

    def others(self) -> list[KnownPlace]:
        """The nearest first."""
        others = (place for place in self.places.values() if place.number != self.here.number)
        return sorted(others, key=lambda place: steps_between(self.here.cell, place.cell))

    @property
    def near_at_hand(self) -> "Known":
        """What a list of the nearest places tells, which no route or day's travel alters."""
        places = {place.number: place for place in (self.here, *self.others()[:_NEAREST])}
        if self.progress is None:
            return replace(self, places=places, routes=(), ahead=())
        return replace(self, places=places, routes=(), progress=0)

    def routes_to(self, place: KnownPlace) -> dict[RouteKind, Route]:
        routes = self.ground.routes(self.here.cell, place.cell)
        if self.has_shortcut:
            return {kind: replace(route, days=route.days - 1) for kind, route in routes.items()}
        return routes

    def how_far(self, place: KnownPlace) -> str:
        """“2 to 4 days north-east”."""
        routes = self.routes_to(place)
        bearing = self.ground.bearing(self.here.cell, place.cell)
        return f"{routes['short'].days} to {routes['long'].days} {self.ground.days} {bearing}"
