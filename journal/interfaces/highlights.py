"""What an entry won, lost or found, for the “Previously” that opens the next session."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from characters.figures import Figure


@dataclass(frozen=True)
class Highlight:
    about: Literal["won", "lost", "found"]
    words: str = ""  # They must make sense weeks later, away from their entry.
    minor: bool = False  # Routine, such as a foe beaten. These give way where there are many.
    # What it is part of, such as "case". What was found for that goes once it is won or lost.
    part_of: str = ""
    # It is left out if the last one of its sort begins with these words, having said it better.
    echoes: str = ""
    # Its figure leans on the one before, as “There is skin on it” does, so both are given.
    leans: bool = False

    def with_its_lead_in(self) -> "Highlight":
        return replace(self, leans=True)

    def unless_after(self, words: str) -> "Highlight":
        return replace(self, echoes=words)

    def within(self, part_of: str) -> "Highlight":
        return replace(self, part_of=part_of)

    def settles(self, earlier: "Highlight") -> bool:
        is_its_end = self.about != "found" and earlier.about == "found"
        return is_its_end and bool(self.part_of) and self.part_of == earlier.part_of

    def saying(self, words: str) -> "Highlight":
        return replace(self, words=words)


WON, LOST, FOUND = Highlight("won"), Highlight("lost"), Highlight("found")
MINOR_WIN, MINOR_LOSS, MINOR_FIND = (replace(each, minor=True) for each in (WON, LOST, FOUND))

_BY_FIGURE: dict[str, Highlight] = {}


def highlight_figures(by_key: Mapping[str, Highlight]) -> None:
    """Any entry that holds one of these figures has its sentence as a highlight."""
    _BY_FIGURE.update(by_key)


def highlights_among(figures: Iterable[Figure]) -> Iterator[Highlight]:
    before = None
    for figure in figures:
        if highlight := _BY_FIGURE.get(figure.key):
            lead_in = f"{before} " if before and highlight.leans else ""
            yield highlight.saying(f"{lead_in}{figure}")
        before = figure
