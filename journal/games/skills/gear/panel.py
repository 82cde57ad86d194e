"""What the play screen shows of gear: the list on the sheet, and a market's two lists."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from journal.adventure.region.markets import has_walked_away
from journal.games.skills.gear.market import Market, haggle_here, market_here
from journal.games.skills.gear.sheet import GearSheet, summary_of
from journal.games.skills.gear.winning import catalogue
from journal.games.skills.gear.writing import line_for
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.play.challenges import offer_to_try
from journal.text.line import in_quotes
from rolls import foes
from rolls.gear.items import KINDS, Item
from rolls.skills import SKILLS

_IN_SIGHT = 10  # Any more items are folded away.
_ORDER = ("close", "ranged", "armour", "shield", "draught", "ration", "scroll")


@dataclass(frozen=True)
class Deal:
    item: Item
    about: str
    price: int
    line: str
    is_possible: bool = True


class GearPanel:
    kinds = KINDS
    skills = SKILLS
    foe_kinds = foes.KINDS

    def __init__(self, turn: Turn) -> None:
        self.turn, self.sheet = turn, GearSheet(turn.hero)

    @cached_property
    def purse(self) -> str:
        return catalogue(self.turn).money(self.sheet.purse)

    @cached_property
    def rows(self) -> list[SafeString]:
        """What is in use or can be used comes first, and then the rest from the newest back."""
        money = catalogue(self.turn).money
        gear = sorted(self.sheet.gear.items(), key=lambda pair: (_place(pair[1]), -pair[0]))
        return [_row(n, item, money(item.worth) if item.worth else "") for n, item in gear]

    def in_sight(self) -> list[SafeString]:
        return self.rows[: _IN_SIGHT if self.folded_away() else None]

    def folded_away(self) -> list[SafeString]:
        """Never one alone, which would take no less room folded."""
        return self.rows[_IN_SIGHT:] if len(self.rows) > _IN_SIGHT + 1 else []

    @cached_property
    def market(self) -> Market | None:
        return None if has_walked_away(self.turn) else market_here(self.turn)

    def haggle(self) -> Offer | None:
        challenge = haggle_here(self.turn)
        return offer_to_try(self.turn, challenge) if challenge else None

    def to_buy(self) -> list[SafeString]:
        """In the stall's order, with what has sold out, so that a purchase moves no button."""
        assert self.market
        deals = []
        for place, ware in self.market.stocked.items():
            price = self.market.asks(ware)
            effects = ["for the story only"] if ware.kind == "thing" else ware.effects
            spare = ["no better than yours"] if self._is_spare(ware) else []
            left = [f"{ware.quantity} left"] if ware.quantity > 1 else []
            about = " · ".join([*effects, *spare, *left])
            deals.append(Deal(ware, about, price, f"/buy #{place}", price <= self.sheet.purse))
        return [_deal_row("Buy", deal) for deal in deals]

    def _is_spare(self, ware: Item) -> bool:
        return bool(ware.slot) and not self.sheet.is_improved_by(ware)

    def to_sell(self) -> list[SafeString]:
        """What is worn or in hand comes last."""
        assert self.market
        gear = sorted(self.sheet.gear.items(), key=lambda pair: (pair[1].equipped, -pair[0]))
        deals = []
        for number, item in gear:
            carried = f"{item.quantity:,} carried" if item.quantity > 1 else ""
            about = " · ".join(filter(None, (summary_of(item), carried)))
            if price := self.market.offers(item):
                deals.append(Deal(item, about, price, f"/sell #{number}"))
        return [_deal_row("Sell", deal) for deal in deals]


def _place(item: Item) -> int:
    group = item.slot if item.equipped else item.kind
    is_at_hand = group in _ORDER and (item.equipped or not item.slot)
    return _ORDER.index(group) if is_at_hand else len(_ORDER)


@lru_cache(maxsize=1024)
def _row(number: int, item: Item, worth: str) -> SafeString:
    """Kept, since a change to one item draws the whole list again."""
    context = {"number": number, "item": item, "worth": worth, "standing": summary_of(item)}
    context["give"] = f"/give {in_quotes(item.name)} to "
    context["change"] = line_for(number, item)
    return render_to_string("journal/games/skills/gear/item.html", context)


@lru_cache(maxsize=1024)
def _deal_row(verb: str, deal: Deal) -> SafeString:
    return render_to_string("journal/games/skills/gear/deal.html", {"verb": verb, "deal": deal})
