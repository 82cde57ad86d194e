"""A scrap of state that an entry keeps as a key and numbers, and shows as words: “Level 2”."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from rolls.schema import Schema

# `{text}` is the player's own words, and `{0}` and `{1}` are the numbers.
_WORDINGS = {"words": "{text}", "count": "{text} {0:,}"}


def define_figures(wordings: Mapping[str, str]) -> None:
    for key, wording in wordings.items():
        if _WORDINGS.setdefault(key, wording) != wording:
            raise ValueError(f"There is already a figure called {key}.")


@cache
def _numbers_in(wording: str) -> int:
    return len(re.findall(r"\{\d", wording))


class Figure(Schema):
    key: str
    text: str = ""
    numbers: tuple[Annotated[int, Field(gt=-(2**31), lt=2**31)], ...] = ()

    @model_validator(mode="after")
    def _can_be_worded(self) -> Self:
        if self.key not in _WORDINGS:
            raise ValueError(f"Its key should be one of: {', '.join(_WORDINGS)}.")
        wanted = _numbers_in(_WORDINGS[self.key])
        if len(self.numbers) != wanted:
            raise ValueError(f"It should have {wanted} numbers.")
        return self

    def __str__(self) -> str:
        return _WORDINGS[self.key].format(*self.numbers, text=self.text)


def figure(key: str, *numbers: int, text: str = "") -> Figure:
    return Figure(key=key, text=text, numbers=numbers)


def words(text: str) -> Figure:
    return Figure(key="words", text=text)


def in_words(figures: Iterable[Figure]) -> str:
    return " · ".join(filter(None, map(str, figures)))
