"""Which character, thread or clock a line names."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from django.db.models import QuerySet

from characters.fields import Number
from characters.models import Character
from characters.subject import Subject
from journal.entries.names import Named, every_named, those_called
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.commands import MOST_CHOICES, Choice, Plan, beginning_with
from journal.text.line import CommandLine, quoted, to_type
from rolls.names import either, find, fold, is_small_word, matching, shorten, words_of
from rolls.refusal import Refusal

S = TypeVar("S", bound=Subject)


def take_subject(line: CommandLine, among: Sequence[S], what: str) -> S:
    """The one that is named; where there is only one, it need not be."""
    if (number := line.take_reference()) is not None:
        found = [subject for subject in among if subject.number == number]
        if not found:
            raise Refusal(f"That {what} is no longer there.")
        return found[0]
    if not among:
        raise Refusal(f"There is no {what} at the moment.")
    typed, found = line.take_name(among, str)
    if not typed and len(among) > 1:
        raise Refusal(f"Say which {what}: {either(map(str, among))}. One word of it will do.")
    return find(typed, found or among, what) if typed else among[0]


def take_character(
    turn: Turn, line: CommandLine, *, may_be_a_note: bool = False, is_away: bool = False
) -> Character:
    """The active character if none is named. Of namesakes, one here is meant, unless `is_away`."""
    if (number := line.take_reference()) is not None:
        return turn.character(number)
    if not line.peek().text:
        return turn.hero
    # If the rest of the line is someone's whole name, a large cast need not be read.
    cast = those_called(turn.campaign, Character, line.rest) or _cast(turn)
    as_a_note = to_type(line.with_colon())
    typed, found = line.take_name(cast, str)
    if not found and fold(typed) in ("me", "myself"):
        return turn.hero
    if not found:
        likely = either(map(str, beginning_with(typed, cast) or cast))
        or_a_note = (
            f" For a note about {turn.hero.name}, type {as_a_note}." if may_be_a_note else ""
        )
        raise Refusal(f"There is no character called “{shorten(typed)}”. Try {likely}.{or_a_note}")
    character = _one_of(turn, typed, found, is_away=is_away)
    runs_on = re.match(r" +([^\W\d])", line.rest)
    is_doubtful = runs_on and runs_on[1].islower() and _may_only_describe(typed, character.name)
    if is_doubtful and may_be_a_note and character is not turn.hero:
        raise Refusal(
            f"If you mean {character.name}, type {to_type(line.with_colon())}. "
            f"For a note about {turn.hero.name}, type {as_a_note}."
        )
    return character


def _may_only_describe(typed: str, name: str) -> bool:
    """True of “old” in Old Tom, but not of “Tom”, nor of “Odo” in Odo the Miller."""
    words = words_of(name)
    last_typed = words_of(typed)[-1:]
    following = [after for word, after in pairwise(words) if [word] == last_typed]
    return any(not is_small_word(word) and not word.isdigit() for word in following)


def refuse_owner_without_colon(turn: Turn, line: CommandLine, name: str, after: str = "") -> None:
    """“pip Scared” may be for Pip, or may be all one `name`, with `after` following it."""
    words = CommandLine(name)
    present = [Named(each.number, each.name) for each in (*turn.players, *turn.stage)]
    typed, found = words.take_name(present, str)
    if not found:
        words = CommandLine(name)
        typed, known = words.take_name(_cast(turn), str)
        found = [character for character in known if not _may_only_describe(typed, character.name)]
    # “Harl's enemy” is not for Harl, and nor is “Odo the Miller” by itself.
    if found and words.rest.strip():
        theirs = f"{line.command} {found[0].name}: {words.rest} {after}"
        raise Refusal(
            f"If that is for {found[0].name}, type {to_type(theirs)}. If all of it is for "
            f"{turn.hero.name}, type {to_type(f'{line.command} {quoted(name)} {after}')}."
        )


def value_named(character: Character, typed: str) -> str:
    """The label of the number on the sheet that has this name, if there is one."""
    for key, field in character.sheet.fields.items():
        value = getattr(character.sheet, key)
        if isinstance(value, dict) and fold(typed) in value:
            return fold(typed).capitalize()
        if isinstance(field, Number) and not field.silent and fold(typed) == fold(field.label):
            return field.label
    return ""


def take_owner(turn: Turn, line: CommandLine) -> Character | None:
    """Whoever a line begins with, as in `Harl: Limping` or `#7: Limping`."""
    head, colon, tail = line.rest.partition(":")
    if not colon or len(head) > 1000 or line.peek().quoted:
        return None
    alone = CommandLine(head)
    if (number := alone.take_reference()) is not None and not alone.take_text():
        line.rest = tail
        return turn.character(number)
    found = matching(head, _cast(turn), str)
    if not found:
        return None
    line.rest = tail
    return _one_of(turn, head.strip(), found)


def about_someone(
    act: Callable[[Turn, Character, str], Entry],
    reading: str,
    *,
    may_be_a_note: bool = False,
    is_away: bool = False,
) -> Callable[[Turn, CommandLine], Plan]:
    """Reads a command of the form `/verb [name] [note]`.

    With `may_be_a_note`, the name is often left out, so one that is not certain is asked about.
    """

    def read(turn: Turn, line: CommandLine) -> Plan:
        if line.peek_amount():
            line.take_note()  # This refuses it, and says why.
        character = take_character(turn, line, may_be_a_note=may_be_a_note, is_away=is_away)
        note = line.take_note()
        return Plan([reading.format(character.name)], lambda: act(turn, character, note), note)

    return read


def cast_choices(
    turn: Turn, typed: str, among: QuerySet[Character] | None = None
) -> Iterable[Choice]:
    """Those who are present come first. Only the sheets of those that are shown are loaded."""
    cast = turn.campaign.characters.in_play() if among is None else among
    present = {each.number: place for place, each in enumerate((*turn.stage, *turn.players))}
    latest = cast.order_by("-last_on_stage", "number").values_list("number", "name")
    named = sorted(map(Named._make, latest), key=lambda n: present.get(n.number, len(present)))
    shown = [each.number for each in beginning_with(typed, named)[:MOST_CHOICES]]
    for character in sorted(cast.filter(number__in=shown), key=lambda c: shown.index(c.number)):
        meter = character.sheet.meter
        hint = f"{meter.label.lower()} {meter.filled}/{meter.size}" if meter else ""
        yield Choice(character.name, hint)


def _cast(turn: Turn) -> list[Named]:
    return every_named(turn.campaign, Character)


def _one_of(turn: Turn, typed: str, found: Sequence[Named], *, is_away: bool = False) -> Character:
    present = {character.number for character in (*turn.players, *turn.stage)}
    likeliest = [each for each in found if (each.number not in present) == is_away] or found
    return turn.character(find(typed, likeliest, "character").number)
