"""The values that an archive may hold: whatever play can produce, and the game can play on from."""

from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field

from characters.models import MAX_COUNT, MAX_COUNTERS, MAX_TRAITS
from journal.facts.base import Edge
from journal.facts.checks import SkillName, StatName
from rolls import skills, traits
from rolls.names import shorten
from rolls.schema import Name, Schema, one_of
from rolls.tables.builtin import SETTINGS

# Each leaves room in its database column for all the play that could follow an import.
MAX_NUMBER = 100_000_000
MAX_TALLY = 2_000_000_000
MAX_ON_STAGE = 10_000  # They are fetched by number, and a query takes only so many.
MAX_PACKS = 1_000


def distinct(key: Callable[[Any], Hashable] = lambda item: item) -> AfterValidator:
    def validate(items: list[Any]) -> list[Any]:
        seen = set()
        for name in map(key, items):
            if name in seen:
                raise ValueError(f"“{shorten(str(name))}” is there twice.")
            seen.add(name)
        return items

    return AfterValidator(validate)


def _believable(moment: datetime) -> datetime:
    if not datetime(1970, 1, 1, tzinfo=UTC) <= moment < datetime(3000, 1, 1, tzinfo=UTC):
        raise ValueError("The year should be from 1970 to 2999.")
    return moment.astimezone(UTC)


class Trait(Schema):
    text: Name
    category: Annotated[str, one_of("", *traits.CATEGORIES, *traits.NPC_CATEGORIES)]


class Counter(Schema):
    name: Name
    value: int = Field(ge=-MAX_COUNT, le=MAX_COUNT)


class Pin(Schema):
    pack: Name
    name: Name
    procedure: bool


Number = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
NumberOrZero = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Tally = Annotated[int, Field(ge=0, le=MAX_TALLY)]
Moment = Annotated[AwareDatetime, AfterValidator(_believable)]

_MARKS = [f"{skill} {result}" for skill in skills.SKILLS for result in ("success", "failure")]
Marks = Annotated[list[Annotated[str, one_of(*_MARKS)]], distinct()]
Traits = Annotated[list[Trait], Field(max_length=MAX_TRAITS)]
Counters = Annotated[list[Counter], Field(max_length=MAX_COUNTERS), distinct(lambda c: c.name)]
Stats = dict[StatName, Annotated[int, Field(ge=0, le=skills.MAX_STAT)]]
Ranks = dict[SkillName, Annotated[int, Field(ge=0, le=skills.MAX_RANK)]]
Slugs = Annotated[list[Annotated[str, one_of(*SETTINGS)]], distinct()]
Stage = Annotated[
    dict[Annotated[str, Field(pattern=r"^[1-9][0-9]{0,8}$")], Edge], Field(max_length=MAX_ON_STAGE)
]
