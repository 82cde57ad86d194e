"""What to do next on a journey or in a town, and the region's map."""

from collections.abc import Iterable

from django.urls import reverse

from characters.models import Character
from journal.adventure.company import ALONG
from journal.adventure.foes import foes_in_the_way, steps_against
from journal.adventure.region import commands  # noqa: F401 (It adds its commands.)
from journal.adventure.region.atlas import Atlas, open_atlas
from journal.adventure.region.markets import has_walked_away
from journal.adventure.region.trying import challenges_in, plans_to_take
from journal.adventure.sites.visit import current_visit, way_into, ways_back_in
from journal.adventure.troubles import TROUBLE, offer_to_take_up
from journal.adventure.whereabouts import REGION, is_in_a_site
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry, Site
from journal.models.regions import Town, Trade, Trip
from journal.play.actions.tables import rolled_role
from journal.play.challenges import Challenge, offer_to_try
from journal.play.commands import Plan
from journal.play.guides import Guide, MapPanel, add_guide, price_of_time
from rolls.names import in_a_sentence, shorten
from rolls.regions.detail import draw_detail
from rolls.regions.ground import steps_between
from rolls.regions.known import Known, KnownPlace
from rolls.sites.exploring import PRIZE

_AFTER_A_PROCEDURE = {
    "travel": Offer("Make it a journey, with a map", "/journey"),
    "explore_town": Offer("Give it a name, people and a map", "/town"),
}
_TRADE_REMARKS: dict[Trade, str] = {
    "inn": "a rumour",
    "market": "gear",
    "teacher": "a shorter way",
}
_DESTINATIONS_SHOWN = 3


@add_guide
class RegionGuide(Guide):
    rank = 20

    def steps(self, turn: Turn) -> list[Offer]:
        atlas = open_atlas(turn)
        if atlas is None:
            return []
        if foes := foes_in_the_way(turn):
            return _against(atlas, foes[0])
        return _steps(atlas)

    def openings(self, turn: Turn) -> list[Offer]:
        if not turn.campaign.builtin_packs or foes_in_the_way(turn):
            return []
        return [Offer("Make a journey", "/journey"), Offer("Visit a town", "/town")]

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        if not is_in_a_site(turn) and not open_atlas(turn):
            role = rolled_role(turn, entry)
            if role in _AFTER_A_PROCEDURE:
                yield _AFTER_A_PROCEDURE[role]

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        atlas = _out_of_doors(turn)
        return challenges_in(atlas) if atlas else ()

    def plans_to_take(self, turn: Turn) -> dict[str, Plan]:
        atlas = _out_of_doors(turn)
        return plans_to_take(atlas) if atlas else {}

    def bar_to_rest(self, turn: Turn) -> str:
        if REGION in turn.campaign.whereabouts and foes_in_the_way(turn):
            atlas = _out_of_doors(turn)
            if atlas and atlas.is_travelling:
                return "There is no resting with a foe in the way. Win, or get away first."
        return ""

    def map(self, turn: Turn) -> MapPanel | None:
        atlas = open_atlas(turn)
        if atlas is None:
            return None
        known = atlas.known
        return MapPanel(
            known.name,
            "journal/adventure/region_map.html",
            {"drawing": draw_detail(known), "known": known},
            note=_whereabouts(known, atlas.trip),
            larger=reverse("subject", args=[turn.campaign.pk, atlas.region.number]),
        )


def _out_of_doors(turn: Turn) -> Atlas | None:
    atlas = open_atlas(turn)
    return atlas if atlas and not current_visit(turn) else None


def _whereabouts(known: Known, trip: Trip | None) -> str:
    if trip is None or trip.route is None:
        return f"At {in_a_sentence(known.here.name)}"
    goal = in_a_sentence(known.ahead[0].end.name)
    return f"{trip.left} {known.ground.unit(trip.left)} to {goal}" if trip.left else f"Near {goal}"


def _against(atlas: Atlas, foe: Character) -> list[Offer]:
    """On the road, getting away costs a day, so that it is not also the best way past."""
    turn = atlas.turn
    steps = steps_against(turn, foe, challenges_in(atlas))
    if not atlas.is_travelling:
        return steps
    cost = _price_of_a_detour(atlas)
    if turn.hero.sheet.is_down:
        return [Offer("Crawl away", "/journey round", remark=cost)]
    away = Offer("Get away, and go round", "/journey round", remark=cost)
    others = [step for step in steps if step.line != "/flee"]
    return [away, *others] if steps[0].line == "/flee" else [*others, away]


def _price_of_a_detour(atlas: Atlas) -> str:
    return _remark(f"lose one {atlas.region.ground.day}", _meal(atlas), price_of_time(atlas.turn))


def _meal(atlas: Atlas) -> str:
    return atlas.turn.game.price_of_a_meal(atlas.turn) if atlas.region.ground.needs_rations else ""


def _meals(atlas: Atlas, days: int) -> str:
    left = atlas.turn.game.rations_left(atlas.turn)
    if left is None or not atlas.region.ground.needs_rations:
        return ""
    needed = "a ration" if days == 1 else f"{days} rations"
    return needed if left >= days else f"{needed}, and you have {left or 'none'}"


