"""What a command is, and the registry of those that every game has."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from journal.entries.names import Named
from journal.interfaces.game import Game
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.outcome import Outcome
from journal.text.line import CommandLine
from rolls.names import fold, fold_name

Done = Entry | Outcome
MOST_CHOICES = 40  # That are shown at once.


@dataclass(frozen=True)
class Plan:
    """An action that is ready, and can be shown before it is carried out."""

    reading: list[str]  # How it was understood, in parts.
    run: Callable[[], Done]
    label: str = ""


@dataclass(frozen=True)
class Choice:
    """One way to complete the word being typed."""

    name: str
    hint: str = ""
    sign: str = ""


N = TypeVar("N", Choice, Named)


def beginning_with(typed: str, choices: Iterable[N]) -> list[N]:
    """Those with a word that begins so, with the ones that begin so themselves first."""
    pattern = re.compile(rf"(?<!\w){re.escape(fold(typed))}")
    hits = [(hit.start(), c) for c in choices if (hit := pattern.search(fold_name(c.name)))]
    return [choice for _, choice in sorted(hits, key=lambda hit: hit[0] > 0)]


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    example: str = ""  # What follows the name.
    does: str
    read: Callable[[Turn, CommandLine], Plan]
    choices: Callable[[Turn], Iterable[Choice]] | None = None
    # In their place where there may be thousands: those that fit what has been typed so far.
    search: Callable[[Turn, str], Iterable[Choice]] | None = None
    rolls: bool = False  # So the line may end with real dice.
    several_options: bool = False
    uses_tables: bool = False
    has_receiver: bool = False  # So a name is completed after “to”.
    # For a line with an option that the command lacks: what it takes, and one to try in its place.
    advice: str = ""
    usual_option: str = ""
    elsewhere: str = ""  # What to do in its place under a game that lacks it.

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.example}".strip()


# The shared commands, under the headings that give the list its order.
SECTIONS: dict[str, list[Command]] = {
    name: [] for name in ("rolls", "cast", "plots", "places", "story", "undo")
}


def add_command(section: str, command: Command) -> None:
    if any(command.name == other.name for listed in SECTIONS.values() for other in listed):
        raise ValueError(f"There is already a command called /{command.name}.")
    SECTIONS[section].append(command)


def commands_of(game: Game) -> dict[str, Command]:
    """By name, with the game's own after the rolls. One of those can replace a shared one."""
    rolls, *others = SECTIONS.values()
    listed = chain(rolls, game.commands, *others, game.commands)
    return {command.name: command for command in listed}
