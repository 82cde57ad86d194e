"""Writing an item on the sheet, or changing one: `/item Mail (medium armour, worth 120): text`."""

import re
from collections.abc import Iterable
from typing import Any

from characters.figures import words
from characters.inputs import PhraseField, number_field
from journal.entries.events import define_event
from journal.games.endurance.things import checked_item_text, item_in_a_sentence, take_name_and_text
from journal.games.skills.gear.naming import checked_quantity
from journal.games.skills.gear.sheet import GearSheet
from journal.games.skills.gear.winning import about, catalogue
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.commands import Choice, Command, Done, Plan
from journal.play.forms import ActionForm, TextField, choice_of
from journal.text.line import CommandLine, quoted, to_type
from rolls import foes
from rolls.gear.catalogue import item_like, item_of
from rolls.gear.items import (
    KINDS,
    MAX_QUANTITY,
    MAX_RESTORED,
    MAX_WORTH,
    Item,
    Nature,
    fault_in,
)
from rolls.names import checked_name, either, fold, shorten
from rolls.refusal import Refusal
from rolls.skills import SKILLS

define_event("gain_item", "{who} gains {what}", describes="items")
define_event("change_item", "Correction for {who}")

_USUALLY_RESTORES = 2
_LONGEST_HEAD = 400  # A name, with its brackets and its count.
_KIND_WORDS = {word: kind for kind, called in KINDS.items() for word in (kind, called)}
_KIND_WORDS |= {f"{step} armor": step for step in ("light", "medium", "heavy")}
_KIND_WORDS |= {"rations": "ration", "potion": "draught"}
_FOE_WORDS = {word: kind for kind, called in foes.KINDS.items() for word in (kind, called)}
_BONUS = re.compile(rf"(?:\+1 )?(damage|ac|{'|'.join(SKILLS)})(?: \+1)?")
_NUMBER = re.compile(r"(worth|restores) ([0-9]{1,12})(?: (\w+))?")
_COUNT_BEFORE = re.compile(r"([0-9]{1,9}) ?[x×] (.+)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"(.*?)(?:^|\s)[x×] ?([0-9]{1,9})", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,9}) (.+)")
_BRACKETS = re.compile(r"([^()]*)\(([^()]*)\)")
_OPTIONS = (
    "Between the brackets go a kind (close, ranged, light armour, medium armour, heavy armour, "
    "shield, charm, draught, ration, treasure or thing), “worth 20”, “restores 2”, and one of "
    "“+1 damage”, “+1 AC”, “+1 lore” or “against beasts”. If they are part of the name, put it in "
    "quotes."
)


def described(turn: Turn, name: str, text: str, stated: dict[str, Any]) -> Item:
    """What is not `stated` comes from a like item that is carried or sold, or from its name."""
    like = _like(turn, name)
    nature = {key: getattr(like, key) for key in Nature.model_fields}
    if stated.get("kind", like.kind) != like.kind:
        nature = dict(Nature(), kind=stated["kind"])
    if "fine" in stated:
        nature["against"] = ""
    nature |= {key: value for key, value in stated.items() if key in nature}
    if "kind" not in stated and nature["kind"] == "thing":
        if nature["fine"]:
            nature["kind"] = "close" if nature["fine"] == "damage" else "charm"
        elif nature["restores"]:
            nature["kind"] = "draught"
    if nature["kind"] == "draught":
        nature["restores"] = nature["restores"] or _USUALLY_RESTORES
    if fault := fault_in(**nature):
        raise Refusal(fault)
    item = item_like(Nature(**nature), name, text or like.text, stated.get("worth", like.worth))
    if fold(name) == fold(like.name):
        item = item.but(name=like.name)
    return item.but(quantity=stated.get("quantity", 1))


def _like(turn: Turn, name: str) -> Item:
    for item in GearSheet(turn.hero).gear.values():
        if fold(item.name) == fold(name):
            return item
    goods = catalogue(turn)
    if ware := goods.ware_called(name):
        return item_of(ware)
    rule = goods.rule_for(name)
    return item_like(rule, name, "", rule.worth or 0) if rule else Item(name=name)


def add_item(turn: Turn, item: Item) -> Entry:
    sheet = GearSheet(turn.hero)
    number = sheet.gain(item)
    gained = sheet.gear[number]
    figures = [*about(turn, gained), *([words(item.text)] if item.text else [])]
    what = item_in_a_sentence(str(gained.but(quantity=item.quantity)))
    return turn.record_event("gain_item", turn.hero, what=what, figures=figures)


def change_item(turn: Turn, number: int, item: Item) -> Entry:
    sheet = GearSheet(turn.hero)
    gear = sheet.gear
    if any(fold(other.name) == fold(item.name) for n, other in gear.items() if n != number):
        raise Refusal(f"The sheet already has an item called “{item.name}”. Choose another name.")
    if item.but(equipped=gear[number].equipped) == gear[number]:
        raise Refusal("That is how the item reads already. Change its name, text or brackets.")
    sheet.put(number, item)
    if item.slot and gear[number].equipped:
        sheet.equip(number)
    return turn.record_event("change_item", turn.hero, figures=about(turn, sheet.gear[number]))


def line_for(number: int, item: Item) -> str:
    """The line that would write it as it is, for the player to change."""
    options = [KINDS[item.kind], f"worth {item.worth}"]
    if item.restores:
        options.append(f"restores {item.restores}")
    if item.fine:
        options.append(f"against {foes.KINDS[item.against]}" if item.against else f"+1 {item.fine}")
    count = f" x{item.quantity}" if item.quantity > 1 else ""
    text = " ".join(item.text.split())  # In the composer, a command ends with its line.
    return f"/item #{number} {quoted(item.name)} ({', '.join(options)}){count}: {text}"