def _remark(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _steps(atlas: Atlas) -> list[Offer]:
    """First whatever waits to be decided, and then the ways on."""
    turn, trip = atlas.turn, atlas.trip
    if trip and trip.route is None:
        return _routes(atlas)
    first = [offer_to_try(turn, challenge) for challenge in challenges_in(atlas)]
    first += turn.game.ways_to_trade(turn)
    aside = []
    for what, plan in plans_to_take(atlas).items():
        if what == TROUBLE:
            aside.append(offer_to_take_up(plan))
        elif what == ALONG:
            aside.append(Offer(plan.reading[0], f"/take {what}"))
        else:
            first.append(Offer(f"Take: {shorten(plan.label, 40)}", f"/take {what}"))
    onward = [*_on_the_way(atlas, trip), *aside] if trip else _at_a_place(atlas, aside)
    rest = turn.game.ways_to_recover(turn)
    if turn.hero.sheet.is_badly_hurt:
        return [*rest, *first, *onward]
    return [*first, *onward, *rest]


def _routes(atlas: Atlas) -> list[Offer]:
    known = atlas.known
    goal = known.ahead[0].end
    risks = {"short": "Risky", "long": "Safer"}
    prices = {"short": "", "long": price_of_time(atlas.turn)}
    offers = [
        Offer(
            f"{route.days} {known.ground.unit(route.days)}",
            f"/journey #{goal.number} {kind}",
            detail=f"{route.going.way} to {in_a_sentence(goal.name)}. {route.going.warning}",
            remark=_remark(risks[kind], _meals(atlas, route.days), prices[kind]),
        )
        for kind, route in atlas.known.routes_to(goal).items()
    ]
    stay = Offer(f"Stay at {shorten(in_a_sentence(known.here.name), 30)}", "/journey back")
    return [*offers, stay]


def _on_the_way(atlas: Atlas, trip: Trip) -> list[Offer]:
    ground, goal = atlas.region.ground, shorten(in_a_sentence(atlas.known.ahead[0].end.name), 30)
    come = max(0, trip.days - trip.left)
    price = _remark(f"{come} {ground.unit(come)}" if come else "", price_of_time(atlas.turn))
    back = Offer("Turn back", "/journey back", remark=price)
    if foe := atlas.foe_ahead:
        go_round = Offer("Go round", "/journey round", remark=_price_of_a_detour(atlas))
        return [go_round, Offer(f"Face {in_a_sentence(foe.name)}", f"/enter #{foe.number}"), back]
    if atlas.is_held_up:
        return [Offer("Play safe", "/journey round", remark=_price_of_a_detour(atlas)), back]
    if not trip.left:
        return [Offer(f"Arrive at {goal}", "/journey on"), back]
    to_go = f"{trip.left} {ground.unit(trip.left)} to go"
    return [Offer("Travel on", "/journey on", remark=_remark(to_go, _meal(atlas))), back]


def _at_a_place(atlas: Atlas, aside: list[Offer]) -> list[Offer]:
    known = atlas.known
    first: list[Offer] = []
    later: list[Offer] = []
    if known.here.kind == "site" and (site := atlas.turn.find(Site, known.here.number)):
        (later if PRIZE in site.done else first).append(way_into(site))
    elif town := atlas.town_here:
        if town.owes_thanks:
            first.append(Offer("Tell them the news", "/town"))
        first += _calls(atlas, town)
        later += ways_back_in(atlas.turn)
        if has_walked_away(atlas.turn):
            name = in_a_sentence(town.posts["market"].place)
            later.append(Offer(f"Back to {name}", "/town market"))
    else:
        first.append(Offer("Look round the town", "/town"))
    away = Offer("Put the map away", "/journey end")
    return [*first, *_destinations(atlas), *aside, *later, away]


def _calls(atlas: Atlas, town: Town) -> Iterable[Offer]:
    for trade, remark in _TRADE_REMARKS.items():
        post = town.posts.get(trade)
        is_new = trade not in atlas.region.called_at
        if post and is_new and (trade == "inn" or atlas.person(post.keeper)):
            taught = atlas.turn.game.what_teachers_teach(atlas.turn) if trade == "teacher" else ""
            yield Offer(post.place, f"/town {trade}", remark=_remark(taught, remark))


def _destinations(atlas: Atlas) -> list[Offer]:
    """A town that has yet to hear good news comes first, and then those not yet visited: from a
    town a site, and from elsewhere a town. The nearest town is always among them, as the way home,
    and so is the place last heard of, however far off.
    """
    known, towns = atlas.known, atlas.towns()
    reasons = {
        town.source: f"behind the trouble in {shorten(in_a_sentence(name), 30)}"
        for town in towns
        if not town.is_over and (name := atlas.names.get(town.number))
    }
    grateful = {town.number for town in towns if town.owes_thanks}
    reasons |= dict.fromkeys(grateful, "with good news")

    def order(place: KnownPlace) -> tuple[bool, ...]:
        is_alike, has_reason = place.kind == known.here.kind, place.number in reasons
        return place.number not in grateful, place.is_visited, is_alike, not has_reason

    places = sorted(known.others(), key=order)
    shown = places[:_DESTINATIONS_SHOWN]
    nearest_town = min(
        (place for place in known.others() if place.kind == "town"),
        key=lambda town: (steps_between(known.here.cell, town.cell), not town.is_visited),
        default=None,
    )
    if nearest_town and nearest_town not in shown:
        shown[-1] = nearest_town
    newest = max(places, key=lambda place: place.number, default=None)
    if newest and not newest.is_visited and newest not in shown:
        shown.append(newest)
    offers = [
        Offer(
            f"To {shorten(in_a_sentence(place.name), 30)}",
            f"/journey #{place.number}",
            remark=_remark(known.how_far(place), reasons.get(place.number, "")),
        )
        for place in shown
    ]
    if not grateful and all(place.is_visited for place in places):
        return [Offer("Somewhere new", "/journey"), *offers]
    return offers
