"""A region's map as SVG, in pen and ink. It is drawn from what the party knows, and no more."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import product
from math import dist, hypot
from textwrap import wrap

from rolls.names import shorten
from rolls.regions.ground import SPACING, Cell, Course, Ground, Point, RouteKind
from rolls.regions.ink import INK, PAPER, Box, moved, ring, stroke, through
from rolls.regions.known import Known, KnownPlace, KnownRoute
from rolls.regions.scenery import Clearing, scenery
from rolls.regions.symbols import COMPASS, MARKERS

Points = dict[KnownPlace, Point]

_LETTER = 0.56  # The width of a usual letter, as a part of the type size.
_SHEET_TYPE_SIZE = 12.5
# How far the party's pin may be moved to leave a name clear, the least first.
_NUDGES = sorted(product(range(-48, 49, 6), repeat=2), key=lambda nudge: hypot(*nudge))
_SMALLEST_SHEET = (600, 440)
_TYPE = 'font-family="Literata, Georgia, serif" text-anchor="middle"'


@lru_cache(maxsize=4)
def draw_sheet(known: Known, *, standalone: bool = False) -> str:
    """The whole region, with a border, a title and a compass."""
    view = Box.around(points_of(known).values(), 125, 125).at_least(*_SMALLEST_SHEET)
    title = shorten(known.name, 36)
    half = 24 + len(title) * 19 * _LETTER / 2
    label = Box(view.left + 16, view.top + 16, view.left + 16 + 2 * half, view.top + 56)
    compass, clearing = (view.right - 46, view.bottom - 44), Clearing()
    clearing.add(Box.around([compass], 34, 42))
    page = view.grown(14, 14)
    furniture = (
        stroke("line", view.path, 0.9),
        stroke("line", view.grown(3, 3).path, 5, "22 22").replace("/>", ' stroke-linecap="butt"/>'),
        stroke("line", view.grown(6, 6).path, 1.4),
        stroke("shape", label.path, 1.5) + stroke("line", label.grown(-3.5, -3.5).path, 0.6),
        f'<text x="{label.left + half:.0f}" y="{label.top + 26.5:.0f}" font-size="19" {_TYPE} '
        f'font-weight="600" fill="{INK}">{escape(title)}</text>',
        moved(compass, COMPASS),
    )
    land = draw_land(known, view, _SHEET_TYPE_SIZE, clearing)
    marks = draw_places(known, view, _SHEET_TYPE_SIZE, buttons=False)
    body = (
        f'<clipPath id="land-sheet"><path d="{view.path}"/></clipPath>'
        f'<g clip-path="url(#land-sheet)"><g aria-hidden="true">{land}</g>{marks}</g>'
        f"{draw_party(known, _SHEET_TYPE_SIZE)}{''.join(furniture)}"
    )
    scale, namespace = (1.5, 'xmlns="http://www.w3.org/2000/svg" ') if standalone else (0.8, "")
    size = f'width="{page.width * scale:.0f}" height="{page.height * scale:.0f}"'
    return svg(page, body, f'{namespace}{size} role="img" {label_of(known)}')


def svg(view: Box, body: str, attributes: str) -> str:
    frame = f"{view.left:.0f} {view.top:.0f} {view.width:.0f} {view.height:.0f}"
    return (
        f'<svg {attributes} class="region-map" viewBox="{frame}" stroke-linejoin="round" '
        f'stroke-linecap="round">{body}</svg>'
    )


def label_of(known: Known) -> str:
    return f'aria-label="Map of {escape(known.name)}"'


def draw_land(known: Known, view: Box, size: float, clearing: Clearing) -> str:
    """The scenery, which leaves room for the routes, the places and their names."""
    for route, course in _courses_within(known, view).items():
        clearing.add_road(course, margin=7 if route.kind == "long" else 2)
    named, at_edge = _places_within(known, view)
    for point in (*named.values(), *at_edge.values()):
        clearing.add(Box.around([point], 25, 21))
    for place, point in named.items():
        clearing.add(_name_box(place, point, size).grown(6, 6))
    return scenery(known.ground, view, list(points_of(known).values()), clearing)


def draw_places(known: Known, view: Box, size: float, *, buttons: bool) -> str:
    named, at_edge = _places_within(known, view)
    return "".join(
        (
            '<g aria-hidden="true">',
            *_routes(known, view),
            *(_marker(known, *each) for each in at_edge.items()),
            "</g>",
            *(_place(known, *each, size) for each in named.items()),
            "<g>",
            *(_button(p, at, size) for p, at in named.items() if buttons and p != known.here),
            "</g>",
        )
    )


def points_of(known: Known) -> Points:
    return {place: known.ground.position(place.cell) for place in known.places.values()}


def _places_within(known: Known, view: Box) -> tuple[Points, Points]:
    """Those with room for a name, and those at the edge, where a road must not end in nothing."""
    points, inner, outer = points_of(known), view.grown(-30, -20), view.grown(9, 9)
    named = {place: point for place, point in points.items() if inner.holds(point)}
    return named, {p: at for p, at in points.items() if p not in named and outer.holds(at)}


def _courses_within(known: Known, view: Box) -> dict[KnownRoute, Course]:
    courses = {route: course_of(known, route) for route in (*known.routes, *known.ahead)}
    return {route: course for route, course in courses.items() if view.overlaps(_bounds(course))}


@lru_cache(maxsize=256)
def _bounds(course: Course) -> Box:
    return Box.around(course, 6, 6)


def course_of(known: Known, route: KnownRoute) -> Course:
    return _course_between(known.ground, route.start.cell, route.end.cell, route.kind)


@lru_cache(maxsize=256)
def _course_between(ground: Ground, start: Cell, end: Cell, kind: RouteKind) -> Course:
    steps = min(200, 2 + round(dist(ground.position(start), ground.position(end)) / 6))
    return tuple(ground.along(start, end, kind, step / steps) for step in range(steps + 1))


def _routes(known: Known, view: Box) -> Iterator[str]:
    courses = _courses_within(known, view)
    roads = "".join(through(course) for route, course in courses.items() if route.kind == "long")
    tracks = "".join(through(course) for route, course in courses.items() if route.kind == "short")
    width = 7 if known.ground.style == "town" else 3
    yield stroke("gap", tracks, 6)
    yield stroke("line", roads, width + 1.9, "9 5" if known.ground.style == "sector" else "")
    yield stroke("gap", roads, width)
    yield stroke("line", tracks, 2, "0.1 5")
    for route in known.ahead:
        course = through(course_of(known, route))
        if route.kind == "long":
            yield stroke("ahead", course, 2.4)
        else:
            yield stroke("gap", course, 4) + stroke("ahead", course, 3.2, "0.1 6")


@lru_cache(maxsize=256)
def _name_lines(name: str) -> tuple[str, ...]:
    return tuple(wrap(name, 13, max_lines=3, placeholder="…") or [""])


def _name_box(place: KnownPlace, point: Point, size: float) -> Box:
    lines, (x, y) = _name_lines(place.name), point
    half = max(map(len, lines)) * size * _LETTER / 2
    return Box(x - half, y + 14, x + half, y + 16 + 1.05 * size * len(lines))


def _marker(known: Known, place: KnownPlace, point: Point) -> str:
    x, y = point
    clear = 26 if place.is_rumoured else 18  # Beside the journal, no room was left for it.
    return stroke("blank", ring(x, y - 1, clear)) + moved(
        point, MARKERS[known.ground.style][place.kind]
    )


def _place(known: Known, place: KnownPlace, point: Point, size: float) -> str:
    """One that has only been heard of is named in italics."""
    x, y = point
    lines = "".join(
        f'<tspan x="{x:.0f}" y="{y + 13 + 1.05 * size * number:.0f}">{escape(line)}</tspan>'
        for number, line in enumerate(_name_lines(place.name), 1)
    )
    face = 'font-weight="600"' if place.is_visited else 'font-style="italic"'
    halo = f'stroke="{PAPER}" stroke-width="{14 if place.is_rumoured else 5}"'
    font = f'{_TYPE} font-size="{size:g}" {face}'
    return (
        _marker(known, place, point)
        # The name is written twice, first as a clearing in the scenery: EPUB has no paint-order.
        + f'<text {font} aria-hidden="true" {halo}>{lines}</text>'
        + f'<text {font} fill="{INK}">{lines}</text>'
    )


def _button(place: KnownPlace, point: Point, size: float) -> str:
    """It lies over the place, which so stays as it is when a journey takes the buttons away."""
    x, y = point
    return (
        f'<g role="button" tabindex="0" aria-label="Travel to {escape(place.name)}" '
        f'data-line="/journey #{place.number}">'
        f'<path d="{_name_box(place, point, size).path}" fill-opacity="0"/>'
        f'<path class="target" d="{ring(x, y + 8, 40)}"/></g>'
    )


def draw_party(known: Known, size: float) -> str:
    x, y = known.party
    pin = stroke("party", "M0 0C-3-6-7-9-7-14a7 7 0 0 1 14 0C7-9 3-6 0 0z", 1.5)
    pin += stroke("blank", ring(0, -14, 2.6))
    tip = (x, y) if known.progress else (x + 15, y - 10)
    return moved(_clear_of_names(known, tip, size), pin, 1.15)


def _clear_of_names(known: Known, tip: Point, size: float) -> Point:
    """The nearest point from which the pin covers no place's name."""
    near = (each for each in points_of(known).items() if dist(each[1], tip) < 2 * SPACING)
    names = [_name_box(*each, size) for each in near]
    for across, down in _NUDGES:
        x, y = tip[0] + across, tip[1] + down
        pin = Box(x - 9, y - 25, x + 9, y)
        if not any(pin.overlaps(name) for name in names):
            return x, y
    return tip
