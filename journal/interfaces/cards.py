"""The one small shape in which the page and every export see an entry, whatever its kind."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from journal.text import prose
from journal.text.mentions import without_brackets
from rolls.dice import Roll
from rolls.names import shorten
from rolls.tables.memory import Mention

Form = Literal["prose", "session", "scene", "picture", "roll", "note"]
Tone = Literal["", "good", "bad", "oracle", "story"]
STORY_FORMS: tuple[Form, ...] = ("prose", "session", "scene", "picture")
OPENING_READ = 2000  # Characters: far enough to find where an opening emphasis ends.


@dataclass(frozen=True)
class CardLine:
    """A part of a card: a generator's part, an exchange, a learning die."""

    text: str
    label: str = ""
    dice: Roll = ()
    foe_dice: Roll = ()
    tone: Tone = ""
    working: str = ""  # These two are the text in parts, as on a `Card`.
    note: str = ""
    mentions: tuple[Mention, ...] = ()  # Words in the text that link to a subject's page.
    is_instruction: bool = False  # It says how to play, so no book prints it.


@dataclass(frozen=True)
class Card:
    form: Form
    title: str = ""  # Plain text, except for prose, where it is the Markdown.
    source: Literal["", "oracle", "check", "dice", "table", "place"] = ""  # What was rolled.
    term: str = ""  # Begins the detail: “Oracle”, “Thievery”, a table's name.
    topic: str = ""  # The part of the Rules page that explains the term.
    detail: str = ""
    # Where the detail has arithmetic, the same in two parts, for notations such as Lonelog:
    working: str = ""  # Compact, with one total and no faces: “6+Dex 3=9 vs DC 13”.
    note: str = ""  # The rest: the edge, the odds, “your dice”.
    dice: Roll = ()
    foe_dice: Roll = ()
    verdict: str = ""
    tone: Tone = ""
    lines: tuple[CardLine, ...] = ()
    unfolds: str = ""  # If set, the lines with dice are tucked away behind these words.
    changes: tuple[str, ...] = ()
    meter: tuple[int, int] | None = None  # Endurance or a clock afterwards: (2, 3).
    picture: int | None = None
    in_sentence: bool = False  # Rolled into a draft, so the prose that follows has its result.

    @property
    def is_story(self) -> bool:
        """Whether it stays when the mechanics are hidden. A session's recap lines do not."""
        return self.form in STORY_FORMS

    def without_instructions(self) -> "Card":
        return replace(self, lines=tuple(line for line in self.lines if not line.is_instruction))

    @property
    def folded_lines(self) -> list[CardLine]:
        return [line for line in self.lines if self.unfolds and line.dice]

    @property
    def open_lines(self) -> list[CardLine]:
        return [line for line in self.lines if not (self.unfolds and line.dice)]

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.term, self.detail)))

    @property
    def headline(self) -> str:
        """A few words that tell this entry from its neighbours."""
        return shorten(self.excerpt or self.form.capitalize(), 80)

    @property
    def excerpt(self) -> str:
        return self.opening()

    def opening(self, mentions: Mapping[str, int] | None = None) -> str:
        """The title's start on one line, without the marks of Markdown or of these mentions."""
        start = self.title[:OPENING_READ]
        words = prose.plain(start, mentions) if self.form == "prose" else without_brackets(start)
        return shorten(" ".join(words.split()), 240)

    @property
    def gist(self) -> str:
        """The headline, with what it changed."""
        gains = (line.text for line in self.lines if line.tone == "good")
        return " · ".join((self.headline, *gains, *self.changes))

    @property
    def plain_text(self) -> str:
        # A recap repeats what other entries said, and would crowd them out of a search.
        lines = () if self.form == "session" else self.lines
        parts = [self.title, self.subtitle, self.verdict, *(line.text for line in lines)]
        return " · ".join(filter(None, (*parts, *self.changes)))
