"""Reading and writing the pack file that `docs/packs.md` describes."""

import tomllib
from bisect import bisect_right
from dataclasses import asdict
from typing import Any

import tomli_w
from pydantic import ValidationError

from rolls import notation
from rolls.names import fold, shorten
from rolls.refusal import Refusal
from rolls.tables.packschema import (
    FORMAT,
    PackFile,
    WrittenGenerator,
    WrittenProcedure,
    WrittenTable,
    span,
)
from rolls.tables.values import (
    Generator,
    Offers,
    Pack,
    Part,
    Rollable,
    Row,
    Table,
)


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
        file = PackFile.model_validate(document)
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


def _table(table: WrittenTable) -> Table:
    dice = notation.parse(table.dice or notation.die_for(len(table.rows)))
    totals = dice.totals
    rows: list[Row] = []
    for number, row in enumerate(table.rows, 1):
        if row.roll:
            low, high = span(row.roll)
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


def _generator(source: WrittenGenerator | WrittenProcedure) -> Generator:
    _refuse_repeats([part.name for part in source.parts], f"“{source.name}”")
    parts = tuple(Part(**dict(part)) for part in source.parts)
    procedure = isinstance(source, WrittenProcedure)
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
