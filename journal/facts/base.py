"""What every kind of entry provides."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from journal.cards import Card
from journal.changes import Change, describe
from journal.mentions import without_brackets
from rolls.dice import Die, Roll
from rolls.odds import percent
from rolls.schema import Schema

_FRACTION = re.compile(r"[0-9]{1,999}(/[1-9][0-9]{0,999})?")


def _plain_fraction(value: object) -> object:
    """`Fraction` would divide by zero, and would spend minutes on “1e999999999”."""
    if isinstance(value, Fraction | int) or (isinstance(value, str) and _FRACTION.fullmatch(value)):
        return value
    raise ValueError('Write a chance as a fraction, like "7/12".')


Chance = Annotated[Fraction, Field(ge=0, le=1), BeforeValidator(_plain_fraction)]
Edge = Annotated[int, Field(ge=-1, le=1)]
Number = Annotated[int, Field(ge=0, lt=2**31)]


class Who(Schema):
    """A subject, with the name that it had at the time."""

    number: Number
    name: str


class Facts(Schema):
    """What happened, as stored. Nothing here is rolled or looked up again."""

    kind: ClassVar[str]
    # The fields whose changes its own card already tells.
    tells: ClassVar[tuple[str, ...]] = ()

    def present(self, text: str) -> Card:
        raise NotImplementedError

    def thrown(self) -> Iterable[Die]:
        """Every die that was rolled."""
        return ()

    def subjects(self) -> Iterable[int]:
        """The numbers of those who took part."""
        return ()

    def luck(self) -> tuple[float, bool] | None:
        """For a check: its chance, and whether it succeeded."""
        return None

    def told(self, changes: list[Change]) -> list[str]:
        return describe(changes, said=self.tells)

    def card(self, text: str, changes: list[Change], *, void: bool) -> Card:
        card = self.present(text)
        if card.form != "prose" and "[[" in card.title:
            card = replace(card, title=without_brackets(card.title))
        if void:
            return replace(card, changes=("undone, so it changes nothing",), meter=None)
        return replace(card, changes=tuple(self.told(changes))) if changes else card


def details(*parts: str, chance: Fraction | None = None, dice: Roll = ()) -> str:
    """A card's detail line, ending with the odds and whether the dice were the player's."""
    odds = "" if chance is None else f"{percent(chance)} chance"
    own = "your dice" * any(die.own for die in dice)
    return " · ".join(filter(None, (*parts, odds, own)))
