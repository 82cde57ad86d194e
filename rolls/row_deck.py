"""Drawing a generator's rows, so that none comes twice before all of its table have come once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate
from typing import TypeVar

from rolls.dice import Dice, pick
from rolls.tables.memory import Memory

T = TypeVar("T")


@dataclass(frozen=True)
class _Table:
    digest: str


class RowDeck:
    """For one action. The memory keeps what has been drawn, as it does for any fresh table.

    `owner` names the land or theme, whose tables may be called the same as another's.
    """

    def __init__(self, dice: Dice, memory: Memory, owner: str, *, is_grim: bool = False) -> None:
        self.dice = dice
        self._in_hand: dict[str, set[int]] = {}  # The used rows of tables that are kept together.
        self._memory, self._owner, self._is_grim = memory, owner, is_grim
        self._just_drawn: dict[str, set[int]] = defaultdict(set)

    @contextmanager
    def keeping_together(self, sizes: Mapping[str, int]) -> Iterator[None]:
        """These tables are remembered end to end as one, which is read and written only once."""
        ends = accumulate(sizes.values())
        starts = {table: end - sizes[table] for table, end in zip(sizes, ends, strict=True)}
        used = self._used("")
        for table, start in starts.items():
            self._in_hand[table] = {n for n in range(sizes[table]) if start + n in used}
        yield
        in_hand, self._in_hand = self._in_hand, {}
        self._keep("", {starts[table] + n for table, places in in_hand.items() for n in places})

    def draw(self, table: str, rows: Sequence[T]) -> T:
        """A table that is used up begins again, but not with the rows that ended it."""
        used, just_drawn = self._used(table), self._just_drawn[table]
        fitting = self._fitting(rows) or list(range(len(rows)))
        fresh = [place for place in fitting if place not in used]
        others = [place for place in fitting if place not in just_drawn]
        chosen = pick(self.dice, fresh or others or fitting)
        just_drawn.add(chosen)
        now_used = used | {chosen} if len(fresh) > 1 else set(just_drawn)
        self._keep(table, now_used)
        return rows[chosen]

    def draw_another(self, table: str, rows: Sequence[T]) -> T | None:
        """None, rather than a row that this action has drawn already."""
        return self.draw(table, rows) if len(self._just_drawn[table]) < len(rows) else None

    def draw_once(self, table: str, rows: Sequence[T]) -> T | None:
        """From a table that does not begin again. None when it is used up."""
        used = self._used(table)
        if not (fresh := [place for place in self._fitting(rows) if place not in used]):
            return None
        chosen = pick(self.dice, fresh)
        self._keep(table, used | {chosen})
        return rows[chosen]

    def draw_own_first(self, table: str, whose: str, own: Sequence[T], shared: Sequence[T]) -> T:
        """Its own rows, then those that fit anywhere, and only then one that has come before."""
        return (
            self.draw_once(f"{table} {whose}", own)
            or self.draw_once(table, shared)
            or self.draw(f"{table} {whose} again", [*own, *shared])
        )

    def _used(self, table: str) -> set[int]:
        if table in self._in_hand:
            return self._in_hand[table]
        return self._memory.used_rows(self._key(table))

    def _keep(self, table: str, used: set[int]) -> None:
        if table in self._in_hand:
            self._in_hand[table] = used
        else:
            self._memory.keep_used_rows(self._key(table), used)

    def _key(self, table: str) -> _Table:
        return _Table(sha256(f"{self._owner}\n{table}".encode()).hexdigest()[:16])

    def _fitting(self, rows: Sequence[object]) -> list[int]:
        """A grim campaign has no wry rows."""
        if not self._is_grim:
            return list(range(len(rows)))
        return [place for place, row in enumerate(rows) if getattr(row, "tone", "") != "wry"]
