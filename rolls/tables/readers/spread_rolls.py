"""Rolls given as weights, as a lowest and a highest, or as a column for each of two d6."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rolls.names import fold
from rolls.tables.readers.drafts import Cells
from rolls.tables.readers.headers import dice_and_name, is_roll_label
from rolls.tables.readers.ranges import follows, span_between, spans

_WEIGHTS = ("weight", "weights", "weighting")


def as_ranges(top: list[str], body: list[Cells], at: int) -> tuple[list[str], list[Cells]]:
    """The header and rows, with one ordinary column of rolls in place of these."""
    label = top[at] if is_roll_label(top[at]) else "Roll"
    if fold(top[at]) in _WEIGHTS and all(re.fullmatch(r"[1-9]\d{0,5}", r.cells[at]) for r in body):
        ends = pairwise(accumulate((int(row.cells[at]) for row in body), initial=0))
        rolls, end = [f"{low + 1}-{high}" for low, high in ends], at + 1
    elif len(top) > at + 2 and all(dice_and_name(d)[0] in ("d6", "1d6") for d in top[at : at + 2]):
        rolls, end, label = list(_tens_and_units(body, at)), at + 2, "d66"
    elif len(top) > at + 2 and _lowest_and_highest(body, at):
        rolls, end = ["-".join(row.cells[at : at + 2]) for row in body], at + 2
    else:
        return top, body
    return [*top[:at], label, *top[end:]], [
        Cells(row.line, [*row.cells[:at], roll, *row.cells[end:]])
        for row, roll in zip(body, rolls, strict=True)
    ]


def _lowest_and_highest(body: list[Cells], at: int) -> bool:
    pairs = [row.cells[at : at + 2] for row in body]
    if len(pairs) < 2 or not all(low.isdecimal() and high.isdecimal() for low, high in pairs):
        return False
    rolls = [span_between(low, high) for low, high in pairs]
    return all(rolls) and 2 * sum(follows(a, b) for a, b in pairwise(rolls)) >= len(rolls)


def _tens_and_units(body: list[Cells], at: int) -> Iterator[str]:
    first = ""
    for row in body:
        first = row.cells[at] or first  # Books print it once for all the rows that share it.
        tens = [n for low, high in spans(first) for n in range(max(low, 1), min(high, 6) + 1)]
        units = spans(row.cells[at + 1])
        yield ",".join(f"{n}{low}-{n}{high}" for n in tens for low, high in units)
