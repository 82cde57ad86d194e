"""Reading `/journey` and `/town`."""

from collections.abc import Iterable
from functools import partial
from typing import Any, get_args

from django.db.models import Q, QuerySet

from journal.adventure.foes import foes_in_the_way
from journal.adventure.held import refuse_if_facing_a_foe, refuse_if_in_a_site, refuse_if_travelling
from journal.adventure.region import journeys, towns
from journal.adventure.region.atlas import Atlas, any_atlas
from journal.adventure.region.growing import add_town, land_for, new_atlas, put_on_map
from journal.adventure.whereabouts import REGION
from journal.entries.names import Named, every_named, numbers_called
from journal.ledger.turn import Turn
from journal.models import Entry, Page, Region, Site
from journal.models.regions import Trade
from journal.play.commands import Choice, Command, Plan, add_command
from journal.text.line import CommandLine
from rolls.names import either, find, fold, in_a_sentence, matching, shorten
from rolls.refusal import Refusal
from rolls.regions.ground import RouteKind
from rolls.regions.known import KnownPlace
from solorpg.queries import prepared_rows

_ROUTES: dict[str, RouteKind] = {"short": "short", "long": "long"}
_TRADES: dict[str, Trade] = {trade: trade for trade in get_args(Trade)}
_ON_THE_WAY = {"on": "travel on", "back": "turn back", "round": "go round a hazard or a foe"}


def _read_journey(turn: Turn, line: CommandLine) -> Plan:
    number, is_quoted = line.take_reference(), line.peek().quoted
    typed, atlas = line.take_phrase(), any_atlas(turn)
    word = "" if is_quoted or number is not None else fold(typed)
    if word == "end":
        if atlas is None or REGION not in turn.campaign.whereabouts:
            raise Refusal("The map is not out. Take it out with /journey or /town.")
        if atlas.is_held_up:
            raise _held_up(atlas)
        return Plan(["Put the map away"], partial(journeys.put_map_away, atlas))
    refuse_if_in_a_site(turn)
    if word == "round" and atlas and atlas.is_travelling and foes_in_the_way(turn):
        return Plan(["Get away, and go round"], partial(journeys.go_round, atlas))
    refuse_if_facing_a_foe(turn)
    if atlas and atlas.trip and word == "back":
        return Plan(["Turn back"], partial(journeys.turn_back, atlas))
    if atlas and atlas.is_travelling:
        return _on_the_way(atlas, word if typed or number is not None else "on")
    if word in _ON_THE_WAY:
        raise Refusal("You have not set out. Say where to with /journey, and choose a route.")
    if atlas is None:
        land_for(turn)
    goal, route = _goal_and_route(turn, number, typed)
    if atlas and goal and goal.number == atlas.known.here.number:
        raise Refusal(f"You are at {goal.name} already. Choose another place on the map.")
    reading = [f"To {goal.name}" if goal else "A journey", f"the {route} way" if route else ""]
    return Plan(reading, partial(_begin, turn, atlas, goal, route))


def plan_journey_to(atlas: Atlas, site: Site) -> Plan:
    if atlas.is_travelling:
        raise _under_way(atlas)
    return Plan([f"To {site.name}"], partial(_begin, atlas.turn, atlas, site, None))


def _under_way(atlas: Atlas) -> Refusal:
    goal = atlas.known.ahead[0].end.name
    return Refusal(f"You are on the way to {goal}. Use /journey on, or /journey back.")


def _held_up(atlas: Atlas) -> Refusal:
    foe = atlas.foe_ahead
    brave = f"Face {in_a_sentence(foe.name)} with /enter" if foe else "Chance it with /try hazard"
    return Refusal(
        f"The way is not clear. {brave}, lose time with /journey round, or use /journey back."
    )


def _on_the_way(atlas: Atlas, word: str) -> Plan:
    goal = atlas.known.ahead[0].end.name
    if word == "round":
        if not atlas.is_held_up:
            raise Refusal("There is nothing to go round. Travel on with /journey on.")
        return Plan(["Play safe"], partial(journeys.go_round, atlas))
    if word != "on":
        raise _under_way(atlas)
    if atlas.is_held_up:
        raise _held_up(atlas)
    return Plan([f"On to {goal}"], partial(journeys.go_on, atlas))


def _places(turn: Turn) -> list[Named]:
    """Any place in the World can be travelled to, and any page that is on the map."""
    pages = _pages_to_go_to(turn.campaign.pk, _mapped(turn))
    return [*map(Named._make, pages), *every_named(turn.campaign, Site)]


def _mapped(turn: Turn) -> tuple[int, ...]:
    return tuple(spot[0] for (spots,) in _spots(turn.campaign.pk) for spot in spots)


@prepared_rows
def _spots(campaign_id: int) -> QuerySet[Region, Any]:
    return Region.objects.in_play().filter(campaign=campaign_id).values_list("spots")


@prepared_rows
def _pages_to_go_to(campaign_id: int, mapped: tuple[int, ...]) -> QuerySet[Page, Any]:
    pages = Page.objects.in_play().filter(campaign=campaign_id)
    places = pages.filter(Q(kind=Page.Kind.PLACE) | Q(number__in=mapped))
    return places.values_list("number", "name")


