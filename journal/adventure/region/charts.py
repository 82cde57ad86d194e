"""The player's own maps, and the pages that are pinned on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import pydantic
from django.db.models import Q

from characters.fields import Field
from characters.subject import Subject
from journal.entries.events import define_event
from journal.entries.names import names_in_play, refuse_taken_name
from journal.entries.pictures import keep_picture
from journal.interfaces.game import Game
from journal.interfaces.tracked import Group, SubjectKind, track
from journal.ledger.turn import Turn
from journal.models import Chart, Picture
from rolls.names import checked_name
from rolls.refusal import Refusal
from rolls.regions.pins import draw_pinned
from rolls.schema import Serial, distinct

define_event("new_chart", "New map: {who}")
define_event("pin", "{who} is pinned on {what}")
define_event("unpin", "{who} is taken off {what}")

MOST_PINS = 200
_Thousandths = Annotated[int, pydantic.Field(ge=0, le=1000)]
_Pins = Annotated[
    list[tuple[Serial, _Thousandths, _Thousandths]],
    pydantic.Field(max_length=MOST_PINS),
    distinct(lambda pin: pin[0]),
]


@dataclass(frozen=True)
class Pin:
    number: int
    name: str
    across: float  # Both as a percentage of the picture.
    down: float

    @property
    def where(self) -> str:
        return f"{self.across:.0f}% across, {self.down:.0f}% down"


@track
class Charts(SubjectKind[Chart]):
    key, plural, model = "chart", "charts", Chart
    panel = ""
    page_template = "journal/adventure/chart_page.html"
    outside_ledger = {"picture": Serial}

    pins = Field[list[list[int]]]("Pins", [], value_type=_Pins, silent=True)

    def groups(self, game: Game) -> Sequence[Group]:
        return [Group("maps", "Your maps", Q())]

    def label(self, subject: Chart) -> str:
        return "Map"

    def rows(self, subject: Chart) -> list[tuple[str, str]]:
        return [(str(count), pin.name) for count, pin in enumerate(pins_on(subject), 1)]

    def summary(self, subject: Chart) -> str:
        return ""

    def drawing(self, subject: Chart) -> str:
        pins = [(pin.across, pin.down) for pin in pins_on(subject)]
        found = subject.campaign.pictures.filter(number=subject.picture)
        if not pins or (picture := found.first()) is None:
            return ""
        size = (picture.width, picture.height)
        return draw_pinned(subject.name, bytes(picture.content), picture.media_type, size, pins)


def pins_on(chart: Chart) -> list[Pin]:
    """A pin whose page is in the trash comes back with the page."""
    names = dict(names_in_play(chart.campaign))
    return [
        Pin(n, names[n], across / 10, down / 10) for n, across, down in chart.pins if n in names
    ]


def add_chart(turn: Turn, name: str, picture: Picture) -> Chart:
    chart = Chart(name=checked_name(name))
    refuse_taken_name(turn.campaign, chart)
    chart.picture = keep_picture(turn.campaign, picture)
    turn.record_event("new_chart", turn.add(chart))
    return chart


def pin(turn: Turn, chart: Chart, subject: Subject, across: float, down: float) -> None:
    """One that is pinned already is moved."""
    others = [each for each in chart.pins if each[0] != subject.number]
    if len(others) >= MOST_PINS:
        raise Refusal(f"A map holds up to {MOST_PINS} pins. Take one off first.")
    chart.pins = [*others, [subject.number, round(10 * across), round(10 * down)]]
    turn.record_event("pin", subject, what=chart.name)


def unpin(turn: Turn, chart: Chart, subject: Subject) -> None:
    others = [each for each in chart.pins if each[0] != subject.number]
    if others == chart.pins:
        raise Refusal(f"{subject.name} is not pinned on this map.")
    chart.pins = others
    turn.record_event("unpin", subject, what=chart.name)
