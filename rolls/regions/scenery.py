"""What lies between the places on a map: water, woods and hills, stars, or streets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import ceil, dist, floor, inf, sin
from typing import NamedTuple

from rolls.regions.ground import Course, Ground, Point, noise
from rolls.regions.ink import Box, stroke, through
from rolls.regions.symbols import COVERS

_STEP = 13  # Between one tree and the next.
_BLOCK = 21
_SURVEYED = 150  # How far from a known place the map is filled in.
_RAGGED = 38  # How far short of that it may stop.
_UNSCALED = 'markerUnits="userSpaceOnUse" overflow="visible"'
_NAMES = {
    picture: f"{symbol}{number}"
    for symbol, cover in COVERS.items()
    for number, picture in enumerate(cover.pictures)
}
# These hide what is behind them, so they are drawn row by row. The rest lie under them all.
_SOLID = {name for picture, name in _NAMES.items() if "ink-shape" in picture}
_GRAIN = 6
_MOST_KEPT = 16_384  # Points of the lattice: those round some 150 places.
_HEXAGONS = (
    '<pattern id="land-grid" width="66" height="114" patternUnits="userSpaceOnUse">'
    + stroke("faint", "M0 19L33 0l33 19v38L33 76 0 57zM33 76v38", 0.3)
    + "</pattern>"
)


Grain = tuple[int, int]  # A small square of ground, by its column and row.


class Clearing:
    """The ground that is kept bare, for names and roads."""

    def __init__(self) -> None:
        self._grains: set[Grain] = set()

    def add(self, box: Box) -> None:
        self._grains.update(_grains_in(box))

    def add_road(self, course: Course, margin: float) -> None:
        self._grains |= _grains_along(course, margin)

    def holds(self, grain: Grain) -> bool:
        return grain in self._grains


class _Growth(NamedTuple):
    """A tree, a hill or a tuft."""

    picture: str
    point: str  # As SVG writes it.
    grain: Grain


def _grains_in(box: Box) -> Iterable[Grain]:
    columns = range(round(box.left / _GRAIN), round(box.right / _GRAIN) + 1)
    rows = range(round(box.top / _GRAIN), round(box.bottom / _GRAIN) + 1)
    return product(columns, rows)


@lru_cache(maxsize=256)
def _grains_along(course: Course, margin: float) -> frozenset[Grain]:
    boxes = (Box.around([point], margin, margin) for point in course)
    return frozenset(grain for box in boxes for grain in _grains_in(box))


def scenery(ground: Ground, view: Box, places: list[Point], clearing: Clearing) -> str:
    symbols = dict.fromkeys(each.symbol for each in ground.terrains if each.symbol in COVERS)
    drawn = dict.fromkeys(picture for symbol in symbols for picture in COVERS[symbol].pictures)
    pictures = "".join(
        f'<marker id="land-{_NAMES[picture]}" {_UNSCALED}>{picture}</marker>' for picture in drawn
    )
    blocks = "".join(_blocks(ground, view, places))
    backdrop = f'{_HEXAGONS}<path d="{view.path}" fill="url(#land-grid)"/>'
    return "".join(
        (
            f"<defs>{pictures}</defs>{blocks}",
            _river(ground, view) + _sea(ground, view) if ground.has_water else backdrop,
            *_cover(ground, view, places, clearing),
        )
    )


def _surveyed(ground: Ground, view: Box, places: list[Point], step: int) -> list[tuple[int, int]]:
    """Rows and columns of a lattice, from the top. They thin out far from any place."""
    in_reach = view.grown(_SURVEYED + step, _SURVEYED + step)
    near = [_surveyed_from(ground.seed, place, step) for place in places if in_reach.holds(place)]
    rows, columns = _lattice(view.grown(step, step), step)
    found = []
    for row in rows:
        seen = set[int]().union(*(each.get(row, ()) for each in near))
        found += [(row, column) for column in columns if column in seen]
    return found


@lru_cache(maxsize=256)
def _surveyed_from(seed: int, place: Point, step: int) -> dict[int, list[int]]:
    """The columns of each row that lie within a ragged circle round one place."""

    def is_within(row: int, column: int) -> bool:
        to_spare = _SURVEYED - dist(place, (column * step, row * step))
        if 0 < to_spare < _RAGGED:
            return to_spare > _RAGGED * noise(seed, "edge", row, column)
        return to_spare > 0

    rows, columns = _lattice(Box.around([place], _SURVEYED, _SURVEYED), step)
    return {row: [column for column in columns if is_within(row, column)] for row in rows}


def _lattice(box: Box, step: int) -> tuple[range, range]:
    """Its rows and its columns."""
    rows = range(floor(box.top / step), ceil(box.bottom / step))
    return rows, range(floor(box.left / step), ceil(box.right / step))


def _is_wet(ground: Ground, point: Point, margin: float) -> bool:
    x, y = point
    return ground.has_water and (y > ground.coast(x) - margin or abs(x - ground.river(y)) < margin)


def _cover(ground: Ground, view: Box, places: list[Point], clearing: Clearing) -> Iterator[str]:
    """A row's trees are markers on one unseen line. An element each is slow for a browser."""
    growing_at = _growth_of(ground)
    lines: dict[tuple[float, str], list[str]] = defaultdict(list)
    for row, column in _surveyed(ground, view, places, _STEP):
        growth = growing_at(row, column)
        if growth and not clearing.holds(growth.grain):
            lines[row if growth.picture in _SOLID else -inf, growth.picture].append(growth.point)
    for (_, picture), points in sorted(lines.items()):
        # The two ends get no marker.
        yield (
            f'<polyline points="0,0 {" ".join(points)} 0,0" fill="none" '
            f'marker-mid="url(#land-{picture})"/>'
        )


