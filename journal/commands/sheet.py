"""Commands for endurance, traits and counters."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from characters.models import Character
from journal.actions import endurance, sheet
from journal.commands.base import Choice, Command, Plan
from journal.commands.line import Line
from journal.commands.naming import cast_choices, take_character, take_reference
from journal.models import Entry
from journal.turn import Turn
from rolls import traits
from rolls.names import checked_name, either, find, fold, matching
from rolls.refusal import Refusal


def about_someone(
    act: Callable[[Turn, Character, str], Entry], reads: str, turn: Turn, line: Line
) -> Plan:
    """A command of the form `/verb [name] [note]`."""
    character = take_character(turn, line)
    note = line.label()
    return Plan([reads.format(character.name)], lambda: act(turn, character, note), note)


def _consequence(turn: Turn, line: Line) -> Plan:
    number, which = take_reference(line), line.take(traits.CONSEQUENCES)
    character = turn.hero if number is None else turn.character(number)
    if not which and line.peek().text:
        raise Refusal(f"A consequence is {either(traits.CONSEQUENCES)}. Leave it out to roll one.")
    note = line.label()
    reading = traits.CONSEQUENCES.get(which, "Roll the consequence")
    return Plan([reading], lambda: endurance.take_consequence(turn, character, which, note), note)


def _trait(turn: Turn, line: Line) -> Plan:
    character, text = turn.hero, line.label()
    head, colon, tail = text.partition(":")
    category = fold(head) if colon and fold(head) in traits.CATEGORIES else ""
    text = checked_name(tail if category else text, "trait")
    return Plan(
        [f"{character.name} gains a trait", category],
        lambda: sheet.gain_trait(turn, character, text, category),
        text,
    )


def _take_trait(character: Character, line: Line) -> str:
    typed, found = line.take_name(character.trait_texts, str)
    if not typed:
        raise Refusal("Say which trait, with any one word of it.")
    return find(typed, found or character.trait_texts, f"trait of {character.name}’s")


def _lose(turn: Turn, line: Line) -> Plan:
    character = turn.hero
    trait, note = _take_trait(character, line), line.label()
    return Plan(
        [f"{character.name} loses “{trait}”"],
        lambda: sheet.lose_trait(turn, character, trait, note),
        note,
    )


def _change(turn: Turn, line: Line) -> Plan:
    character = turn.hero
    old, new = _take_trait(character, line), checked_name(line.label(), "new trait")
    return Plan([f"“{old}” becomes"], lambda: sheet.change_trait(turn, character, old, new), new)


def _count(turn: Turn, line: Line) -> Plan:
    character, first = turn.hero, line.peek()
    if first.quoted:
        typed, at = first.text, first.end
    else:
        amount = re.search(r"\s[-+−–]?[0-9]+(?![^\s:])", line.rest.lstrip()[:1000])
        line.rest = line.rest.lstrip()
        typed, at = (line.rest[: amount.start()], amount.start()) if amount else ("", 0)
    word = line.peek(at)
    if not typed.strip() or word.number is None:
        raise Refusal("Give a counter and a number: /count coins +12 adds, /count coins 12 sets.")
    line.skip(word)
    known = matching(typed, [counter["name"] for counter in character.counters])
    name = find(typed, known, "counter") if known else checked_name(typed[0].upper() + typed[1:])
    value = word.number + character.count(name) * bool(word.sign)
    note = line.label()
    return Plan(
        [f"{name} {character.count(name):,} → {value:,}"],
        lambda: sheet.set_counter(turn, character, name, value, note),
        note,
    )


def _trait_choices(turn: Turn) -> Iterable[Choice]:
    return [Choice(trait["text"], trait["category"]) for trait in turn.hero.traits]


def _counter_choices(turn: Turn) -> Iterable[Choice]:
    return [Choice(counter["name"], f"{counter['value']:,}") for counter in turn.hero.counters]


def _consequence_choices(turn: Turn) -> Iterable[Choice]:
    return [Choice(*consequence) for consequence in traits.CONSEQUENCES.items()]


COMMANDS = (
    *(
        Command(name, "", does, partial(about_someone, act, reads), cast_choices)
        for name, does, act, reads in (
            ("hit", "Take a hit, or name who does", endurance.hit, "{} takes a hit"),
            ("ko", "Lose all endurance at once", endurance.lose_everything, "{} falls to 0"),
            ("heal", "First aid: 1 endurance back", endurance.first_aid, "{} gets first aid"),
            ("rest", "All endurance back, and K.O. ends", endurance.rest, "{} rests"),
        )
    ),
    Command(
        "consequence",
        "",
        "Roll or name what a K.O. costs",
        _consequence,
        _consequence_choices,
        True,
    ),
    Command("trait", "Afraid of deep water", "Gain a trait", _trait),
    Command("change", "water: Swims, badly", "Change a trait", _change, _trait_choices),
    Command("lose", "swims", "Lose a trait", _lose, _trait_choices),
    Command("count", "coins +12", "Change a counter, or start one", _count, _counter_choices),
)
