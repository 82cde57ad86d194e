"""Buying and selling, and which of those is the sensible thing to do next."""

import re
from collections.abc import Iterable, Iterator

from characters.figures import words
from journal.entries.events import define_event
from journal.games.endurance.things import item_in_a_sentence, take_remark
from journal.games.skills.gear.market import Market, haggle_here, market_here
from journal.games.skills.gear.naming import (
    ELSEWHERE,
    carried_choices,
    take_some,
    take_some_carried,
)
from journal.games.skills.gear.sheet import GearSheet, summary_of
from journal.games.skills.gear.using import what_follows
from journal.games.skills.sheet import SkillsSheet
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.challenges import offer_to_try
from journal.play.commands import Choice, Command, Plan
from journal.text.line import CommandLine
from rolls.gear.items import WEAPON_FOR, Item
from rolls.names import all_of, shorten
from rolls.refusal import Refusal

define_event("buy", "{who} buys {what} for {was}", describes="items")
define_event("sell", "{who} sells {what} for {was}", describes="items")

# With fewer rations than the first, the next steps offer to make them up to the second.
FEW_RATIONS, ENOUGH_RATIONS = 6, 10
_ALL_TREASURE = re.compile(r"(?:all )?treasures? *(?=[:\n]|$)", re.IGNORECASE)


def _market(turn: Turn) -> Market:
    if market := market_here(turn):
        return market
    raise Refusal(
        "You are not at a market. In a town, call at one with /town market. For a trade of your "
        "own making, use /item, /drop and /purse."
    )


def _read_buy(turn: Turn, line: CommandLine) -> Plan:
    market, sheet = _market(turn), GearSheet(turn.hero)
    place, quantity = take_some(line, market.wares, "This market has nothing")
    ware, money = market.wares[place], market.catalogue.money
    note = take_remark(line, ware.name)
    item, price = ware.but(quantity=quantity), market.asks(ware) * quantity
    if quantity > ware.quantity:
        raise Refusal(f"This market has only {ware.quantity} of “{ware.name}”. Buy that, or fewer.")
    if price > sheet.purse:
        raise Refusal(
            f"“{item}” costs {money(price)}, and {sheet.name} has {sheet.purse:,}. Sell something, "
            f"or come back with {price - sheet.purse:,} more."
        )

    def buy() -> Entry:
        number = sheet.gain(item)
        sheet.purse -= price
        market.take_from_stock(place, quantity)
        figures = [words(summary_of(sheet.gear[number])), *what_follows(turn, item)]
        what = item_in_a_sentence(str(item))
        return turn.record_event(
            "buy", turn.hero, note, what=what, was=money(price), figures=figures
        )

    return Plan([f"Buy “{item}” for {money(price)}", *item.effects], buy, note)


def _read_sell(turn: Turn, line: CommandLine) -> Plan:
    market, sheet = _market(turn), GearSheet(turn.hero)
    gear = sheet.gear
    if every_piece := _ALL_TREASURE.match(line.rest):
        line.rest = line.rest[every_piece.end() :]
        quantities = {number: gear[number].quantity for number in _treasure(market, sheet)}
        if not quantities:
            raise Refusal(f"{sheet.name} has no plain treasure. Name the item to sell.")
    else:
        quantities = dict([take_some_carried(turn, line)])
    sold = [gear[number].but(quantity=quantity) for number, quantity in quantities.items()]
    price = sum(market.offers(item) * item.quantity for item in sold)
    note = take_remark(line, sold[0].name)
    if not price:
        raise Refusal(
            f"“{sold[0].name}” would fetch nothing. To give it a worth, open it on the sheet and "
            "press Change."
        )
    what = all_of(item_in_a_sentence(str(item)) for item in sold)
    money = market.catalogue.money(price)

    def sell() -> Entry:
        for number, quantity in quantities.items():
            sheet.part_with(number, quantity)
        sheet.earn(price)
        figures = what_follows(turn, sold[0]) if sold[0].equipped else []
        return turn.record_event("sell", turn.hero, note, what=what, was=money, figures=figures)

    return Plan([f"Sell {what} for {money}"], sell, note)


