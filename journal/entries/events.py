"""Things that happen without dice: to a sheet, the cast, a page, a thread or a clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from characters.figures import Figure
from journal.interfaces.cards import Card, CardLine
from journal.interfaces.changes import Change, describe
from journal.interfaces.facts import Facts, Who
from journal.interfaces.game import Game
from journal.interfaces.highlights import Highlight
from journal.interfaces.narration import Narration, told
from journal.interfaces.offers import Offer
from journal.models import Entry
from rolls.names import in_a_sentence
from rolls.schema import among

if TYPE_CHECKING:
    from journal.ledger.turn import Turn

MAX_METER = 30
NextSteps = Callable[["Turn", "Event"], Iterable[Offer]]


@dataclass(frozen=True)
class _Definition:
    sentence: str
    describes: str
    next_steps: NextSteps | None
    story: str
    highlight: Highlight | None


EVENTS: dict[str, _Definition] = {}
_NEWS: set[str] = set()


def define_event(
    key: str,
    sentence: str,
    *,
    describes: str = "",
    next_steps: NextSteps | None = None,
    story: str = "",
    highlight: Highlight | None = None,
) -> None:
    """The sentence may hold `{who}`, `{what}` and `{was}`, and may `describe` one ledger field.

    `{whom}` is `{who}` with no capital on a leading “The”.
    `story` is the sentence for a book's narrative, which leaves out an event that has none.
    """
    if key in EVENTS:
        raise ValueError(f"There is already an event called {key}.")
    EVENTS[key] = _Definition(sentence, describes, next_steps, story, highlight)


def define_news(key: str) -> None:
    """This figure's text is what happens elsewhere meanwhile. It gives an event a whole card."""
    _NEWS.add(key)


def _as_a_phrase(figure: Figure) -> str:
    """Between dots, the app's own sentence needs no full stop."""
    said = str(figure)
    ends_in_a_players_words = bool(figure.text) and said.endswith(figure.text)
    return said if ends_in_a_players_words else said.removesuffix(".")


_Pips = Annotated[int, Field(ge=0, le=MAX_METER)]


class Event(Facts):
    kind = "event"

    event: Annotated[str, among(EVENTS)]
    who: Who
    what: str = ""
    was: str = ""
    figures: tuple[Figure, ...] = ()
    meter: tuple[_Pips, _Pips] | None = None

    def present(self, text: str) -> Card:
        title = self._filled_in(EVENTS[self.event].sentence)
        if news := self._news():
            return Card(
                "roll",
                f"While {title}",
                source="place",
                term="Meanwhile",
                detail=text,
                tone="oracle",
                lines=tuple(CardLine(each.text) for each in news),
                changes=tuple(_as_a_phrase(each) for each in self.figures if each not in news),
            )
        detail = " · ".join(filter(None, (text, *map(_as_a_phrase, self.figures))))
        return Card("note", title, detail=detail, meter=self.meter)

    def _filled_in(self, sentence: str) -> str:
        name = self.who.name
        return sentence.format(who=name, whom=in_a_sentence(name), what=self.what, was=self.was)

    def _news(self) -> list[Figure]:
        return [each for each in self.figures if each.key in _NEWS]

    def narrate(self, text: str) -> Narration:
        story = self._filled_in(EVENTS[self.event].story)
        return Narration(tuple(filter(None, (story, *told(self._news())))))

    def with_changes(self, card: Card, changes: list[Change], game: Game) -> Card:
        described = [EVENTS[self.event].describes]
        phrases = describe(changes, game, leave_out=described, about=self.who.number)
        return replace(card, changes=(*card.changes, *phrases))

    def next_steps(self, turn: "Turn", entry: Entry) -> Iterable[Offer]:
        next_steps = EVENTS[self.event].next_steps
        return next_steps(turn, self) if next_steps else ()

    def highlights(self) -> Iterable[Highlight]:
        if highlight := EVENTS[self.event].highlight:
            yield highlight.saying(self.present("").title)
        yield from super().highlights()

    def subjects(self) -> Iterable[int]:
        return [self.who.number] if self.who.number else []
