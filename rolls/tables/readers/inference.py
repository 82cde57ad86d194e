"""Which dice a table is rolled with, from what it states and the rolls that it lists."""

from collections.abc import Collection, Sequence

from rolls import notation
from rolls.tables.readers.ranges import OPEN

_COMMON = (4, 6, 8, 10, 12, 20)


def dice_for(bounds: Collection[int], stated: str = "") -> str:
    """From both ends of every row. Nothing, if no die is large enough."""
    closed = [bound for bound in bounds if abs(bound) != OPEN] or [1]
    low, high = min(closed), max(closed)
    if stated:
        return _as_meant(stated, closed, low, high)
    if low == 11 and high > 20 and _digits_fit(closed, "66"):
        return "d66"
    if low == 111 and high > 200 and _digits_fit(closed, "666"):
        return _by_digit("666")
    if OPEN in bounds and high <= 12 and (low == 2 or (-OPEN in bounds and low > 2 and high > 7)):
        return "2d6"
    if -OPEN in bounds:
        low = min(low, 1)
    if 2 <= low <= 4 and high % low == 0 and high // low in _COMMON:
        return f"{low}d{high // low}"
    # A table that starts a little late has lost a row, and the gap should be named.
    first = 1 if 1 <= low <= max(high // 2, 2) else low
    if high - first >= notation.MAX_SIDES:
        return ""
    return notation.die_for(high - first + 1) + (f"{first - 1:+}" if first != 1 else "")


def numbering(count: int, stated: str = "") -> tuple[str, Sequence[int]]:
    """The dice for a list without numbers, and the roll of each line."""
    if stated and len((totals := notation.parse(stated).totals)[: count + 1]) == count:
        return stated, totals
    return notation.die_for(count) if count <= notation.MAX_SIDES else "", range(1, count + 1)


def _as_meant(stated: str, bounds: list[int], low: int, high: int) -> str:
    sides = stated.removeprefix("1").removeprefix("d")
    if sides == "66":
        return stated if low >= 11 else notation.die_for(66)
    if sides in ("44", "46", "68", "88", "666") and _digits_fit(bounds, sides):
        return _by_digit(sides)
    if low == 0 and notation.parse(stated).bounds == (1, high + 1):
        return f"{notation.die_for(high + 1)}-1"
    return stated


def _digits_fit(bounds: list[int], sides: str) -> bool:
    return all(
        len(str(bound)) == len(sides)
        and all("1" <= digit <= most for digit, most in zip(str(bound), sides, strict=True))
        for bound in bounds
    )


def _by_digit(sides: str) -> str:
    places = ("*100", "*10", "")[-len(sides) :]
    return "+".join(f"d{side}{place}" for side, place in zip(sides, places, strict=True))
