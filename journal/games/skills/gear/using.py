"""Equipping, using, giving and dropping an item, and changing the purse."""

from functools import partial

from characters.figures import Figure, figure, words
from characters.models import Character
from journal.entries.events import define_event
from journal.games.endurance.things import item_in_a_sentence, take_receiver, take_remark
from journal.games.skills.gear.naming import (
    ELSEWHERE,
    carried_choices,
    take_carried,
    take_some_carried,
)
from journal.games.skills.gear.sheet import GearSheet
from journal.games.skills.gear.winning import catalogue
from journal.games.skills.sheet import SkillsSheet
from journal.games.skills.spells.learning import plan_study
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.commands import Command, Plan
from journal.text.line import CommandLine
from rolls.gear.items import MAX_WORTH, Item
from rolls.names import shorten
from rolls.refusal import Refusal

define_event("equip", "{who} equips {what}", describes="items")
define_event("unequip", "{who} puts away {what}", describes="items")
define_event("drop_item", "{who} drops {what}", describes="items", story="{who} leaves {what}.")
define_event(
    "give_item",
    "{who} gives {what} to {was}",
    describes="items",
    story="{who} gives {what} to {was}.",
)
define_event("purse", "{who}")


def what_follows(turn: Turn, item: Item) -> list[Figure]:
    """Of its being put on or taken off: the new AC, or that a hand is empty."""
    sheet = SkillsSheet(turn.hero)
    if item.plain_ac or item.fine == "ac":
        return [figure("ac", sheet.ac)]
    if item.is_weapon and all(each.kind != item.kind for each in sheet.equipped):
        return [words(f"no {item.kind} weapon in hand")]
    return []


def equip(turn: Turn, number: int, note: str = "") -> Entry:
    sheet = GearSheet(turn.hero)
    item = sheet.gear[number]
    sheet.equip(number)
    figures = [*map(words, item.effects), *what_follows(turn, item)]
    what = item_in_a_sentence(item.name)
    return turn.record_event("equip", turn.hero, note, what=what, figures=figures)


def _read_equip(turn: Turn, line: CommandLine) -> Plan:
    number = take_carried(turn, line)
    item = GearSheet(turn.hero).gear[number]
    note = take_remark(line, item.name)
    if not item.slot:
        raise Refusal(
            f"“{item.name}” is not a weapon, armour, a shield or a charm. To make it one, open it "
            "on the sheet and press Change."
        )
    if item.equipped:
        raise Refusal(f"“{item.name}” is equipped already. To put it away, use /unequip.")
    return Plan([f"Equip “{item.name}”", *item.effects], partial(equip, turn, number, note), note)


def _read_unequip(turn: Turn, line: CommandLine) -> Plan:
    number, sheet = take_carried(turn, line), GearSheet(turn.hero)
    item = sheet.gear[number]
    note = take_remark(line, item.name)
    if not item.equipped:
        raise Refusal(f"“{item.name}” is neither worn nor in hand.")

    def put_away() -> Entry:
        sheet.put(number, item.but(equipped=False))
        what, figures = item_in_a_sentence(item.name), what_follows(turn, item)
        return turn.record_event("unequip", turn.hero, note, what=what, figures=figures)

    return Plan([f"Put away “{item.name}”"], put_away, note)


def _read_use(turn: Turn, line: CommandLine) -> Plan:
    number, sheet = take_carried(turn, line), GearSheet(turn.hero)
    if sheet.gear[number].kind == "scroll":
        return plan_study(turn, line, number)
    item = sheet.gear[number]
    note = take_remark(line, item.name)
    if item.slot and not item.equipped:
        return Plan([f"Equip “{item.name}”"], partial(equip, turn, number, note), note)
    if item.restores and sheet.endurance == sheet.full_endurance:
        raise Refusal(f"{sheet.name} has full endurance. Keep “{item.name}” for when it is needed.")
    is_used_up = item.kind in ("draught", "ration")

    def use() -> Entry:
        if is_used_up:
            sheet.part_with(number)
            sheet.restore(item.restores)
        meter = (sheet.endurance, sheet.full_endurance) if item.restores else None
        what = item_in_a_sentence(item.name)
        return turn.record_event("use_item", turn.hero, note, what=what, meter=meter)

    reading = [f"Use “{item.name}”", *item.effects, "used up" if is_used_up else "it is kept"]
    return Plan(reading, use, note)


