"""A change to one field, as an entry keeps it, and the words for it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from characters.fields import Field
from journal.interfaces.tracked import SubjectKind, Tracked, tracked_kind

if TYPE_CHECKING:
    from journal.interfaces.game import Game


@dataclass(frozen=True)
class Change:
    on: str  # The key of a tracked kind, such as “character”.
    number: int
    name: str  # As it was then.
    field: str
    before: Any
    after: Any

    @property
    def kind(self) -> Tracked[Any]:
        return tracked_kind(self.on)

    @property
    def is_on_subject(self) -> bool:
        return isinstance(self.kind, SubjectKind)

    @property
    def is_on_a_sheet(self) -> bool:
        """A subject's, or the campaign's own."""
        return self.is_on_subject or (self.on, self.field) == ("campaign", "values")

    def as_stored(self) -> dict[str, Any]:
        """Unlike `asdict`, this does not copy a site's whole plan, value by value."""
        return dict(vars(self))

    def declared_field(self, game: "Game") -> Field[Any]:
        return self.kind.ledger_fields(game)[self.field]


def describe(
    changes: Iterable[Change], game: "Game", *, leave_out: Collection[str] = (), about: int = 0
) -> list[str]:
    """A phrase for each subject that changed.

    The subject that the entry is `about` comes first, and needs no name if it is the only one.
    """
    phrases: dict[tuple[int, str], list[str]] = {}
    for change in sorted(changes, key=lambda change: change.number != about):
        field = change.declared_field(game)
        if change.is_on_a_sheet and not field.silent and change.field not in leave_out:
            for words in field.describe(change.before, change.after):
                phrases.setdefault((change.number, change.name), []).append(words)
    if [number for number, _ in phrases] == [about]:
        return [", ".join(words) for words in phrases.values()]
    return [": ".join(filter(None, (name, ", ".join(w)))) for (_, name), w in phrases.items()]
