"""Markdown notes, including Obsidian's Dice Roller tables."""

import re
from collections.abc import Iterator

from rolls.names import shorten
from rolls.tables.readers import lists
from rolls.tables.readers.drafts import Cells, Draft
from rolls.tables.readers.finishing import finish
from rolls.tables.readers.grids import rolled_tables, squared, unnumbered_table
from rolls.tables.readers.headers import dice_and_name, is_generic
from rolls.tables.readers.markdown_blocks import FRONT_MATTER, Block, blocks_of, cells_of, is_rule
from rolls.tables.readers.markup import from_markdown
from rolls.tables.readers.reading import Reading

_MAYBE_RULE = re.compile(r"^[ \t>|:]*[-–—][-–—|: \t]*$", re.MULTILINE)
_HEADING_FIRST = re.compile(r"\s*#{1,6} ")
_ITEM = re.compile(r"^ {0,3}(?:[-*+]|\d{1,9}[.)]) ", re.MULTILINE)
_BLOCK_ID = re.compile(r"^\^[\w-]+[ \t]*$", re.MULTILINE)
_ABOUT_THE_NOTE = re.compile(r"(?:category|tags?|type|source|page|author) ?:", re.IGNORECASE)
_CAPTION = re.compile(r"table[-:–—. ]+", re.IGNORECASE)
_FEWEST_ITEMS = 4  # Among tables, a shorter numbered list is steps to follow.


def is_markdown(text: str) -> bool:
    if any(is_rule(" ".join(line.split()).lstrip("> ")) for line in _MAYBE_RULE.findall(text)):
        return True
    opens = FRONT_MATTER.match(text) or _HEADING_FIRST.match(text) or _BLOCK_ID.search(text)
    return bool(opens and _ITEM.search(text))


def read(text: str, name: str) -> Reading:
    blocks = blocks_of(text)
    grids = {id(block): _grid(block) for block in blocks if block.kind == "table"}
    rolled = {key: rolled_tables(rows) for key, rows in grids.items() if rows}
    choosy = any(rolled.values())
    drafts: list[Draft] = []
    notes: list[str] = []
    prose: list[Block] = []
    for heading, section in _sections(blocks):
        dice, title = dice_and_name(heading)
        found: list[tuple[Draft, str]] = []
        for above, block in zip([None, *section], section, strict=False):
            stated, caption = _caption(above)
            stated = stated or dice
            wanted = bool(block.key or stated or not choosy)
            if rows := grids.get(id(block)):
                own = rolled[id(block)]
                if not own and (wanted or len(rows[0].cells) == 1):
                    own = [unnumbered_table(rows, headed=True)]
                elif not own:
                    what = f"The table at line {rows[0].line:,}, “{shorten(title or rows[0].text)}”"
                    notes.append(f"{what}, has no rolls and was left out. Paste it by itself.")
            elif block.kind == "list" and (wanted or _is_long_numbered(block)):
                own = lists.drafts_of(block.lines, stated, "")
            else:
                own = []
                prose += [block] if block.lines else []
            for draft in own:
                draft.dice = draft.dice or stated
                draft.keys += filter(None, (block.key, heading))
                found.append((draft, caption))
        for draft, caption in found:
            label = draft.labels[0] if len(draft.labels) == 1 else ""
            label = caption or draft.name or ("" if is_generic(label) else label)
            draft.name = (label or title) if found[1:] else (title or label)
            drafts.append(draft)
    return finish("Markdown", name, drafts, [*notes, *_prose_note(prose)])


def _grid(block: Block) -> list[Cells]:
    return squared(
        [Cells(n, [from_markdown(cell) for cell in cells_of(text)]) for n, text, _ in block.lines]
    )


def _sections(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    heading = ""
    section: list[Block] = []
    for block in blocks:
        if block.kind != "heading":
            section.append(block)
        elif not _ABOUT_THE_NOTE.match(words := from_markdown(block.lines[0].text.strip("# "))):
            yield heading, section
            heading, section = words, []
    yield heading, section


def _caption(above: Block | None) -> tuple[str, str]:
    """The dice and name in a short line just above a table."""
    if not above or above.kind != "prose" or len(text := above.lines[-1].text) > 80:
        return "", ""
    dice, name = dice_and_name(from_markdown(text))
    if name.endswith(".") or text.startswith("`"):
        return "", ""
    return dice, name[prefix.end() :] if (prefix := _CAPTION.match(name)) else name


def _is_long_numbered(block: Block) -> bool:
    return sum(line.text[0].isdecimal() for line in block.lines) >= _FEWEST_ITEMS


def _prose_note(prose: list[Block]) -> list[str]:
    runs: list[list[int]] = []
    for block in prose:
        first, last = block.lines[0].number, block.lines[-1].number
        if runs and first <= runs[-1][1] + 4:
            runs[-1][1] = last
        else:
            runs.append([first, last])
    lines = ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in runs)
    note = f"Text and lists with no dice were left out, at line {shorten(lines, 2000)}."
    return [note] if runs else []
