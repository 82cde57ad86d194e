"""The entries that make up the story itself."""

from pydantic import Field

from journal.cards import Card, Line
from journal.facts.base import Facts, Number


class Prose(Facts):
    kind = "prose"

    def present(self, text: str) -> Card:
        return Card("prose", text)


class SceneStart(Facts):
    kind = "scene"

    def present(self, text: str) -> Card:
        return Card("scene", text)


class SessionStart(Facts):
    kind = "session"

    recap: tuple[tuple[str, str], ...] = ()

    def present(self, text: str) -> Card:
        return Card("session", text, lines=tuple(Line(what, label) for label, what in self.recap))


class Illustration(Facts):
    kind = "picture"

    picture: Number
    # So that the page keeps its place while the picture loads.
    width: Number = Field(gt=0)
    height: Number = Field(gt=0)

    def present(self, text: str) -> Card:
        return Card("picture", text, picture=self.picture)


class Erased(Facts):
    """What is left of an entry that changed a sheet, once the trash has been emptied of it."""

    kind = "erased"

    def present(self, text: str) -> Card:
        return Card("note", "A deleted entry")
