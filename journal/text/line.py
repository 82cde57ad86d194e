"""Reading a typed line: options first, as whole words, and then a label that is left untouched."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rolls.names import fold, is_small_word, matching, shorten, words_of
from rolls.refusal import Refusal
from rolls.schema import MAX_TEXT

T = TypeVar("T")

# Options end with the first line. Phones type curly quotes and long dashes. Within quotes, ""
# stands for a quote.
_WORD = re.compile(r'[^\S\n]*([-+−–]?)(?:["“”„]((?:""|[^"“”])*)["“”](?![^\s:])|([^\s:]*))')
# With or without a sign, which may stand apart, and commas between the thousands.
AMOUNT = re.compile(
    r"[^\S\n]*([-+−–]?)[^\S\n]{0,3}([0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,30})(?![^\s:])"
)
_MOST_WORDS_IN_A_NAME = 30

# What a player would expect to count, and so must never pass for a label without a colon.
DICE = r"[0-9]{0,4}d(?:[0-9]+|%|(?-i:F)\b)"
_EDGE = r"(?:with\s+)?(?:adv|dis|disadv|advantage|disadvantage)\b"
_OPTION = (
    r"[-+−](?:[\"“][^\"“”]*[\"”]|[\w\"“][^\s)]*)|\+\s[0-9]+"
    rf"|{DICE}[^\s)]*|dc\s?[0-9]+|vs\b\.?(?:\s+the\b)?(?:\s+[^\s)]+)?"
)
_OPTION_AT_START = re.compile(
    rf"{_OPTION}|[-+−–]\s{{0,3}}[0-9]+|\++|–[\w\"“]\S*|{_EDGE}|[x×*=]\s?[0-9]+|dc\s*[0-9]+"
    r"|[0-9][0-9.,]*%?(?!\S)",
    re.IGNORECASE,
)
# A word that shows the number before it to be a count, as in “3 guards”.
_COUNTED = re.compile(r"\s*[0-9]+ (?:[a-z]+[^\Wsu]s|[a-z]*men|people|children|feet|of|more)\b")
_LONGEST_LINE_QUOTED = 160


class StrayOption(Refusal):
    """Words that look like an option, where the command reads none."""

    def __init__(self, line: "CommandLine", option: str, label: str) -> None:
        super().__init__(f"“{shorten(option, 30)}” cannot be applied there.")
        self.option = option
        self.label = label  # What is left of the line without it.
        self.start = line.start
        self.as_words = line.with_colon()


@dataclass(frozen=True)
class Word:
    sign: int  # +1 or −1 if it begins with one.
    text: str
    quoted: bool
    end: int


class CommandLine:
    """What follows a command's name. Each `take…` moves past what it returns."""

    def __init__(self, rest: str, command: str = "") -> None:
        self.rest = rest
        self.command = f"/{command}"
        self._whole = f"{self.command} {rest}".rstrip()

    @property
    def start(self) -> str:
        """The command, and as much of the line as has been taken."""
        return self._whole.removesuffix(self.rest.strip()).rstrip()

    def with_colon(self) -> str:
        """The whole line, with what has not been taken marked as plain words."""
        return f"{self.start}: {self.rest.strip()}"

    def peek(self, at: int = 0) -> Word:
        match = _WORD.match(self.rest, at)
        assert match  # The pattern also matches nothing.
        if match[2] is None:
            return Word(_sign(match[1]), match[3], quoted=False, end=match.end())
        return Word(_sign(match[1]), match[2].replace('""', '"'), quoted=True, end=match.end())

    def skip(self, word: Word) -> None:
        self.rest = self.rest[word.end :]

    def take(self, choices: Collection[str]) -> str:
        """The next word if it is one of these; “very hard” will do for “very-hard”."""
        first = self.peek()
        second = self.peek(first.end)
        for word, typed in ((second, f"{first.text}-{second.text}"), (first, first.text)):
            if not (first.sign or first.quoted or word.quoted) and fold(typed) in choices:
                self.skip(word)
                return fold(typed)
        return ""

    def peek_amount(self) -> tuple[int, bool] | None:
        """The number that comes next, and whether it has a sign."""
        match = AMOUNT.match(self.rest)
        if not match:
            return None
        return int(match[2].replace(",", "")) * (_sign(match[1]) or 1), bool(match[1])

    def take_number(self, *, signed: bool = False) -> int | None:
        amount = self.peek_amount()
        if amount is None or (amount[1] and not signed):
            return None
        self.rest = AMOUNT.sub("", self.rest, count=1)
        return amount[0]

    def refuse_a_count(self, what: str) -> None:
        """Before taking a number as an option, where it may well be the label's first word."""
        if _COUNTED.match(self.rest[:1000]):
            number, label = self.rest.split(maxsplit=1)
            raise Refusal(
                f"Is {shorten(number)} the {what}? If so, type "
                f"{to_type(f'{self.start} {number}: {label}')}. If not, type "
                f"{to_type(self.with_colon())}."
            )

    def take_reference(self) -> int | None:
        """Buttons name a subject or an entry by its number, as `#7`."""
        word = self.peek()
        if word.quoted or word.sign or not re.fullmatch(r"#[0-9]{1,9}", word.text):
            return None
        self.skip(word)
        return int(word.text[1:])

    def take_name(self, things: Sequence[T], name: Callable[[T], str]) -> tuple[str, list[T]]:
        """The words that name something, and all that they could mean.

        A whole name is taken if it is there. Otherwise one word is, with any “the” or “of” before
        it, and with as many more as tell the candidates apart or carry on the name.
        """
        word = self.peek()
        if word.quoted or not word.text:
            self.skip(word)
            return word.text, matching(word.text, things, name) if word.text else []
        first_line = self.rest[:1000].partition("\n")[0]
        words = list(re.finditer(r"[^\s:]+", first_line))[:_MOST_WORDS_IN_A_NAME]
        whole = {fold(name(thing)) for thing in things}
        whole |= {f"the {folded}" for folded in whole}
        whole_ends = [w.end() for w in words if fold(self.rest[: w.end()]) in whole]
        words = [w for w in words if ":" not in first_line[: w.start()]]
        telling_ends = [w.end() for w in words if not is_small_word(w[0])]
        end = whole_ends[-1] if whole_ends else next(iter(telling_ends), word.end)
        found = matching(self.rest[:end], things, name)
        for further in (w.end() for w in words if w.end() > end):
            narrower = matching(self.rest[:further], found, name)
            if not narrower or self.peek(end).sign:
                break
            if len(found) == 1 and not _is_run_of(self.rest[:further], name(found[0])):
                break
            # “The” may lead on to a word that settles it, but settles nothing by itself.
            if further in telling_ends:
                end, found = further, narrower
        typed, self.rest = self.rest[:end].strip(), self.rest[end:]
        return typed, found

    def take_text(self) -> str:
        """All the rest, where that is a name or a title and so may say anything."""
        text, self.rest = self.rest.strip().removeprefix(":").strip(), ""
        return text

    def take_note(self, options: Collection[str] = ()) -> str:
        """All the rest, unless it begins like one more option. A colon makes it safe."""
        rest = self.rest.strip()
        stray = _OPTION_AT_START.match(rest) or re.match(rf"{_any_of(options)}(?![^\s:])", rest)
        if stray:
            raise StrayOption(self, stray[0], rest[stray.end() :].strip())
        return self.take_text()

    def take_label(self, options: Collection[str] = (), *, at_end: Collection[str] = ()) -> str:
        """As `take_note`, for a roll, where an option further on would be missed too.

        The words in `at_end` are common in prose, and so are only suspect as the label's last.
        """
        rest = self.rest.strip()
        head = rest[:2000].partition("\n")[0].partition(":")[0].rstrip()
        last = rf"(?:{_EDGE}|{_any_of(at_end)})(?=\)?$)"
        pattern = re.compile(rf"(?<![^\s(])\(?({_OPTION}|{last})\)?", re.IGNORECASE)
        if strays := pattern.findall(head):
            label = " ".join(pattern.sub("", head).split()).rstrip(",") + rest[len(head) :]
            raise StrayOption(self, " ".join(strays), label)
        return self.take_note(options)

    def take_phrase(self) -> str:
        """All the rest, without the quotes if it is all in one pair of them."""
        self.rest = self.rest.strip().removeprefix(":")
        word = self.peek()
        if word.quoted and not word.sign and not self.rest[word.end :].strip():
            self.rest = ""
            return word.text
        return self.take_text()

    def halves(self) -> tuple[str, str]:
        """What stands before the first colon, and after it."""
        word = self.peek()
        if word.quoted:
            self.skip(word)
            return word.text, self.take_note()
        head, _, tail = self.take_text().partition(":")
        return head.strip(), tail.strip()


def to_type(line: str) -> str:
    """A corrected line, as a refusal quotes it."""
    return f"“{shorten(' '.join(line.split()), _LONGEST_LINE_QUOTED)}”"


def _any_of(options: Collection[str]) -> str:
    """A pattern for these words, in which “very hard” will do for “very-hard”."""
    spellings = ("[- ]".join(map(re.escape, option.split("-"))) for option in options)
    return f"(?:{'|'.join(spellings)})" if options else "(?!)"


def _is_run_of(typed: str, name: str) -> bool:
    """Whether the typed words stand in the name one after another."""
    run = " ".join(words_of(typed)).removeprefix("the ")
    return f" {run} " in f" {' '.join(words_of(name))} "


def _sign(typed: str) -> int:
    if not typed:
        return 0
    return 1 if typed == "+" else -1


def quoted(name: str) -> str:
    """A name as one word of a command."""
    return name if re.fullmatch(r"\w+", name) else in_quotes(name)


def in_quotes(name: str) -> str:
    """So that the words after it cannot be taken for more of it."""
    return '"{}"'.format(re.sub('["“”]', '""', name))


def checked_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"An entry can have {MAX_TEXT:,} characters, and this has {len(text):,}. "
            "Send it in two parts."
        )
    return text
