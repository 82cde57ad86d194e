"""The pack file, version 1, as `docs/packs.md` describes it: reading and writing."""

import re
import tomllib
from bisect import bisect_right
from dataclasses import asdict
from typing import Annotated, Any

import tomli_w
from pydantic import BeforeValidator, Field, ValidationError

from rolls import fights, notation, skills, traits
from rolls.names import fold, shorten
from rolls.refusal import Refusal
from rolls.schema import Name, Phrase, Schema, Text, accepted_by, one_of
from rolls.tables import braces
from rolls.tables.values import (
    Foe,
    Generator,
    Makes,
    Offers,
    Pack,
    Part,
    Rollable,
    Row,
    SuggestedCheck,
    SuggestedClock,
    Table,
)

FORMAT = 1
BECOMES = ("", "name", "concept", "npc", *traits.CATEGORIES, *traits.NPC_CATEGORIES)
_RANGE = re.compile(r"\s*(-?\d{1,15})\s*(?:[-–]\s*(-?\d{1,15})\s*)?")


def check_braces(text: str) -> None:
    for slot in braces.slots(text) if "{" in text or "}" in text else ():
        if slot.is_dice:
            notation.parse(slot.name)


def _span(roll: str) -> tuple[int, int]:
    match = _RANGE.fullmatch(roll)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise Refusal(f'“{shorten(roll)}” is not a roll. Write one like "4" or "2-6".')
    return int(match[1]), int(match[2] or match[1])


_RowText = Annotated[Text, Field(min_length=1), accepted_by(check_braces)]
_RollText = Annotated[str, Field(coerce_numbers_to_str=True), accepted_by(_span)]


class _Foe(Schema):
    name: Name
    level: int = Field(ge=1, le=fights.MAX_LEVEL)
    ac: int | None = Field(None, ge=1, le=fights.MAX_AC)
    traits: tuple[Name, ...] = ()


class _Check(Schema):
    action: Name
    skill: Annotated[str, one_of(*skills.SKILLS)]
    dc: int = Field(7, ge=skills.DC_RANGE[0], le=skills.DC_RANGE[-1])
    difficulty: Annotated[str, one_of(*traits.DIFFICULTIES)] = "medium"
    stat: Annotated[str, one_of("", *skills.STATS)] = ""
    on_failure: Phrase = ""


class _Clock(Schema):
    name: Name
    segments: int = Field(6, ge=4, le=12)
    tick: int = Field(1, ge=0, le=12)


class _Offering(Schema):
    foe: _Foe | None = None
    gear: Phrase = ""
    check: _Check | None = None
    clock: _Clock | None = None

    @property
    def offers(self) -> Offers:
        return Offers(
            Foe(**dict(self.foe)) if self.foe else None,
            self.gear,
            SuggestedCheck(**dict(self.check)) if self.check else None,
            SuggestedClock(**dict(self.clock)) if self.clock else None,
        )


class _Row(_Offering):
    roll: _RollText | None = None
    text: _RowText


class _Listed(Schema):
    name: Name
    makes: Makes = ""
    pinned: bool = False
    group: Text = ""


class _Table(_Listed):
    dice: Annotated[str, accepted_by(notation.parse)] | None = None
    credit: Text = ""
    rows: list[
        Annotated[_Row, BeforeValidator(lambda row: {"text": row} if isinstance(row, str) else row)]
    ] = Field(min_length=1)


class _Part(Schema):
    name: Name
    text: _RowText
    becomes: Annotated[str, one_of(*BECOMES)] = ""


class _Generator(_Listed, _Offering):
    parts: list[_Part] = Field(min_length=1)


class _Procedure(_Listed, _Offering):
    parts: list[_Part] = Field(min_length=1, alias="steps")


class _File(Schema):
    format: Annotated[int, one_of(FORMAT)]
    name: Name
    author: Text
    licence: Text
    about: Text = ""
    table: list[_Table] = []
    generator: list[_Generator] = []
    procedure: list[_Procedure] = []


