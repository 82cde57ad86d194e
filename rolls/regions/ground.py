"""The lie of the land. All of it follows from a seed, so the map never changes as it grows.

Places stand in the cells of a grid of hexagons, one to a cell, so that no two are ever too close.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from math import atan2, dist, sin, tau
from typing import Literal
from zlib import crc32

from pydantic import Field

from rolls.regions.lands import MOST_TERRAINS, Country, Going, Land, Style
from rolls.schema import Name, Schema
from rolls.sites.themes import LiesIn

Cell = tuple[int, int]
Point = tuple[float, float]
Course = tuple[Point, ...]  # Of a road or a track.
RouteKind = Literal["short", "long"]

SPACING = 132  # Between neighbouring cells, in the units of the drawing.
LONGEST_SHORT_ROUTE = 6
BEARINGS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)
_ROW_HEIGHT = SPACING * 0.87
_LAST_ROW_ON_LAND = 1
_PATCH = 105  # The usual width of a stretch of one terrain.


@lru_cache(maxsize=65_536)
def noise(*keys: object) -> float:
    """From 0 up to 1, and always the same for the same keys."""
    mixed = crc32(repr(keys).encode()) * 2_654_435_761 % 2**32
    return (mixed ^ mixed >> 15) * 2_246_822_519 % 2**32 / 2**32


def steps_between(start: Cell, end: Cell) -> int:
    across, down = end[0] - start[0], end[1] - start[1]
    return max(abs(across), abs(down), abs(across + down))


@dataclass(frozen=True)
class Route:
    kind: RouteKind
    days: int
    going: Going
    terrain: int | None  # Its place among the land's terrains. None is the road.


class Ground(Schema):
    """It keeps the few words that a map needs, so that the map outlasts its pack."""

    land: Name
    seed: int = Field(ge=0, lt=2**31)
    style: Style
    day: Name
    days: Name
    needs_rations: bool = True
    foul_weather: tuple[int, ...] = Field(max_length=20)  # Places in the land's list.
    road: Going
    terrains: tuple[Country, ...] = Field(min_length=1, max_length=MOST_TERRAINS)

    @classmethod
    def of(cls, land: Land, seed: int) -> "Ground":
        terrains = (each.model_dump(include=set(Country.model_fields)) for each in land.terrains)
        return cls(
            land=land.name,
            seed=seed,
            style=land.style,
            day=land.day,
            days=land.days,
            needs_rations=land.needs_rations,
            foul_weather=tuple(place for place, each in enumerate(land.weather) if each.foul),
            road=Going(way=land.road.way, warning=land.road.warning),
            terrains=tuple(map(Country.model_validate, terrains)),
        )

    @property
    def has_water(self) -> bool:
        return self.style != "sector"

    def unit(self, days: int) -> str:
        return self.day if days == 1 else self.days

    def position(self, cell: Cell) -> Point:
        return _position(self.seed, cell)

    def bearing(self, start: Cell, end: Cell) -> str:
        (x, y), (to_x, to_y) = self.position(start), self.position(end)
        return BEARINGS[round(8 * atan2(to_y - y, to_x - x) / tau) % 8]

    def coast(self, x: float) -> float:
        """The sea is south of this."""
        return 200 + _waves(self.seed, "coast", x, ((19, 83), (8, 31), (3.5, 11), (1.5, 4.3)))

    def river(self, y: float) -> float:
        side = 66 if noise(self.seed, "side") < 0.5 else -66
        return side + _waves(self.seed, "river", y, ((42, 120), (13, 33), (3, 12)))

    def terrain_at(self, point: Point) -> int:
        """That of the nearest of some scattered points."""
        column, row = round(point[0] / _PATCH), round(point[1] / _PATCH)
        near = _patches_round(self.seed, column, row)
        _, luck = min(near, key=lambda patch: dist(patch[0], point))
        return self._shares[int(luck * len(self._shares))]

    def free_rings(self, near: Cell, taken: Collection[Cell]) -> Iterator[list[Cell]]:
        """The free cells at one step, at two, and so on for ever."""
        return ([cell for cell in self._ring(near, n) if cell not in taken] for n in count(1))

    def suits(self, cell: Cell, lies_in: LiesIn) -> bool:
        """Whether the map shows there what a site's story needs round it."""
        if "coast" in lies_in and self.has_water and cell[1] == _LAST_ROW_ON_LAND:
            return True
        return not lies_in or self.terrains[self.terrain_at(self.position(cell))].symbol in lies_in

    def routes(self, start: Cell, end: Cell) -> dict[RouteKind, Route]:
        """Straight across whatever the map shows between them, or round by the road."""
        steps = steps_between(start, end)
        short = min(steps + 1, LONGEST_SHORT_ROUTE)
        further = 1 + steps // 2 if steps < LONGEST_SHORT_ROUTE else 4
        if noise(self.seed, "further", *sorted((start, end))) < 0.5:
            further += 1
        terrain = self.terrain_at(self.along(start, end, "short", 0.5))
        return {
            "short": Route("short", short, self.terrains[terrain], terrain),
            "long": Route("long", short + further, self.road, None),
        }

    def along(self, start: Cell, end: Cell, kind: RouteKind, part: float) -> Point:
        """The point that is this part of the way. A route is the same from either end."""
        if end < start:
            start, end, part = end, start, 1 - part
        (x, y), (to_x, to_y) = self.position(start), self.position(end)
        luck, length = noise(self.seed, "bend", start, end), dist((x, y), (to_x, to_y)) or 1
        aside = 0.0 if self.style == "sector" else 3.5 * sin(part * tau * 1.5 + luck * tau)
        if kind == "long":
            on_the_shore = self.has_water and start[1] == end[1] == _LAST_ROW_ON_LAND
            bend = 19 + length / 11
            aside += -bend if on_the_shore or luck < 0.5 else bend
        aside *= sin(part * tau / 2) / length
        return (
            x + (to_x - x) * part - (to_y - y) * aside,
            y + (to_y - y) * part + (to_x - x) * aside,
        )

    @cached_property
    def _shares(self) -> list[int]:
        return [place for place, each in enumerate(self.terrains) for _ in range(each.share)]

    def _ring(self, centre: Cell, radius: int) -> Iterator[Cell]:
        for across in range(-radius, radius + 1):
            for down in range(-radius, radius + 1):
                cell = (centre[0] + across, centre[1] + down)
                is_at_sea = self.has_water and cell[1] > _LAST_ROW_ON_LAND
                if steps_between(centre, cell) == radius and not is_at_sea:
                    yield cell


@lru_cache(maxsize=4096)  # A shore is drawn through the same points on every map.
def _waves(seed: int, name: str, at: float, waves: tuple[tuple[float, float], ...]) -> float:
    return sum(
        height * sin(at / length + tau * noise(seed, name, length)) for height, length in waves
    )


@lru_cache(maxsize=4096)
def _position(seed: int, cell: Cell) -> Point:
    across, down = (30 * noise(seed, axis, cell) - 15 for axis in "xy")
    return SPACING * (cell[0] + cell[1] / 2) + across, _ROW_HEIGHT * cell[1] + down


@lru_cache(maxsize=1024)
def _patches_round(seed: int, column: int, row: int) -> tuple[tuple[Point, float], ...]:
    return tuple(_patch(seed, column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1))


def _patch(seed: int, column: int, row: int) -> tuple[Point, float]:
    across, down, luck = (noise(seed, "patch", key, column, row) for key in "xyt")
    return (_PATCH * (column + 0.8 * across - 0.4), _PATCH * (row + 0.8 * down - 0.4)), luck
