"""Each town's stall: what it has left, and whether the party stands before it."""

from journal.adventure.foes import foes_in_the_way
from journal.adventure.region.atlas import every_region, open_atlas
from journal.adventure.whereabouts import REGION, is_in_a_site, subject_under
from journal.ledger.turn import Turn
from journal.models import Region
from journal.models.regions import Stall

# Play with no adventures has nothing else to bring new stock.
DAYS_THAT_STOCK_KEEPS = 20


def stall_in(region: Region) -> Stall | None:
    """That of the town where the party is, unless it is yet to be stocked."""
    stored = region.markets.get(str(region.here))
    return Stall.model_validate(stored) if stored else None


def keep_stall(region: Region, stall: Stall) -> None:
    region.markets = region.markets | {str(region.here): stall.model_dump(mode="json")}


def region_at_market(turn: Turn) -> Region | None:
    """The region, if the party has called at this town's market, and has not left town since."""
    region = None if is_in_a_site(turn) else subject_under(turn, REGION, Region)
    if region is None or (region.trip and region.trip["route"]) or foes_in_the_way(turn):
        return None
    stall = stall_in(region)
    return region if stall and stall.called_on == region.day else None


def has_walked_away(turn: Turn) -> bool:
    """Whether the party has called at this town's market, and has since left its keeper."""
    atlas = open_atlas(turn) if region_at_market(turn) else None
    town = atlas.town_here if atlas else None
    post = town.posts.get("market") if town else None
    if atlas is None or post is None or str(post.keeper) in turn.campaign.stage:
        return False
    return atlas.person(post.keeper) is not None


def restock_markets(turn: Turn) -> None:
    """Every town rolls new stock when its market is next called at."""
    for region in every_region(turn):
        watched = turn.watch(region)
        watched.markets = {}
        watched.called_at = [trade for trade in watched.called_at if trade != "market"]
