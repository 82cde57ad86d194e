"""What the ledger, the World and the book know of a region."""

from collections.abc import Sequence
from typing import Annotated, Any

import pydantic
from django.db.models import Q

from characters.fields import Field, Flag, Number
from characters.fields.keyed import Keyed
from journal.interfaces.changes import Change
from journal.interfaces.game import Game
from journal.interfaces.tracked import Group, SubjectKind, track
from journal.models import Region
from journal.models.regions import Stall, Town, Trade, Trip, Waiting
from rolls.regions.drawing import draw_sheet
from rolls.regions.ground import Ground, RouteKind
from rolls.regions.known import PlaceKind
from rolls.schema import MAX_SERIAL, Serial, SerialOrZero, distinct

MOST_PLACES = 500
_Coordinate = Annotated[int, pydantic.Field(ge=-MOST_PLACES, le=MOST_PLACES)]
_A_PLACE_EACH = pydantic.Field(max_length=MOST_PLACES)
_Spots = Annotated[
    list[tuple[Serial, PlaceKind, _Coordinate, _Coordinate]],
    _A_PLACE_EACH,
    distinct(lambda spot: spot[0]),
]
# A place has six neighbours, and shares two routes with each.
_Routes = Annotated[
    list[tuple[Serial, Serial, RouteKind]], pydantic.Field(max_length=6 * MOST_PLACES)
]


def _silent(label: str, default: Any, value_type: Any) -> Field[Any]:
    return Field(label, default, value_type=value_type, silent=True)


@track
class Regions(SubjectKind[Region]):
    key, plural, model = "region", "regions", Region
    panel = "map"
    page_template = "journal/adventure/region_page.html"
    outside_ledger = {"plan": Ground}

    spots = _silent("Places", [], _Spots)
    routes = _silent("Routes", [], _Routes)
    visited = _silent("Visited", [], Annotated[list[Serial], _A_PLACE_EACH])
    towns = _silent("Towns", [], Annotated[list[Town], _A_PLACE_EACH])
    here = _silent("Here", 0, SerialOrZero)
    trip = _silent("Journey", None, Trip | None)
    waiting = _silent("To decide", None, Waiting | None)
    called_at = _silent("Called at", [], list[Trade])
    markets = Keyed("Markets", Stall, most=MOST_PLACES, silent=True)
    has_shortcut = Flag("Knows a shortcut", silent=True)
    day = Number("Days travelled", 0, MAX_SERIAL, silent=True)
    weather = Number("Weather", 0, 19, silent=True)

    def panel_for(self, change: Change) -> str:
        is_off_the_map = change.field in ("towns", "called_at", "markets", "waiting")
        return "" if is_off_the_map else self.panel

    def groups(self, game: Game) -> Sequence[Group]:
        return [Group("regions", "Regions", Q())]

    def rows(self, subject: Region) -> list[tuple[str, str]]:
        known = subject.known()
        if known is None:
            return []
        others = [(place.name, known.how_far(place)) for place in known.others()]
        return [(known.here.name, "Where the party last stayed"), *others]

    def summary(self, subject: Region) -> str:
        return f"{subject.day:,} {subject.ground.unit(subject.day)} travelled"

    def drawing(self, subject: Region) -> str:
        known = subject.known()
        return draw_sheet(known, standalone=True) if known else ""