def read_pack(text: str) -> Pack:
    try:
        return from_document(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This pack is not valid TOML: {error}.") from None


def write_pack(pack: Pack) -> str:
    return tomli_w.dumps(to_document(pack))


def from_document(document: dict[str, Any]) -> Pack:
    """A pack from the keys and values of its file. It is read whole, or refused."""
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(f"This pack has format {version}, from a newer solorpg. Update to open it.")
    try:
        file = _File.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise Refusal(f"{_place(document, first['loc'])}: {reason}.") from None
    contents: list[Rollable] = [_table(table) for table in file.table]
    contents += [*map(_generator, file.generator), *map(_generator, file.procedure)]
    _refuse_repeats([rollable.name for rollable in contents], "The pack")
    return Pack(file.name, file.author, file.licence, file.about, tuple(contents))


def to_document(pack: Pack) -> dict[str, Any]:
    document: dict[str, Any] = {"format": FORMAT, "name": pack.name}
    document |= {"author": pack.author, "licence": pack.licence} | _filled({"about": pack.about})
    for item in pack.contents:
        keys = {"name": item.name, "makes": item.makes, "pinned": item.pinned, "group": item.group}
        if isinstance(item, Table):
            rows = [_row_document(row) for row in item.rows]
            kind, more = "table", {"dice": item.dice, "credit": item.credit, "rows": rows}
        else:
            kind, parts = ("procedure", "steps") if item.procedure else ("generator", "parts")
            more = {parts: [_filled(asdict(part)) for part in item.parts]} | asdict(item.offers)
        document.setdefault(kind, []).append(_filled(keys | more))
    return document


def _table(table: _Table) -> Table:
    dice = notation.parse(table.dice or notation.die_for(len(table.rows)))
    totals = dice.totals
    rows: list[Row] = []
    for number, row in enumerate(table.rows, 1):
        if row.roll:
            low, high = _span(row.roll)
        else:
            place = bisect_right(totals, rows[-1].high, hi=len(totals[: 10**9])) if rows else 0
            if not totals[place : place + 1]:
                raise Refusal(
                    f"Table “{table.name}”, row {number}: {dice.text} has no value left for it. "
                    "Use larger dice, or give the row a roll."
                )
            low = high = totals[place]
        rows.append(Row(low, high, row.text, row.offers))
    return Table(
        table.name, dice.text, tuple(rows), table.makes, table.pinned, table.group, table.credit
    )


def _generator(source: _Generator | _Procedure) -> Generator:
    _refuse_repeats([part.name for part in source.parts], f"“{source.name}”")
    parts = tuple(Part(**dict(part)) for part in source.parts)
    procedure = isinstance(source, _Procedure)
    return Generator(
        source.name, parts, procedure, source.makes, source.offers, source.pinned, source.group
    )


def _refuse_repeats(names: list[str], where: str) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"{where} uses the name “{name}” twice. Rename one of them.")
        seen.add(fold(name))


def _row_document(row: Row) -> dict[str, Any]:
    offers = _filled(asdict(row.offers)) if row.offers != Offers() else {}
    return {"roll": row.roll, "text": row.text} | offers


def _filled(keys: dict[str, Any]) -> dict[str, Any]:
    """Without the keys that say nothing. A zero says something."""
    return {
        key: _filled(value) if isinstance(value, dict) else value
        for key, value in keys.items()
        if value is not False and value not in (None, "", ())
    }


def _place(document: dict[str, Any], path: tuple[int | str, ...]) -> str:
    """“Table “Loot”, row 3, level”, from where the schema found a fault."""
    words = [str(step) for step in path]
    if len(path) >= 2 and isinstance(path[1], int):
        item = document[words[0]][path[1]]
        name = item.get("name") if isinstance(item, dict) else None
        which = f"“{shorten(name)}”" if isinstance(name, str) else path[1] + 1
        words[:2] = [f"{words[0].capitalize()} {which}"]
        if len(path) >= 4 and isinstance(path[3], int):
            words[1:3] = [f"{words[1].removesuffix('s')} {path[3] + 1}"]
        return ", ".join(words)
    return f"The pack's “{', '.join(words)}”"
