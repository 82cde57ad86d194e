"""Exact odds, found by running a rule on every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import TypeVar

from rolls.dice import Dice, Die, Roll, faces_of

T = TypeVar("T", bound=Hashable)


class _OutOfFaces(Exception):
    def __init__(self, sides: tuple[int, ...]) -> None:
        self.sides = sides


class _Scripted(Dice):
    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, *sides: int) -> Roll:
        roll = tuple(Die(face, n) for n, face in zip(sides, self._faces, strict=False))
        if len(roll) < len(sides):
            raise _OutOfFaces(sides)
        return roll

    def spare(self, sides: int | None = None) -> None:
        pass


def outcomes(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The chance of each result of the rule, following any further dice that it asks for."""
    ways: dict[tuple[T, int], int] = defaultdict(int)
    pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while pending:
        faces, out_of = pending.pop()
        try:
            ways[rule(_Scripted(faces)), out_of] += 1
        except _OutOfFaces as asked:
            dice = [faces_of(sides) for sides in asked.sides]
            out_of *= prod(map(len, dice))
            pending.extend((faces + more, out_of) for more in product(*dice))
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (result, out_of), count in ways.items():
        chances[result] += Fraction(count, out_of)
    return dict(chances)


def chance(rule: Callable[[Dice], bool]) -> Fraction:
    return outcomes(rule).get(True, Fraction(0))


@lru_cache(maxsize=1024)  # Arithmetic on fractions is slow, and a fight shows a dozen.
def percent(odds: Fraction) -> str:
    """Whole percents, except where rounding would promise a certainty."""
    hundredths = odds * 100
    if odds in (0, 1) or 1 <= hundredths <= 99:
        return f"{int(hundredths + Fraction(1, 2))}%"
    tenths = f"{float(hundredths):.1f}%"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(tenths, tenths)
