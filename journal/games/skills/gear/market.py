"""The market that the party stands in: its stock, its prices, and the haggle that betters them."""

from collections.abc import Iterable
from functools import cached_property

from characters.figures import Figure, define_figures, figure, words
from journal.adventure.region.atlas import any_atlas
from journal.adventure.region.markets import (
    DAYS_THAT_STOCK_KEEPS,
    keep_stall,
    region_at_market,
    stall_in,
)
from journal.games.skills.gear.winning import catalogue, names_owned
from journal.interfaces.narration import define_tellings
from journal.ledger.turn import Turn
from journal.models import Region
from journal.models.regions import Stall
from journal.play.challenges import Challenge
from journal.play.guides import Guide, add_guide
from rolls.gear import treasure
from rolls.gear.catalogue import item_like, item_of
from rolls.gear.items import Item
from rolls.regions.builtin import lands_in
from rolls.regions.lands import Named
from rolls.tables.values import SuggestedCheck

define_figures(
    {
        "on_the_stall": "{text}",
        "haggle_won": "For this visit you pay a fifth less, and are paid a fifth more.",
        "haggle_lost": "The prices stay where they are.",
    }
)
define_tellings({"on_the_stall": "", "haggle_won": "", "haggle_lost": ""})

HAGGLE = "haggle"
_HAGGLE = SuggestedCheck("Haggle", "speechcraft", 10, "medium")
_ODDMENTS = 2  # Of the land's own wares.
_WORTH_OF_AN_ODDMENT = 8


class Market:
    def __init__(self, turn: Turn, region: Region) -> None:
        self.turn, self.region, self.catalogue = turn, region, catalogue(turn)

    @property
    def stall(self) -> Stall:
        stall = stall_in(self.region)
        assert stall  # A market is only made for a town that has been stocked.
        return stall

    @cached_property
    def wares(self) -> dict[int, Item]:
        """What is left, by its place on the stall."""
        return {place: ware for place, ware in self.stocked.items() if ware.quantity}

    @cached_property
    def stocked(self) -> dict[int, Item]:
        """With those that have sold out. A ware that its pack has lost is left out."""
        stock = self.stall.stock
        return self.turn.until_next_entry(f"wares of {stock}", lambda: self._wares_in(stock))

    def _wares_in(self, stock: tuple[tuple[str, int], ...]) -> dict[int, Item]:
        stocked = {name for name, _ in stock}
        lands = (
            land for land in lands_in(self.turn.library) if land.name == self.region.ground.land
        )
        known = {
            w.name: self._oddment(w) for land in lands for w in land.wares if w.name in stocked
        }
        known |= {w.name: item_of(w) for w in self.catalogue.wares if w.name in stocked}
        return {
            place: known[name].but(quantity=left)
            for place, (name, left) in enumerate(stock, 1)
            if name in known
        }

    @cached_property
    def is_haggled(self) -> bool:
        return self.stall.haggle == "won"

    def asks(self, item: Item) -> int:
        return treasure.price_to_buy(item.worth, haggled=self.is_haggled)

    def offers(self, item: Item) -> int:
        return treasure.price_to_sell(item.worth, haggled=self.is_haggled)

    def _oddment(self, ware: Named) -> Item:
        rule = self.catalogue.rule_for(ware.name)
        if rule and rule.worth:
            return item_like(rule, ware.name, ware.text, rule.worth)
        return Item(name=ware.name, text=ware.text, worth=_WORTH_OF_AN_ODDMENT)

    def take_from_stock(self, place: int, quantity: int) -> None:
        stock = list(self.stall.stock)
        name, left = stock[place - 1]
        stock[place - 1] = (name, left - quantity)
        keep_stall(self.region, self.stall.model_copy(update={"stock": tuple(stock)}))


def market_here(turn: Turn) -> Market | None:
    region = region_at_market(turn)
    return Market(turn, region) if region else None


def open_market(turn: Turn) -> list[Figure]:
    """Stocks it if need be, and tells of its rarities."""
    atlas = any_atlas(turn)
    if atlas is None:
        return []
    region, goods = atlas.region, catalogue(turn)
    stall = stall_in(region)
    if stall is None or region.day - stall.stocked_on > DAYS_THAT_STOCK_KEEPS:
        dice = turn.dice.behind_the_screen()
        stock = treasure.stock(dice, goods, turn.game.level_of(turn), names_owned(turn))
        stock |= {atlas.deck.draw("wares", atlas.land.wares).name: 1 for _ in range(_ODDMENTS)}
        stall = Stall(stock=tuple(stock.items()), stocked_on=region.day, called_on=region.day)
    elif stall.called_on != region.day:
        stall = stall.model_copy(update={"called_on": region.day, "haggle": ""})
    keep_stall(region, stall)

    market, staples = Market(turn, region), {ware.name for ware in goods.wares if ware.staple}
    rarities = [item for item in market.wares.values() if item.name not in staples]
    oddments = [words(item.text) for item in rarities if item.kind == "thing"][:1]
    dearest = sorted((item for item in rarities if item.effects), key=lambda item: -item.worth)
    shown = (
        f"{item.name}, {goods.money(item.worth)}: {', '.join(item.effects)}." for item in dearest
    )
    told = [*oddments, *(figure("on_the_stall", text=text) for text in shown)]
    return told or [figure("on_the_stall", text="Only the usual things are left.")]


def haggle_here(turn: Turn) -> Challenge | None:
    """There is one try for each visit."""
    region = region_at_market(turn)
    stall = stall_in(region) if region else None
    if region is None or stall is None or stall.haggle:
        return None

    def resolve(succeeded: bool) -> list[Figure]:
        outcome = "won" if succeeded else "lost"
        keep_stall(region, stall.model_copy(update={"haggle": outcome}))
        return [figure(f"haggle_{outcome}")]

    return Challenge(HAGGLE, _HAGGLE, resolve, "one try, for better prices")


@add_guide
class MarketGuide(Guide):
    rank = 90

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        return filter(None, [haggle_here(turn)])
