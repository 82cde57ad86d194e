"""The part of a region's map that is beside the journal: the party's surroundings."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, dist, floor
from typing import NamedTuple

from rolls.regions import drawing
from rolls.regions.ground import SPACING, steps_between
from rolls.regions.ink import Box
from rolls.regions.known import Known
from rolls.regions.scenery import Clearing

_A_STRETCH = 2  # How many cells of a journey the map beside the journal shows at once.
_SMALLEST_DETAIL = (300, 270)


class Detail(NamedTuple):
    """Three drawings, to be laid one over another.

    The land is most of the work, for the browser too, and it changes the least often.
    """

    land: str
    places: str  # With the routes. Each other place sends its command.
    party: str


def draw_detail(known: Known) -> Detail:
    from_vantage = replace(known, progress=_vantage(known))
    framed = from_vantage if _is_far_afield(known) else replace(known, progress=None)
    view = _view(framed)
    return Detail(
        land=_land(_charted(framed), view),
        places=_places(from_vantage, view),
        party=_layer(view, drawing.draw_party(known, _type_size(view))),
    )


def _is_far_afield(known: Known) -> bool:
    """The map that a short journey was chosen on shows it all."""
    if known.progress is None:
        return False
    return steps_between(known.here.cell, known.ahead[0].end.cell) > _A_STRETCH


def _charted(known: Known) -> Known:
    """Near home, a rumoured site or a planned route is only drawn over the land as it was."""
    if known.progress is not None:
        return known
    places = {n: each for n, each in known.places.items() if not each.is_rumoured}
    return replace(known, places=places, ahead=())


def _vantage(known: Known) -> float | None:
    """How far along the journey the map is seen from: the middle of the stretch that it is in."""
    if known.progress is None:
        return None
    stretches = ceil(steps_between(known.here.cell, known.ahead[0].end.cell) / _A_STRETCH)
    return (min(floor(known.progress * stretches), stretches - 1) + 0.5) / stretches


@lru_cache(maxsize=16)
def _land(known: Known, view: Box) -> str:
    return _layer(view, drawing.draw_land(known, view, _type_size(view), Clearing()))


@lru_cache(maxsize=16)
def _places(known: Known, view: Box) -> str:
    marks = drawing.draw_places(known, view, _type_size(view), buttons=known.progress is None)
    return drawing.svg(view, marks, f'role="group" {drawing.label_of(known)}')


def _type_size(view: Box) -> int:
    return min(18, round(view.width / 22))


def _view(known: Known) -> Box:
    ground, middle = known.ground, known.party
    points = drawing.points_of(known).values()
    goals = [ground.position(route.end.cell) for route in known.ahead]
    shown = [point for point in points if dist(point, middle) < 1.35 * SPACING]
    shown += [point for point in goals if dist(point, middle) < 2.4 * SPACING]
    if known.progress is None:
        # With room for any neighbour, so that the map stays still when one is heard of.
        shown += map(ground.position, next(ground.free_rings(known.here.cell, taken=())))
    else:
        course = drawing.course_of(known, known.ahead[0])
        shown += [point for point in course if dist(point, middle) < 1.35 * SPACING]
    around = Box.around([middle, *shown], 66, 40)
    # A name stands below its place, and may have three lines.
    return replace(around, bottom=around.bottom + 36).at_least(*_SMALLEST_DETAIL)


def _layer(view: Box, body: str) -> str:
    """One with nothing for a screen reader."""
    return drawing.svg(view, body, 'aria-hidden="true"')