def _place_numbered(turn: Turn, number: int) -> Page | Site | None:
    """None unless it is one of `_places`."""
    page = turn.find(Page, number)
    if page is None:
        return turn.find(Site, number)
    return page if page.kind == Page.Kind.PLACE or number in _mapped(turn) else None


def _places_called(turn: Turn, name: str) -> list[Page | Site]:
    """By their whole name, so that a large world's other places need not be read."""
    found = (_place_numbered(turn, number) for number in numbers_called(turn.campaign, name))
    return list(filter(None, found))


def _goal_and_route(
    turn: Turn, number: int | None, typed: str
) -> tuple[Page | Site | None, RouteKind | None]:
    head, _, last = typed.rpartition(" ")
    route = _ROUTES.get(fold(last))
    if route and number is None and _places_called(turn, typed):
        route = None  # The word is part of its name.
    name = CommandLine(head).take_phrase() if route else typed
    if number is None:
        return (_place_meant(turn, name) if name else None), route
    if name:
        raise Refusal(f"“{shorten(name)}” is not a route. Say short or long.")
    if goal := _place_numbered(turn, number):
        return goal, route
    raise Refusal("That place is no longer there. Look in the trash.")


def _place_meant(turn: Turn, name: str) -> Page | Site | None:
    if exact := _places_called(turn, name):
        return find(name, exact, "place")
    places = _places(turn)
    if found := matching(name, places):
        return _place_numbered(turn, find(name, found, "place").number)
    known = f"Try {either(map(str, places))}, or add" if places else "Add"
    raise Refusal(f"There is no place called “{shorten(name)}”. {known} it with /place first.")


def _begin(
    turn: Turn, atlas: Atlas | None, subject: Page | Site | None, route: RouteKind | None
) -> Entry:
    atlas = atlas or new_atlas(turn)
    if subject is None:
        goal = _somewhere(atlas)
    elif subject.number in atlas.names:
        goal = atlas.known.places[subject.number]
    else:
        goal = put_on_map(atlas, subject, "site" if isinstance(subject, Site) else "landmark")
    return journeys.set_out(atlas, goal, route) if route else journeys.offer_routes(atlas, goal)


def _somewhere(atlas: Atlas) -> KnownPlace:
    """The place whose routes are on offer, or else the nearest that has not been visited."""
    known = atlas.known
    if known.ahead:
        return known.ahead[0].end
    return next((p for p in known.others() if not p.is_visited), None) or add_town(atlas)


def _journey_choices(turn: Turn) -> Iterable[Choice]:
    atlas = any_atlas(turn)
    if atlas and atlas.is_travelling:
        yield from (Choice(word, hint) for word, hint in _ON_THE_WAY.items())
    else:
        known = atlas.known if atlas else None
        if known:
            yield from (Choice(place.name, known.how_far(place)) for place in known.others())
        unmapped = (each for each in _places(turn) if not known or each.number not in known.places)
        yield from (Choice(place.name, "not yet on the map") for place in unmapped)
    if REGION in turn.campaign.whereabouts:
        yield Choice("end", "put the map away")


def _read_town(turn: Turn, line: CommandLine) -> Plan:
    trade, atlas = _TRADES.get(line.take(_TRADES)), any_atlas(turn)
    if line.take_text():
        raise Refusal(f"In town, call at the {either(_TRADES)}. To go to another, use /journey.")
    refuse_if_in_a_site(turn)
    refuse_if_facing_a_foe(turn)
    refuse_if_travelling(atlas)
    if atlas and atlas.known.here.kind == "site":
        raise Refusal(f"There is no town at {atlas.known.here.name}. Go to one with /journey.")
    if trade is None:
        if atlas is None:
            land_for(turn)
        return Plan(["Look round the town"], lambda: _look_round(atlas or new_atlas(turn)))
    town = atlas.town_here if atlas else None
    if atlas is None or town is None or trade not in town.posts:
        raise Refusal("You do not know the town yet. Look round it first, with /town.")
    post = town.posts[trade]
    stays_open = trade == "market" and turn.game.has_prices
    if trade in atlas.region.called_at and not stays_open:
        raise Refusal(f"{post.place} has nothing new until you have been away. Try /journey.")
    if trade != "inn" and not atlas.person(post.keeper):
        raise Refusal(f"{post.place} has lost its keeper. Try another town, with /journey.")
    return Plan([post.place], partial(towns.call_at, atlas, town, trade))


def _look_round(atlas: Atlas) -> Entry:
    atlas.trip = None
    return towns.look_round(atlas)


add_command(
    "places",
    Command(
        name="journey",
        does="Travel to a place on the map, or somewhere new",
        read=_read_journey,
        choices=_journey_choices,
        uses_tables=True,
    ),
)
add_command(
    "places",
    Command(
        name="town",
        does="Look round the town, or call at its inn, market or teacher",
        read=_read_town,
        choices=lambda turn: map(Choice, _TRADES),
        uses_tables=True,
    ),
)
