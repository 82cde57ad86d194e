"""Renaming a pack's tables, with every row, part and check that calls on them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from rolls.names import checked_name, fold
from rolls.refusal import Refusal
from rolls.tables.braces import Slot, pieces, written
from rolls.tables.values import Offers, Pack, Rollable, Table

R = TypeVar("R", bound=Rollable)
Redirect = Callable[[Slot], list[str | Slot]]


def renamed(pack: Pack, names: Mapping[str, str]) -> Pack:
    """All at once, so that two tables can swap names. A name that is taken is refused."""
    new = {fold(old): checked_name(name) for old, name in names.items()}

    def follow(slot: Slot) -> list[str | Slot]:
        called = called_in(pack, slot)
        if called is None or (name := new.get(fold(called.name))) is None:
            return [slot]
        if not can_be_called(name):
            raise Refusal(
                f"Another row calls on {called.name}, and could not call it “{name}”. "
                "Choose a name that has no braces and is not dice."
            )
        return [Slot(name)]

    contents: dict[str, Rollable] = {}
    for item in pack.contents:
        name = new.get(fold(item.name), item.name)
        if fold(name) in contents:
            raise Refusal(f"Two tables would be called “{name}”. Give one another name.")
        contents[fold(name)] = replace(redirected(item, follow), name=name)
    return replace(pack, contents=tuple(contents.values()))


def can_be_called(name: str) -> bool:
    return "{" not in name and "}" not in name and Slot(name).is_table


def called_in(pack: Pack, slot: Slot) -> Rollable | None:
    """What `{name}` or `{Pack: name}` means within this pack."""
    if not slot.is_table:
        return None
    wanted = fold(slot.name)
    bare = wanted.removeprefix(f"{fold(pack.name)}:").strip()
    return pack.by_name.get(wanted) or pack.by_name.get(bare)


def redirected(item: R, redirect: Redirect) -> R:
    """With each pair of braces, and each table offered on failure, put through `redirect`."""

    def text(old: str) -> str:
        if "{" not in old:
            return old
        return written(
            [new for p in pieces(old) for new in (redirect(p) if isinstance(p, Slot) else [p])]
        )

    def offers(old: Offers) -> Offers:
        if not (old.check and old.check.on_failure):
            return old
        called = (p.name for p in redirect(Slot(old.check.on_failure)) if isinstance(p, Slot))
        return replace(old, check=replace(old.check, on_failure=next(called, "")))

    if isinstance(item, Table):
        rows = (
            replace(row, text=text(row.text), offers=offers(row.offers))
            if "{" in row.text or row.offers.check
            else row
            for row in item.rows
        )
        return replace(item, rows=tuple(rows))
    parts = tuple(replace(part, text=text(part.text)) for part in item.parts)
    return replace(item, parts=parts, offers=offers(item.offers))
