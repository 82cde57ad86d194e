"""What every kind of entry provides, and the registry of kinds."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from characters.figures import Figure
from characters.subject import Subject
from journal.interfaces.cards import Card, CardLine
from journal.interfaces.changes import Change, describe
from journal.interfaces.highlights import Highlight, highlights_among
from journal.interfaces.narration import Narration, attempt, narration_of
from journal.interfaces.offers import Offer
from journal.text.mentions import without_brackets
from rolls.dice import Die, Roll
from rolls.odds import percent
from rolls.schema import Schema

if TYPE_CHECKING:
    from journal.interfaces.game import Game
    from journal.ledger.turn import Turn
    from journal.models import Entry

_FRACTION = re.compile(r"[0-9]{1,999}(/[1-9][0-9]{0,999})?")


def _plain_fraction(value: object) -> object:
    """`Fraction` would divide by zero, and would spend minutes on “1e999999999”."""
    if isinstance(value, Fraction | int) or (isinstance(value, str) and _FRACTION.fullmatch(value)):
        return value
    raise ValueError('Write a chance as a fraction, like "7/12".')


Chance = Annotated[Fraction, Field(ge=0, le=1), BeforeValidator(_plain_fraction)]
Edge = Annotated[int, Field(ge=-1, le=1)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Who(Schema):
    """A subject, with the name that it had at the time."""

    number: Count
    name: str


def who(subject: Subject) -> Who:
    return Who(number=subject.number, name=subject.name)


KINDS: dict[str, type["Facts"]] = {}


class Facts(Schema):
    """What happened, as keys and numbers. Nothing here is rolled or looked up again.

    A subclass that sets `kind` joins the registry. Its fields are what the database and archives
    hold, so changing them takes an upgrade step.
    """

    kind: ClassVar[str]
    # The ledger fields whose changes its own card already puts into words.
    describes: ClassVar[tuple[str, ...]] = ()
    # Whether those in the scene are drawn again even if it changed nothing.
    redraws_stage: ClassVar[bool] = False

    # What the action brought about besides, such as a fallen foe's loot. See `Turn.afterwards`.
    aftermath: tuple[Figure, ...] = Field(default=(), exclude_if=lambda figures: not figures)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "kind" in vars(cls) and KINDS.setdefault(cls.kind, cls) is not cls:
            raise ValueError(f"There is already a kind of entry called {cls.kind}.")

    def present(self, text: str) -> Card:
        """With the player's own words for it, which may be empty."""
        raise NotImplementedError

    def narrate(self, text: str) -> Narration:
        """As a book tells it. A guest may read this, so it holds nothing that is still secret."""
        narration = narration_of(self.present(text))
        if luck := self.luck():
            tried = attempt(text, succeeded=luck[1])
            return replace(tried, paragraphs=narration.paragraphs or tried.paragraphs)
        return narration

    def opens_chapter(self) -> str:
        """The title of the chapter that begins here, such as an adventure's."""
        return ""

    def closes_chapter(self) -> bool:
        """Whether such a chapter ends with this entry's session."""
        return False

    def next_steps(self, turn: "Turn", entry: "Entry") -> Iterable[Offer]:
        """The buttons under it while it is the newest entry."""
        return ()

    def check_to_make_ready(self, game: "Game") -> dict[str, str]:
        """The composer's fields for a check that follows at once."""
        return {}

    def thrown(self) -> Iterable[Die]:
        """Every die that was rolled."""
        return ()

    def subjects(self) -> Iterable[int]:
        """The numbers of those who took part."""
        return ()

    def highlights(self) -> Iterable[Highlight]:
        """What it won, lost or found. Unless it says otherwise, its figures tell."""
        held = (item for value in vars(self).values() if isinstance(value, tuple) for item in value)
        return highlights_among(item for item in held if isinstance(item, Figure))

    def luck(self) -> tuple[float, bool] | None:
        """For a check: its chance, and whether it succeeded."""
        return None

    def succeeded(self) -> bool:
        """Whether what hangs on it goes well. Anything that is not a check succeeds."""
        luck = self.luck()
        return luck is None or luck[1]

    def with_changes(self, card: Card, changes: list[Change], game: "Game") -> Card:
        return replace(card, changes=tuple(describe(changes, game, leave_out=self.describes)))

    def card(self, text: str) -> Card:
        card = self.present(text)
        if self.aftermath and card.form == "roll":
            told = (CardLine(str(each), tone="story") for each in self.aftermath)
            card = replace(card, lines=(*card.lines, *told))
        elif self.aftermath:
            card = replace(card, detail=details(card.detail, " ".join(map(str, self.aftermath))))
        if card.form != "prose" and "[[" in card.title:
            return replace(card, title=without_brackets(card.title))
        return card


def details(*parts: str, chance: Fraction | None = None, dice: Roll = ()) -> str:
    """A card's detail line, ending with the odds and whether the dice were the player's."""
    odds = "" if chance is None else f"{percent(chance)} chance"
    own = next(("your cards" if die.is_card else "your dice" for die in dice if die.own), "")
    return " · ".join(filter(None, (*parts, odds, own)))
