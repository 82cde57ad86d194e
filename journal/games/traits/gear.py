"""Gear under Traits: a trait like any other, which keeps its text."""

from collections.abc import Iterable

from journal.entries.events import define_event
from journal.games.endurance.sheet import sheet_of
from journal.games.endurance.things import (
    item_in_a_sentence,
    take_name_and_text,
    take_receiver,
    take_remark,
)
from journal.games.endurance.traits import gain_trait, lose_trait
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.commands import Choice, Command, Plan
from journal.text.line import CommandLine
from rolls.names import checked_name, find
from rolls.refusal import Refusal

define_event(
    "give_gear",
    "{who} gives {what} to {was}",
    describes="traits",
    story="{who} gives {what} to {was}.",
)


def _take_gear(turn: Turn, line: CommandLine) -> str:
    carried = sheet_of(turn.hero).carried()
    if not carried:
        raise Refusal(f"{turn.hero.name} has no gear. Add some with /item Rope.")
    typed, found = line.take_name(carried, str)
    if not typed:
        raise Refusal("Say which piece of gear, with any one word of it.")
    return find(typed, found or carried, f"gear of {turn.hero.name}’s")


def _read_item(turn: Turn, line: CommandLine) -> Plan:
    quoted_name, head, text = take_name_and_text(line)
    name = checked_name(f"{quoted_name} {head}", "item's name")
    reading = [f"{turn.hero.name} gains a trait", "gear"]
    return Plan(reading, lambda: gain_trait(turn, turn.hero, name, "gear", details=text), name)


def _read_use(turn: Turn, line: CommandLine) -> Plan:
    name = _take_gear(turn, line)
    gear, note = item_in_a_sentence(name), take_remark(line, name)
    reading = [f"{turn.hero.name} uses {gear}", "to count it in a check, press its +"]
    return Plan(reading, lambda: turn.record_event("use_item", turn.hero, note, what=gear), note)


def _read_give(turn: Turn, line: CommandLine) -> Plan:
    gear, receiver, note = _take_gear(turn, line), take_receiver(turn, line), line.take_note()

    def give() -> Entry:
        giver = sheet_of(turn.hero)
        sheet_of(receiver).set_trait(gear, "gear", details=giver.details_of(gear))
        giver.lose_trait(gear)
        what = item_in_a_sentence(gear)
        return turn.record_event("give_gear", turn.hero, note, what=what, was=receiver.name)

    return Plan([f"Give “{gear}” to {receiver.name}"], give, note)


def _read_drop(turn: Turn, line: CommandLine) -> Plan:
    gear = _take_gear(turn, line)
    note = take_remark(line, gear)
    return Plan([f"Drop “{gear}”"], lambda: lose_trait(turn, turn.hero, gear, note), note)


def _choices(turn: Turn) -> Iterable[Choice]:
    return map(Choice, sheet_of(turn.hero).carried())


COMMANDS = [
    Command(name="item", example="Rope", does="Gain a piece of gear, as a trait", read=_read_item),
    Command(name="use", example="rope", does="Use some gear", read=_read_use, choices=_choices),
    Command(
        name="give",
        example="rope to odo",
        does="Give someone a piece of gear",
        read=_read_give,
        has_receiver=True,
        choices=_choices,
    ),
    Command(name="drop", example="rope", does="Drop some gear", read=_read_drop, choices=_choices),
]
