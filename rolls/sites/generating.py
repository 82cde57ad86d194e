"""Making a whole site from a theme."""

from typing import Any

from rolls.dice import Dice, pick, shuffled
from rolls.row_deck import RowDeck
from rolls.sites.layout import ENTRANCE, SIZES, Cell, Layout, lay_out
from rolls.sites.plans import Room, SearchSkill, SitePlan, Way
from rolls.sites.themes import Setting, Shape, Theme

# What the ordinary rooms hold, as they are added. So even a small site has some of everything.
_CONTENTS = ("foe", "hazard", "person", "puzzle", "", "find", "foe", "", "hazard")
_TABLES = {
    "foe": "foes",
    "hazard": "hazards",
    "puzzle": "puzzles",
    "person": "people",
    "find": "finds",
}
_PATROLS = 2
_SHAPES: tuple[Shape, ...] = ("square", "square", "hall", "hall", "round", "octagon")
_SEARCHES: tuple[SearchSkill, ...] = (
    "dungeoneering",
    "dungeoneering",
    "survival",
    "lore",
    "arcana",
)


def generate(deck: RowDeck, theme: Theme) -> tuple[str, SitePlan]:
    """Its name and its plan. Rows that the deck gave to an earlier site come last."""
    sizes = {name: len(rows) for name, rows in theme if isinstance(rows, tuple)}
    with deck.keeping_together(sizes):
        plan = _plan(deck, theme)
        return deck.draw("names", theme.names), plan


def _plan(deck: RowDeck, theme: Theme) -> SitePlan:
    dice = deck.dice
    layout = lay_out(dice, size=min(pick(dice, SIZES[1:]), len(theme.rooms) + 2))
    special = (ENTRANCE, layout.far_room, layout.secret_room)
    ordinary = shuffled(dice, (cell for cell in layout.cells if cell not in special))
    contents = dict(zip(ordinary, _CONTENTS, strict=False))
    rooms = [_room(deck, theme, layout, cell, contents.get(cell, "")) for cell in layout.cells]

    lock = deck.draw("locks", theme.locks)
    ways = []
    for (start, end), kind in layout.ways.items():
        if kind == "locked":
            text = lock.door
        elif kind == "door":
            text = deck.draw("doors", theme.doors)
        else:
            text = deck.draw("passages", theme.passages)
        ends = {"start": layout.cells.index(start), "end": layout.cells.index(end)}
        ways.append(Way(**ends, kind=kind, text=text))
    patrols = (deck.draw_another("foes", theme.foes) for _ in range(_PATROLS))
    return SitePlan(
        theme=theme.name,
        room_word=theme.room_word,
        walls=theme.walls,
        lies_in=theme.lies_in,
        legend=deck.draw_another("legends", theme.legends),
        was=theme.was,
        holders=theme.holders,
        ending=theme.ending,
        trouble=deck.draw("troubles", theme.troubles),
        rooms=tuple(rooms),
        ways=tuple(ways),
        lock=lock,
        secret=deck.draw("secrets", theme.secrets),
        prize=deck.draw("prizes", theme.prizes),
        setbacks=theme.setbacks,
        patrols=tuple(filter(None, patrols)),
    )


def _room(deck: RowDeck, theme: Theme, layout: Layout, cell: Cell, holds: str) -> Room:
    within: dict[str, Any] = {}
    if cell == ENTRANCE:
        setting = deck.draw("entrances", theme.entrances)
    elif cell == layout.far_room:
        setting = deck.draw("far_rooms", theme.far_rooms)
        within = {"foe": deck.draw("masters", theme.masters), "has_prize": True}
        within["hidden"] = deck.draw_another("finds", theme.finds)
    else:
        setting = deck.draw("rooms", theme.rooms)
        within = _contents(deck, theme, "find" if cell == layout.secret_room else holds)
    shape = pick(deck.dice, (setting.shape,) if setting.shape else _SHAPES)
    width, height = _measure(deck.dice, shape, is_grand=cell == layout.far_room)
    return Room(
        x=cell[0],
        y=cell[1],
        width=width,
        height=height,
        shape=shape,
        **_words(setting),
        empty_search=deck.draw("empty_searches", theme.empty_searches),
        search_skill=pick(deck.dice, _SEARCHES),
        has_key=cell == layout.key_room,
        **within,
    )


def _contents(deck: RowDeck, theme: Theme, holds: str) -> dict[str, Any]:
    """Where a table has run out, the room holds only its atmosphere."""
    table = _TABLES.get(holds)
    within = {holds: deck.draw_another(table, getattr(theme, table))} if table else {}
    if holds in ("puzzle", "") or (holds != "find" and pick(deck.dice, (True, False))):
        within["hidden"] = deck.draw_another("finds", theme.finds)
    return within


def _measure(dice: Dice, shape: Shape, *, is_grand: bool) -> tuple[int, int]:
    """Sides are odd, so that a way one square wide meets each in the middle."""
    if shape == "hall":
        return pick(dice, ((7, 5), (5, 7)) if is_grand else ((7, 3), (3, 7), (7, 5), (5, 7)))
    if is_grand:
        return 7, 7
    if shape == "square":
        return pick(dice, ((5, 5), (5, 5), (5, 3), (7, 7)))
    if shape == "cave":
        return pick(dice, ((5, 5), (7, 5), (5, 7)))
    return pick(dice, ((5, 5), (7, 7)))


def _words(setting: Setting) -> dict[str, Any]:
    return {"name": setting.name, "text": setting.text, "hint": setting.hint}
