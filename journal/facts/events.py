"""Things that happen without dice: to a sheet, the cast, a thread or a clock."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from characters.models import MAX_ENDURANCE
from journal.cards import Card
from journal.changes import Change, describe
from journal.facts.base import Facts, Who
from rolls.schema import one_of

# Each event's sentence, and the field that the sentence already accounts for.
EVENTS = {
    "hit": ("{who} takes a hit", ""),
    "disaster": ("{who} loses all endurance", ""),
    "first_aid": ("{who} gets first aid", ""),
    "rest": ("{who} rests", ""),
    "gain_trait": ("{who} gains the trait “{what}”", "traits"),
    "lose_trait": ("{who} loses the trait “{what}”", "traits"),
    "change_trait": ("{who}: “{was}” becomes “{what}”", "traits"),
    "count": ("{who}", ""),
    "raise_stat": ("{who} grows", ""),
    "correct": ("Correction for {who}", ""),
    "reverse": ("Correction, reversing “{what}”", ""),
    "join": ("{who} joins the story", ""),
    "enter": ("{who} enters the scene", ""),
    "leave": ("{who} leaves the scene", ""),
    "play": ("The story turns to {who}", ""),
    "open_thread": ("New thread: {who}", ""),
    "closed": ("Closed: {who}", "status"),
    "abandoned": ("Abandoned: {who}", "status"),
    "open": ("Reopened: {who}", "status"),
    "rename": ("“{was}” is now “{who}”", "name"),
    "start_clock": ("New clock: {who}", "filled"),
    "tick": ("{who}", "filled"),
}
_Count = Annotated[int, Field(ge=0, le=MAX_ENDURANCE)]


class Event(Facts):
    kind = "event"

    event: Annotated[str, one_of(*EVENTS)]
    who: Who
    what: str = ""
    was: str = ""
    detail: str = ""
    meter: tuple[_Count, _Count] | None = None

    def present(self, text: str) -> Card:
        title = EVENTS[self.event][0].format(who=self.who.name, what=self.what, was=self.was)
        detail = " · ".join(filter(None, (text, self.detail)))
        return Card("note", title, detail=detail, meter=self.meter)

    def told(self, changes: list[Change]) -> list[str]:
        return describe(changes, said=[EVENTS[self.event][1]], of=self.who.number)

    def subjects(self) -> Iterable[int]:
        return [self.who.number] if self.who.number else []
