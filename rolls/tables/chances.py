"""How likely each row of a table is."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod

from rolls import notation, odds
from rolls.dice import faces_of
from rolls.tables.values import Table

_MOST_THROWS = 2_000


def row_chances(table: Table) -> list[Fraction]:
    """None where the dice can fall in too many ways to count. Gaps are rolled again."""
    totals, below = _curve(table.dice)
    spans = [(bisect_left(totals, row.low), bisect_right(totals, row.high)) for row in table.rows]
    landed, reached = Fraction(0), 0
    for start, end in sorted(spans):
        if end > reached:
            landed, reached = landed + below[end] - below[max(start, reached)], end
    return [(below[end] - below[start]) / landed for start, end in spans] if landed else []


@lru_cache(maxsize=64)
def _curve(dice: str) -> tuple[list[int], list[Fraction]]:
    """Each total, and the chance of rolling below it."""
    expression = notation.parse(dice)
    throws = prod(len(faces_of(sides)) for pool in expression.pools for sides in pool.thrown)
    if expression.explodes or throws > _MOST_THROWS:
        return [], [Fraction(0)]
    chances = odds.outcomes(lambda dice: expression.roll(dice).total)
    totals = sorted(chances)
    return totals, list(accumulate((chances[total] for total in totals), initial=Fraction(0)))
