"""Finding known names in prose where nothing marks them: “Odo”, “the salt ledger”.

Such a link is kept among a text's mentions under the words as written, after a bar: `|Odo`. No
marked name can hold a bar, so the two kinds never meet.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile

from journal.text.directory import ARTICLES, NEVER_A_NAME, PREPOSITIONS
from journal.text.mentions import AT_WORD, BRACKETED, WORD
from rolls.names import MOST_NAMES_KEPT, fold, fold_name

PLAIN = "|"
_MOST_WORDS = 8
# Alone, none of these is somebody's name, though a sentence may well begin with one.
_TITLE = re.compile(
    "old|young|little|big|black|white|red|grey|gray|green|mad|good|poor|blind|long|one|two|"
    "mr|mrs|ms|miss|dr|doctor|sir|dame|lady|lord|madam|master|mistress|captain|sergeant|inspector|"
    "king|queen|prince|princess|duke|duchess|count|saint|st|father|mother|brother|sister|aunt|"
    "uncle|widow|granny|you|he|she|it|we|they|no|."
)
_JOINED_BEFORE = re.compile(r"(?:[\w@/#]|\w[-‐.]|[A-Z]['’])\Z")
_JOINED_AFTER = re.compile(r"\w|[-‐@]\w|\.[a-z]|['’](?!(?:[sS]|d|ll)\b)\w")
_NOT_PROSE = re.compile(rf"{BRACKETED.pattern}|{AT_WORD.pattern}|`[^`\n]*`|https?://\S+")

Known = list[tuple[int, str, bool]]  # Each one's number and name, and whether it is a person.


class Names:
    """A whole name, with or without its article; or a part of a person's, if nobody shares it."""

    def __init__(self, known: Known) -> None:
        whole: dict[str, set[int]] = defaultdict(set)
        shortened: dict[str, set[int]] = defaultdict(set)
        parts: dict[str, set[int]] = defaultdict(set)
        for number, name, is_person in known:
            folded = fold_name(name)
            whole[folded].add(number)
            article, _, rest = folded.partition(" ")
            if rest and article in ARTICLES:
                shortened[rest].add(number)
            for part in _parts_of(name) if is_person else ():
                parts[part].add(number)
        self._meanings = parts | shortened | whole
        self._parts = parts.keys() - whole.keys()
        self._longest: dict[str, int] = {}  # The most words in a name, by its first.
        for name in self._meanings:
            if words := WORD.findall(name)[:_MOST_WORDS]:
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def links_in(self, text: str) -> dict[str, int]:
        text = _NOT_PROSE.sub("\0", text)
        words = list(WORD.finditer(text))
        links: dict[str, int] = {}
        reached = 0
        for place, first in enumerate(words):
            most = self._longest.get(fold_name(first[0]), 0) if first.start() >= reached else 0
            for last in reversed(words[place : place + most]):
                if numbers := self._meant(text, first.start(), last.end()):
                    if len(numbers) == 1:
                        (links[PLAIN + text[first.start() : last.end()]],) = numbers
                    reached = last.end()
                    break
        return links

    def _meant(self, text: str, start: int, end: int) -> set[int]:
        written = text[start:end]
        folded = fold(written)
        if folded not in self._meanings or "\n" in written or not is_whole(text, start, end):
            return set()
        is_one_word = " " not in folded
        if is_one_word and (written[0].islower() or written.isdigit() or folded in NEVER_A_NAME):
            return set()  # “Will” is someone, and “will” is not.
        following = text[end : end + 3]
        if folded in self._parts and following[:1] == " " and following[1:].istitle():
            # “Maud Green” is not Maud Tarrow, though “Maud I saw” is.
            return self._meanings[folded] if following[1:].strip("'’ ") == "I" else set()
        return self._meanings[folded]


def names_for(text: str, known: Known) -> Names:
    """Only those that share a word with the text, which in a large world are few."""
    words = set(map(fold_name, WORD.findall(text)))
    return Names([each for each in known if not words.isdisjoint(_words_in(each[1]))])


@lru_cache(maxsize=MOST_NAMES_KEPT)
def _words_in(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(fold_name(name)))


def _parts_of(name: str) -> list[str]:
    """“Odo the Miller” has two. “Giant rat” is a description, and has none."""
    own = takewhile(lambda word: word not in PREPOSITIONS, name.split())
    words = [word.strip(',."“”()') for word in own if fold_name(word) not in NEVER_A_NAME]
    if not all(word[:1].isupper() for word in words):
        return []
    return [part for part in map(fold_name, words) if not _TITLE.fullmatch(part)]


def is_whole(text: str, start: int, end: int) -> bool:
    """“Odo's” has Odo in it, but “Odo-Marie” and “odo.example” do not."""
    before = text[max(0, start - 2) : start]
    return not (_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(text, end))


def plain_links(mentions: Mapping[str, int]) -> dict[str, int]:
    """Those of a text's mentions that are plain, by their words."""
    return {key[1:]: n for key, n in mentions.items() if key.startswith(PLAIN) and key != PLAIN}


def pattern_for(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def places_of(names: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return (match for match in names.finditer(text) if is_whole(text, *match.span()))


def standing_in(text: str, keys: Iterable[str]) -> set[str]:
    """Those of these plain links whose words are in the text."""
    names = [key.removeprefix(PLAIN) for key in keys]
    found = places_of(pattern_for(names), _NOT_PROSE.sub("\0", text)) if names else ()
    return {PLAIN + name[0] for name in found}