def _treasure(market: Market, sheet: GearSheet) -> list[int]:
    return [n for n, item in sheet.gear.items() if item.kind == "treasure" and market.offers(item)]


def ways_to_trade(turn: Turn) -> list[Offer]:
    """Each step leaves one less to take, so following the first always comes to an end."""
    market = market_here(turn)
    if market is None:
        return []
    steps = [*_selling(market, GearSheet(turn.hero)), *_buying(market, SkillsSheet(turn.hero))]
    haggle = haggle_here(turn) if steps else None
    return [offer_to_try(turn, haggle), *steps] if haggle else steps


def _selling(market: Market, sheet: GearSheet) -> Iterator[Offer]:
    gear = sheet.gear
    if pieces := [gear[number] for number in _treasure(market, sheet)]:
        price = sum(market.offers(piece) * piece.quantity for piece in pieces)
        what = shorten(str(pieces[0]), 30) if len(pieces) == 1 else f"{len(pieces)} treasures"
        yield Offer(f"Sell: {what}", "/sell treasure", remark=market.catalogue.money(price))


def _buying(market: Market, sheet: SkillsSheet) -> Iterator[Offer]:
    """Rations, then the best improvement that the purse runs to, and then a draught."""
    gear = list(sheet.gear.values())
    if len(gear) >= GearSheet.items.most:
        return
    affordable = {p: ware for p, ware in market.wares.items() if market.asks(ware) <= sheet.purse}

    def offer(place: int, quantity: int = 1) -> Offer:
        item = market.wares[place].but(quantity=quantity)
        remark = " · ".join([market.catalogue.money(market.asks(item) * quantity), *item.effects])
        return Offer(f"Buy: {shorten(str(item), 30)}", f"/buy {quantity} #{place}", remark=remark)

    rations = sum(item.quantity for item in gear if item.kind == "ration")
    place = next((p for p, ware in affordable.items() if ware.kind == "ration"), None)
    if place and rations < FEW_RATIONS:
        ware = affordable[place]
        most = min(ware.quantity, sheet.purse // market.asks(ware))
        yield offer(place, min(most, ENOUGH_RATIONS - rations))

    wanted = {p: ware for p, ware in market.wares.items() if _is_wanted(sheet, gear, ware)}
    # Lesser things are not suggested while there is a greater one to save for.
    greatest = max(map(_importance, wanted.values()), default=0)
    wanted = {p: ware for p, ware in wanted.items() if _importance(ware) == greatest}
    if within_reach := [(ware.worth, p) for p, ware in wanted.items() if p in affordable]:
        yield offer(max(within_reach)[1])

    draughts = [(ware.restores, p) for p, ware in affordable.items() if ware.restores]
    if draughts and not any(item.restores for item in gear):
        yield offer(max(draughts)[1])


def _is_wanted(sheet: SkillsSheet, gear: list[Item], ware: Item) -> bool:
    """Not one like a piece that the player has, and has chosen to put away."""
    if not ware.slot or (ware.is_weapon and ware.kind != WEAPON_FOR[sheet.best_attack_stat]):
        return False
    rivals = [item for item in gear if item.slot == ware.slot]
    if ware.kind == "charm":
        rivals = [item for item in rivals if (item.fine, item.against) == (ware.fine, ware.against)]
    return sheet.is_improved_by(ware) and all(ware.merit > rival.merit for rival in rivals)


def _importance(ware: Item) -> int:
    """What helps in every fight, then in some, and then in none."""
    if ware.kind != "charm" or ware.fine == "ac":
        return 2
    return 1 if ware.against else 0


def _on_sale(turn: Turn) -> Iterable[Choice]:
    if market := market_here(turn):
        for ware in market.wares.values():
            yield Choice(ware.name, market.catalogue.money(market.asks(ware)))


COMMANDS = [
    Command(
        name="buy",
        example="2 rations",
        does="Buy at a market",
        read=_read_buy,
        choices=_on_sale,
        elsewhere=ELSEWHERE,
    ),
    Command(
        name="sell",
        example="rope",
        does="Sell at a market, for half its worth",
        read=_read_sell,
        choices=carried_choices,
        elsewhere=ELSEWHERE,
    ),
]
