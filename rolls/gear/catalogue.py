"""What a campaign's packs say of money and goods, all together."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from rolls.gear.items import Item, Nature
from rolls.gear.markets import FindRule, Market, Treasure, Ware
from rolls.names import fold, words_of
from rolls.tables.folders import read_file
from rolls.tables.library import Library
from rolls.tables.values import CORE, SETTINGS

# What follows one of these only describes the thing: “A dagger that does not retract”.
_DESCRIBING = re.compile(r"[,:;(]| (?:that|which|with|on|in|from|for|full) ")


@dataclass(frozen=True)
class Catalogue:
    """The first market names the money. Whatever it lacks comes from the next that has it."""

    markets: tuple[Market, ...]

    def money(self, coins: int) -> str:
        return f"{coins:,} {self.markets[0].coin if coins == 1 else self.markets[0].coins}"

    def is_money(self, word: str) -> bool:
        return fold(word) in {fold(name) for m in self.markets for name in (m.coin, m.coins)}

    @property
    def wares(self) -> tuple[Ware, ...]:
        return next(market.wares for market in self.markets if market.wares)

    @property
    def treasures(self) -> tuple[Treasure, ...]:
        return next(market.treasures for market in self.markets if market.treasures)

    def plain(self, kind: str) -> Item:
        """The first ware of this kind that is not a fine thing."""
        wares = (ware for market in self.markets for ware in market.wares)
        return item_of(next(ware for ware in wares if ware.kind == kind and not ware.fine))

    def ware_called(self, name: str) -> Ware | None:
        wares = (ware for market in self.markets for ware in market.wares)
        return next((ware for ware in wares if fold(ware.name) == fold(name)), None)

    def rule_for(self, name: str) -> FindRule | None:
        """That with the longest phrase to fit the name and, of those, the first."""
        rules = [rule for market in self.markets for rule in market.finds]
        best = max(rules, key=lambda rule: _fit(name, rule.names))
        return best if _fit(name, best.names) else None

    def is_cash(self, name: str) -> bool:
        """Unless a rule fits it more closely, as one may for “stage money”."""
        rule = self.rule_for(name)
        closest = _fit(name, rule.names) if rule else 0
        return any(_fit(name, market.cash) > closest for market in self.markets)

    def coins_stated(self, text: str) -> int | None:
        """The 12 in “12 gold crowns baked into a loaf”."""
        coins = re.escape(self.markets[0].coins)
        stated = re.search(rf"(?<![\d,.])(\d{{1,9}}) (?:\w+ )?{coins}\b", text)
        return int(stated[1]) if stated else None


@lru_cache(maxsize=1024)
def item_of(ware: Ware) -> Item:
    return item_like(ware, ware.name, ware.text, ware.worth)


def item_like(nature: Nature, name: str, text: str, worth: int) -> Item:
    same = {key: getattr(nature, key) for key in Nature.model_fields}
    return Item(**same, name=name, text=text, worth=worth)


@lru_cache(maxsize=4096)  # A market asks about its wares at every action.
def _fit(name: str, phrases: tuple[str, ...]) -> int:
    """The length of the longest phrase that ends the name, or ends its part before an “of”."""
    thing = _DESCRIBING.split(fold(name), maxsplit=1)[0]
    heads = [f" {' '.join(words_of(head))}" for head in (thing, thing.partition(" of ")[0])]
    endings = (_as_an_ending(phrase) for phrase in phrases)
    return max((len(end) for end in endings if any(h.endswith(end) for h in heads)), default=0)


@lru_cache(maxsize=4096)
def _as_an_ending(phrase: str) -> str:
    return f" {' '.join(words_of(phrase))}"


@cache
def builtin_market(slug: str) -> Market:
    return read_file(Market, f"markets/{slug}.toml")[0]


def catalogue_of(library: Library) -> Catalogue:
    """A player's own markets come first, then the settings', and last Core's, which is whole."""
    own = [market for pack in library.packs for market in pack.all_of(Market)]
    settings = [fold(pack.name) for pack in library.packs if fold(pack.name) in SETTINGS]
    return Catalogue((*own, *map(builtin_market, (*settings, CORE))))