@lru_cache(maxsize=4)
def _growth_of(ground: Ground) -> Callable[[int, int], _Growth | None]:
    """The land never changes, so each tree is worked out once for all the maps that show it."""
    return lru_cache(maxsize=_MOST_KEPT)(partial(_growing_at, ground))


def _growing_at(ground: Ground, row: int, column: int) -> _Growth | None:
    """What stands near this point of the lattice, if anything."""
    across, down, luck = (noise(ground.seed, key, row, column) for key in "xyc")
    x = _STEP * (column + row % 2 / 2 + 0.55 * across - 0.5)
    y = _STEP * (row + 0.55 * down - 0.27)
    symbol = ground.terrains[ground.terrain_at((x, y))].symbol
    cover = COVERS.get(symbol)
    if cover is None or luck >= cover.density or _is_wet(ground, (x, y), 16):
        return None
    picture = cover.pictures[int(luck / cover.density * len(cover.pictures))]
    return _Growth(_NAMES[picture], f"{x:.0f},{y:.0f}", (round(x / _GRAIN), round(y / _GRAIN)))


def _blocks(ground: Ground, view: Box, places: list[Point]) -> Iterator[str]:
    """Houses and works are drawn in plan, on a lattice that is bent so that the streets wander."""
    if all(terrain.symbol in COVERS for terrain in ground.terrains):
        return
    built_at = _buildings_of(ground)
    blocks = [built_at(*point) for point in _surveyed(ground, view, places, _BLOCK)]
    yield stroke("block", "".join(block.houses for block in blocks), 0.7)
    yield stroke("shape", "".join(block.works for block in blocks), 0.8)
    yield stroke("faint", "".join(block.roofs for block in blocks), 0.6)


class _Block(NamedTuple):
    """What is built on it, as the data of SVG paths."""

    houses: str = ""
    works: str = ""
    roofs: str = ""


@lru_cache(maxsize=4)
def _buildings_of(ground: Ground) -> Callable[[int, int], _Block]:
    return lru_cache(maxsize=_MOST_KEPT)(partial(_built_at, ground))


def _built_at(ground: Ground, row: int, column: int) -> _Block:
    middle, luck = _bent(column, row), noise(ground.seed, "block", row, column)
    symbol = ground.terrains[ground.terrain_at(middle)].symbol
    if symbol in COVERS or _is_wet(ground, middle, 17):
        return _Block()
    if symbol == "works":
        ridges = (-0.24, -0.08, 0.08, 0.24)
        roofs = (through(_bent(column + x, row + y) for y in (-0.36, 0.36)) for x in ridges)
        return _Block(works=_plot(column, row, Box(-0.4, -0.36, 0.4, 0.36)), roofs="".join(roofs))
    plots = _PLOTS[int(luck * len(_PLOTS))]
    return _Block(houses="".join(_plot(column, row, plot) for plot in plots))


# The ways in which a block is built on, in parts of its side.
_PLOTS = (
    (Box(-0.4, -0.4, 0.4, 0.4),),
    (Box(-0.4, -0.4, 0.4, -0.06), Box(-0.4, 0.06, 0.4, 0.4)),
    (Box(-0.4, -0.4, -0.06, 0.4), Box(0.06, -0.4, 0.4, 0.4)),
    (Box(-0.4, -0.4, 0.4, 0), Box(-0.4, 0, -0.05, 0.4), Box(0.1, 0.14, 0.4, 0.4)),
    (Box(-0.4, -0.4, 0.05, 0.4), Box(0.05, -0.4, 0.4, 0.05)),
)


def _bent(column: float, row: float) -> Point:
    x, y = _BLOCK * column, _BLOCK * row
    return x + 11 * sin(y / 53) + 4 * sin(x / 29), y + 11 * sin(x / 67 + 1) + 4 * sin(y / 23)


def _plot(column: int, row: int, box: Box) -> str:
    corners = (box.left, box.top), (box.right, box.top), (box.right, box.bottom)
    return through(_bent(column + x, row + y) for x, y in (*corners, (box.left, box.bottom))) + "Z"


def _every(step: int, start: float, end: float) -> Iterable[int]:
    return range(step * floor(start / step) - step, ceil(end) + 2 * step, step)


def _river(ground: Ground, view: Box) -> str:
    course = [(ground.river(y), y) for y in _every(6, view.top, min(view.bottom, 240))]
    width = 13 if ground.style == "town" else 5.5
    return stroke("line", through(course), width + 1.8) + stroke("stream", through(course), width)


def _sea(ground: Ground, view: Box) -> str:
    shore = [(x, ground.coast(x)) for x in _every(5, view.left, view.right)]
    if min(y for _, y in shore) > view.bottom:
        return ""
    deep = [(shore[-1][0], view.bottom + 99), (shore[0][0], view.bottom + 99)]
    ripples = (
        stroke("faint", through((x, y + out) for x, y in shore), 0.6, dashes)
        for out, dashes in ((4, ""), (9, "46 5 19 4"), (16, "17 9 6 8"), (26, "7 19 3 14"))
    )
    water = stroke("water", through([*shore, *deep]) + "Z")
    return water + "".join(ripples) + stroke("line", through(shore), 1.6)
