"""Reading a typed line: options first, as whole words, and then a label that is left untouched."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rolls.names import fold, matching
from rolls.refusal import Refusal

T = TypeVar("T")

# Options end with the first line. Phones type curly quotes and long dashes. Within quotes, ""
# stands for a quote.
_WORD = re.compile(r'[^\S\n]*([-+−–]?)(?:["“”„]((?:""|[^"“”])*)["“”](?![^\s:])|([^\s:]*))')
_FACE = r"[-+−]?[0-9]{1,30}|[-+−]"
_FACES = re.compile(rf"[\s,]*(?:(?:{_FACE})(?:[\s,]+|$))+")
_MOST_WORDS_IN_A_NAME = 30


@dataclass(frozen=True)
class Word:
    sign: int  # +1 or −1 if it begins with one.
    text: str
    quoted: bool
    end: int

    @property
    def number(self) -> int | None:
        is_number = self.text.isascii() and self.text.isdecimal() and not self.quoted
        return int(self.text[:30]) * (self.sign or 1) if is_number else None


class Line:
    """What follows a command's name. Each `take…` moves past what it returns."""

    def __init__(self, rest: str) -> None:
        self.rest = rest

    def peek(self, at: int = 0) -> Word:
        match = _WORD.match(self.rest, at)
        assert match  # The pattern also matches nothing.
        sign = {"": 0, "+": 1}.get(match[1], -1)
        quoted = match[2] is not None
        return Word(sign, match[2].replace('""', '"') if quoted else match[3], quoted, match.end())

    def skip(self, word: Word) -> None:
        self.rest = self.rest[word.end :]

    def take(self, choices: Mapping[str, T] | Sequence[str]) -> str:
        """The next word if it is one of these; “very hard” will do for “very-hard”."""
        first = self.peek()
        second = self.peek(first.end)
        for word, typed in ((second, f"{first.text}-{second.text}"), (first, first.text)):
            if not (first.sign or first.quoted or word.quoted) and fold(typed) in choices:
                self.skip(word)
                return fold(typed)
        return ""

    def take_number(self, *, signed: bool = False) -> int | None:
        word = self.peek()
        if word.number is None or (word.sign and not signed):
            return None
        self.skip(word)
        return word.number

    def take_name(self, things: Sequence[T], name: Callable[[T], str]) -> tuple[str, list[T]]:
        """The words that name something, and all that they could mean.

        A whole name is taken if it is there. Otherwise one word is, with as many more as it takes
        to tell the candidates apart.
        """
        word = self.peek()
        if word.quoted or not word.text:
            self.skip(word)
            return word.text, matching(word.text, things, name) if word.text else []
        first_line = self.rest[:1000].partition("\n")[0]
        ends = [m.end() for m in re.finditer(r"[^\s:]+", first_line)][:_MOST_WORDS_IN_A_NAME]
        whole = {fold(name(thing)) for thing in things}
        end = next((end for end in reversed(ends) if fold(self.rest[:end]) in whole), word.end)
        found = matching(self.rest[:end], things, name)
        for further in ends:
            if len(found) > 1 and further > end and ":" not in self.rest[end:further]:
                narrower = matching(self.rest[:further], found, name)
                if not narrower:
                    break
                end, found = further, narrower
        typed, self.rest = self.rest[:end].strip(), self.rest[end:]
        return typed, found

    def label(self) -> str:
        label, self.rest = self.rest.strip().removeprefix(":").strip(), ""
        return label

    def halves(self) -> tuple[str, str]:
        """What stands before the first colon, and after it."""
        word = self.peek()
        if word.quoted:
            self.skip(word)
            return word.text, self.label()
        head, _, tail = self.label().partition(":")
        return head.strip(), tail.strip()


def quoted(name: str) -> str:
    """A name as one word of a command."""
    return name if re.fullmatch(r"\w+", name) else '"{}"'.format(re.sub('["“”]', '""', name))


def split_faces(text: str) -> tuple[str, list[int]]:
    """A line, less the real dice that it ends with: `[5 1 5]`."""
    head, bracket, tail = text.rstrip().rpartition("[")
    if bracket and tail.endswith("]") and _FACES.fullmatch(tail[:-1]):
        return head.rstrip(), read_faces(tail[:-1])
    return text, []


def read_faces(text: str) -> list[int]:
    """A lone + or − is the face of a Fate die."""
    if text.strip() and not _FACES.fullmatch(text):
        raise Refusal("Type the faces that you rolled as numbers with spaces between, like 5 1.")
    faces = re.findall(_FACE, text.replace("−", "-"))
    return [int(face + "1" if face in "+-" else face) for face in faces]
