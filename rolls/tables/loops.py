"""Finding tables that call on one another with no row to end it."""

from collections import defaultdict

from rolls import notation
from rolls.tables.braces import Slot, slots
from rolls.tables.renaming import called_in
from rolls.tables.values import Pack, Rollable, Table


def endless(pack: Pack) -> dict[str, str]:
    """Each table that is part of such a loop, with the next in the loop."""
    return looping([(item.name, calls) for item in pack.contents for calls in _ways(pack, item)])


def looping(ways: list[tuple[str, set[str]]]) -> dict[str, str]:
    """The same, from each way that each table can go and the tables that it then needs."""
    waiting = defaultdict(list)
    for name, calls in ways:
        for called in calls:
            waiting[called].append((name, calls))
    ending = [name for name, calls in ways if not calls]
    ends = set(ending)
    while ending:
        ended = ending.pop()
        for name, calls in waiting.pop(ended, ()):
            calls.discard(ended)
            if not calls and name not in ends:
                ends.add(name)
                ending.append(name)
    following = {name: min(calls) for name, calls in ways if name not in ends}
    # A table that only leads into a loop is mended along with the loop.
    loops: dict[str, str] = {}
    seen: dict[str, str] = {}
    for start in following:
        name = start
        while name not in seen:
            seen[name], name = start, following[name]
        while seen[name] == start and name not in loops:
            loops[name] = following[name]
            name = following[name]
    return loops


def target(pack: Pack, item: Rollable, slot: Slot) -> str:
    """The name of what these braces roll in this pack, if anything."""
    called = item if slot.is_twice else called_in(pack, slot)
    return called.name if called else ""


def outcomes(item: Rollable) -> list[str]:
    """The text of each way that a roll can go: the rows that the dice reach, or all the parts."""
    if not isinstance(item, Table):
        return [" ".join(item.texts)]
    low, high = notation.parse(item.dice).bounds
    return [row.text for row in item.rows if row.high >= low and row.low <= high] or item.texts


def _ways(pack: Pack, item: Rollable) -> list[set[str]]:
    texts = outcomes(item)
    if not all("{" in text for text in texts):
        return [set()]
    return [{target(pack, item, slot) for slot in slots(text)} - {""} for text in texts]