def ways_to_drink(turn: Turn) -> list[Offer]:
    """The weakest draught that would make up what is lost or, failing that, the strongest."""
    sheet = GearSheet(turn.hero)
    lost = sheet.full_endurance - sheet.endurance
    draughts = sorted((item.restores, n) for n, item in sheet.gear.items() if item.restores)
    if not lost or not draughts or sheet.knocked_out:
        return []
    restores, number = next((each for each in draughts if each[0] >= lost), draughts[-1])
    label = f"Use {shorten(sheet.gear[number].name, 30)}"
    return [Offer(label, f"/use #{number}", remark=f"restores {min(restores, lost)}")]


def _read_give(turn: Turn, line: CommandLine) -> Plan:
    as_money = CommandLine(line.rest)
    coins = as_money.take_number()
    if coins and catalogue(turn).is_money((word := as_money.peek()).text):
        as_money.skip(word)
        line.rest = as_money.rest
        return _plan_paying(turn, coins, take_receiver(turn, line), line.take_note())
    number, quantity = take_some_carried(turn, line)
    receiver, note, sheet = take_receiver(turn, line), line.take_note(), GearSheet(turn.hero)

    def give() -> Entry:
        item = sheet.part_with(number, quantity)
        GearSheet(receiver).gain(item)
        what, figures = item_in_a_sentence(str(item)), what_follows(turn, item)
        return turn.record_event(
            "give_item", turn.hero, note, what=what, was=receiver.name, figures=figures
        )

    given = sheet.gear[number].but(quantity=quantity)
    return Plan([f"Give “{given}” to {receiver.name}"], give, note)


def _plan_paying(turn: Turn, coins: int, receiver: Character, note: str) -> Plan:
    sheet, money = GearSheet(turn.hero), catalogue(turn).money
    if coins > sheet.purse:
        raise Refusal(f"{sheet.name} has only {money(sheet.purse)}. Give that much, or less.")

    def pay() -> Entry:
        sheet.purse -= coins
        GearSheet(receiver).earn(coins)
        return turn.record_event("give_item", turn.hero, note, what=money(coins), was=receiver.name)

    return Plan([f"Give {money(coins)} to {receiver.name}"], pay, note)


def _read_drop(turn: Turn, line: CommandLine) -> Plan:
    (number, quantity), sheet = take_some_carried(turn, line), GearSheet(turn.hero)
    note = take_remark(line, sheet.gear[number].name)

    def drop() -> Entry:
        item = sheet.part_with(number, quantity)
        what, figures = item_in_a_sentence(str(item)), what_follows(turn, item)
        return turn.record_event("drop_item", turn.hero, note, what=what, figures=figures)

    return Plan([f"Drop “{sheet.gear[number].but(quantity=quantity)}”"], drop, note)


def _read_purse(turn: Turn, line: CommandLine) -> Plan:
    amount, sheet, goods = line.peek_amount(), GearSheet(turn.hero), catalogue(turn)
    if amount is None:
        raise Refusal("Give a number: /purse +12 adds, /purse -5 spends, and /purse 40 sets.")
    line.take_number(signed=True)
    if goods.is_money((word := line.peek()).text):
        line.skip(word)
    (number, is_signed), note = amount, line.take_note()
    coins = sheet.purse + number if is_signed else number
    if coins < 0:
        raise Refusal(f"{sheet.name} has only {goods.money(sheet.purse)}. Spend that, or less.")
    if coins > MAX_WORTH:
        raise Refusal(f"A purse holds up to {goods.money(MAX_WORTH)}.")
    if coins == sheet.purse:
        raise Refusal(f"The purse holds {goods.money(coins)} already. Add with +1, or spend -1.")

    def change() -> Entry:
        sheet.purse = coins
        return turn.record_event("purse", turn.hero, note)

    return Plan([f"Purse {sheet.purse:,} → {goods.money(coins)}"], change, note)


_on_an_item = partial(Command, choices=carried_choices, elsewhere=ELSEWHERE)
COMMANDS = [
    _on_an_item(name="equip", example="shield", does="Wear or wield an item", read=_read_equip),
    _on_an_item(name="unequip", example="shield", does="Put an item away", read=_read_unequip),
    _on_an_item(name="use", example="rope", does="Use an item", read=_read_use, rolls=True),
    _on_an_item(
        name="give",
        example="rope to odo",
        does="Give someone an item, or coins",
        read=_read_give,
        has_receiver=True,
    ),
    _on_an_item(name="drop", example="rope", does="Leave an item behind", read=_read_drop),
    Command(
        name="purse",
        example="+12",
        does="Add to the purse, or spend from it",
        read=_read_purse,
        elsewhere="Keep money in a counter: /count coins +12",
    ),
]
