"""What a command is: it reads a line into a plan, which can be shown before it is carried out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from journal.commands.line import Line
from journal.models import Entry, Page
from journal.outcome import Outcome
from journal.turn import Turn

Done = Entry | Page | Outcome


@dataclass(frozen=True)
class Plan:
    reading: list[str]  # How the line was understood, in parts.
    run: Callable[[], Done]
    label: str = ""


@dataclass(frozen=True)
class Choice:
    """One way to complete the word being typed."""

    name: str
    hint: str = ""
    sign: str = ""


Choices = Callable[[Turn], Iterable[Choice]]


@dataclass(frozen=True)
class Command:
    name: str
    example: str  # What follows the name.
    does: str
    read: Callable[[Turn, Line], Plan]
    choices: Choices | None = None
    rolls: bool = False
    several_options: bool = False

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.example}".strip()
