"""Which character, thread or clock a line names. Buttons name theirs by number, as `#7`."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from characters.models import Character
from journal.commands.base import Choice
from journal.commands.line import Line
from journal.models import Clock, Thread
from journal.turn import Turn
from rolls.names import either, find
from rolls.refusal import Refusal

S = TypeVar("S", bound=Character | Thread | Clock)


def take_reference(line: Line) -> int | None:
    word = line.peek()
    if word.quoted or not re.fullmatch(r"#[0-9]{1,9}", word.text):
        return None
    line.skip(word)
    return int(word.text[1:])


def take_subject(line: Line, among: Sequence[S], what: str) -> S:
    """The one that is named; where there is only one, it need not be."""
    if (number := take_reference(line)) is not None:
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


def take_character(turn: Turn, line: Line) -> Character:
    """The active character if none is named. Of namesakes, one who is present is meant."""
    if (number := take_reference(line)) is not None:
        return turn.character(number)
    if not line.peek().text:
        return turn.hero
    cast = list(turn.campaign.characters.in_play().only("number", "name", "campaign"))
    typed, found = line.take_name(cast, str)
    present = {character.number for character in (*turn.players, *turn.stage)}
    found = [character for character in found if character.number in present] or found
    return turn.character(find(typed, found or cast, "character").number)


def cast_choices(turn: Turn) -> Iterable[Choice]:
    present = [*turn.stage, *turn.players]
    others = turn.campaign.characters.in_play().exclude(pk__in=[c.pk for c in present])
    for character in (*present, *others.order_by("-last_on_stage")):
        yield Choice(character.name, f"endurance {character.endurance}/{character.full_endurance}")
