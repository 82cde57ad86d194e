"""What was read from a file or a paste, before the player has chosen what to keep."""

from dataclasses import dataclass

from rolls.tables.values import Generator, Table


@dataclass(frozen=True)
class Found:
    table: Table  # Several result columns stand here as one result with details.
    columns: tuple[Table, ...] = ()  # The same as separate tables; empty for one column.
    split: bool = False  # Whether separate tables are the likelier meaning.
    notes: tuple[str, ...] = ()  # Lines left out, and what had to be guessed.


@dataclass(frozen=True)
class Reading:
    format: str
    name: str
    tables: tuple[Found, ...]
    notes: tuple[str, ...] = ()  # What was left out and belongs to no table.
    author: str = ""
    licence: str = ""
    about: str = ""
    generators: tuple[Generator, ...] = ()  # Procedures too. Only our own packs have them.