def _read_options(turn: Turn, options: str) -> dict[str, Any]:
    stated: dict[str, Any] = {}
    for option in re.split(r",(?![0-9]{3})", options):
        read = _read_option(turn, " ".join(option.split()))
        if stated.keys() & read.keys():
            raise Refusal(
                f"“{shorten(option.strip(), 30)}” is one too many. An item has one kind and one "
                "worth, and a fine thing does one thing."
            )
        stated |= read
    return stated


def _read_option(turn: Turn, option: str) -> dict[str, Any]:
    folded = fold(option)
    if folded in _KIND_WORDS:
        return {"kind": _KIND_WORDS[folded]}
    if bonus := _BONUS.fullmatch(folded):
        return {"fine": bonus[1]}
    if folded.startswith("against "):
        if not (kind := _FOE_WORDS.get(folded.removeprefix("against "))):
            raise Refusal(f"An item can give advantage against {either(foes.KINDS.values())}.")
        return {"fine": "against", "against": kind}
    number = _NUMBER.fullmatch(folded.replace(",", ""))
    if not number or (number[3] and not catalogue(turn).is_money(number[3])):
        raise Refusal(f"“{shorten(option, 30)}” says nothing about an item. {_OPTIONS}")
    lowest, highest = (0, MAX_WORTH) if number[1] == "worth" else (1, MAX_RESTORED)
    if not lowest <= int(number[2]) <= highest:
        raise Refusal(f"“{number[1].capitalize()}” goes from {lowest} to {highest:,}.")
    return {number[1]: int(number[2])}


def _read(turn: Turn, line: CommandLine) -> Plan:
    number = line.take_reference()
    if number is not None and number not in GearSheet(turn.hero).gear:
        raise Refusal("That item is no longer on the sheet. Leave out its number to add it again.")
    name, head, text = take_name_and_text(line)
    if len(head) > _LONGEST_HEAD:
        raise Refusal("That is too long for an item's name. Put a colon before its text.")
    stated: dict[str, Any] = {}
    head = _take_quantity(head, stated)
    if brackets := _BRACKETS.fullmatch(head):
        stated |= _read_options(turn, brackets[2])
        head = _take_quantity(brackets[1].strip(), stated)
    if name and head:
        raise Refusal(f"“{shorten(head, 30)}” has no place there. Put a colon before a text.")
    if counted := _COUNTED.fullmatch(head):
        head = _take_leading_count(turn, counted, stated)
    name = checked_name(name or head, "item's name")
    if number is None:
        item = described(turn, name, text, stated)
        reading = [f"{turn.hero.name} gains an item", *map(str, about(turn, item))]
        return Plan(reading, lambda: add_item(turn, item), str(item))
    if quoted(name) == quoted(was := GearSheet(turn.hero).gear[number].name):
        name = was  # A line cannot tell curly quotes from straight ones.
    # A changed item is as the line has it, and takes nothing from its name or its old self.
    whole = {"fine": "", "restores": 0, "worth": 0} | stated
    item = described(turn, name, text, whole).but(name=name, text=text)
    return Plan(["Change the item", *item.effects], lambda: change_item(turn, number, item), name)


def _take_quantity(head: str, stated: dict[str, Any]) -> str:
    """What is left without an “x3” after it, or a “3x” before it."""
    if "quantity" in stated:
        return head
    if after := _COUNT_AFTER.fullmatch(head):
        stated["quantity"] = checked_quantity(int(after[2]))
        return after[1].strip()
    if before := _COUNT_BEFORE.fullmatch(head):
        stated["quantity"] = checked_quantity(int(before[1]))
        return before[2]
    return head


def _take_leading_count(turn: Turn, counted: re.Match[str], stated: dict[str, Any]) -> str:
    """The 3 in “3 rations” is a count, where the 10 in “10 foot pole” is not."""
    whole, number, name = counted[0], int(counted[1]), counted[2]
    carried = {fold(item.name) for item in GearSheet(turn.hero).gear.values()}
    if "quantity" in stated or fold(whole) in carried:
        return whole
    if fold(name) not in carried and not catalogue(turn).ware_called(name):
        raise Refusal(
            f"If {number} is how many, type {to_type(f'/item {name} x{number}')}. If it is part of "
            f"the name, type {to_type(f'/item {quoted(whole)}')}."
        )
    stated["quantity"] = checked_quantity(number)
    return name


def _choices(turn: Turn) -> Iterable[Choice]:
    return [
        Choice(ware.name, " · ".join(ware.effects)) for ware in catalogue(turn).wares if ware.staple
    ]


class ItemForm(ActionForm):
    name = PhraseField(label="Item")
    about = TextField(label="Its text")
    kind = choice_of("", *KINDS, required=False)
    fine = choice_of("", "damage", "ac", *SKILLS, *foes.KINDS, required=False)
    worth = number_field("Worth", 0, MAX_WORTH, required=False)
    quantity = number_field("Quantity", 1, MAX_QUANTITY, required=False)

    def act(self, turn: Turn) -> Done:
        values = self.cleaned_data
        keys = ("kind", "fine", "worth", "quantity")
        stated = {key: values[key] for key in keys if values[key] not in (None, "")}
        if values["fine"] in foes.KINDS:
            stated |= {"fine": "against", "against": values["fine"]}
        text = checked_item_text(values["about"])
        return add_item(turn, described(turn, values["name"], text, stated))


COMMAND = Command(
    name="item",
    example="Rope",
    does="Gain an item. Say more in brackets: (medium armour, worth 120) x2: its text",
    read=_read,
    choices=_choices,
)
