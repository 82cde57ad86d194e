"""Choosing a route, travelling it a day at a time, turning back, and arriving."""

from characters.figures import Figure, define_figures, figure, words
from journal.adventure.company import begin_afresh, companions
from journal.adventure.region import towns
from journal.adventure.region.atlas import Atlas
from journal.adventure.region.growing import add_route, new_lead, now_mapped
from journal.adventure.whereabouts import REGION, UNFINISHED
from journal.entries.events import Event, define_event
from journal.interfaces.facts import who
from journal.models import Entry
from journal.models.regions import Trip, Waiting
from journal.play.actions import cast
from journal.play.calls import answers_to
from journal.play.guides import time_passes
from journal.play.memory import one_of
from rolls.dice import pick
from rolls.foes import Band
from rolls.names import in_a_sentence, shorten
from rolls.regions.days import Day, drift, if_unseen, roll_day, scene_in
from rolls.regions.ground import BEARINGS, RouteKind
from rolls.regions.known import KnownPlace
from rolls.regions.lands import Foe, Hazard, Meeting, Named

define_event("turn_back", "Turning back, for {what}", story="You turn back, for {what}.")
define_event("two_ways", "Two ways to {what}")
define_event("stay", "Staying in {what}")
define_event("map_away", "The map of {whom} is put away")
define_figures(
    {
        "two_ways": "Two ways",
        "bound_for": "For {text}",
        "to_go": "{0} {text} to go",
        **{f"lies_{way}": f"It lies {way} of {{text}}, by either of two ways." for way in BEARINGS},
    }
)
_OFF_THE_ROAD: tuple[Band, ...] = ("minor", "minor", "even")
_SIGHTINGS = (
    "Something shows, a long way off your line.",
    "For a minute you have a clear view to one side, and there is something in it.",
    "A way branches off here, to somewhere that you had only heard of.",
    "You take a bearing on something ahead, and then look at it properly.",
)


def offer_routes(atlas: Atlas, goal: KnownPlace) -> Entry:
    """Only a place that is new to the map is worth an entry in the journal."""
    here = atlas.known.here
    atlas.region.here, atlas.trip = here.number, Trip(to=goal.number)
    if goal.number in atlas.known_before:
        return _record_unseen(atlas, "two_ways", goal)
    lies = figure(f"lies_{atlas.region.ground.bearing(here.cell, goal.cell)}", text=here.name)
    about, involves = [figure("two_ways")], [goal.number]
    return atlas.record(goal.name, [lies], about=about, involves=involves)


def set_out(atlas: Atlas, goal: KnownPlace, kind: RouteKind) -> Entry:
    region, route = atlas.region, atlas.known.routes_to(goal)[kind]
    region.here, region.has_shortcut, region.called_at = atlas.known.here.number, False, []
    atlas.trip = Trip(to=goal.number, route=kind, days=route.days, left=route.days)
    begin_afresh(atlas.turn)
    return go_on(atlas, is_slow=kind == "long")


def go_on(atlas: Atlas, *, is_slow: bool = False) -> Entry:
    trip = _under_way(atlas)
    atlas.move_on()
    atlas.turn.campaign.whereabouts.pop(UNFINISHED, None)
    if not trip.left:
        return _arrive(atlas)
    atlas.trip = trip.model_copy(update={"left": trip.left - 1})
    day = roll_day(atlas.deck, atlas.land, _terrain(atlas), atlas.region.day)
    return _record_day(atlas, day.scene, *_happening(atlas, day), is_slow=is_slow)


def go_round(atlas: Atlas) -> Entry:
    """A day is spent on avoiding a hazard or a foe, and the party is no nearer."""
    atlas.move_on()
    scene = scene_in(atlas.deck, atlas.land, _terrain(atlas))
    detour = atlas.deck.draw("detours", atlas.land.detours)
    return _record_day(atlas, scene, [words(detour.text)], [], is_slow=True)


def turn_back(atlas: Atlas) -> Entry:
    """The way back is as long as the way that has been come."""
    region, start = atlas.region, atlas.known.here
    atlas.take_out()
    if not atlas.is_travelling:
        atlas.trip = None
        return _record_unseen(atlas, "stay", start)
    trip = _under_way(atlas)
    atlas.move_on()
    left = max(0, trip.days - trip.left)
    region.here = trip.to
    atlas.trip = Trip(to=start.number, route=trip.route, days=trip.days, left=left)
    figures = [figure("to_go", left, text=region.ground.unit(left))] if left else []
    figures += time_passes(atlas.turn, "road")
    what = in_a_sentence(start.name)
    return atlas.turn.record_event("turn_back", region, what=what, figures=figures)


def put_map_away(atlas: Atlas) -> Entry:
    del atlas.turn.campaign.whereabouts[REGION]
    return atlas.turn.record_event("map_away", atlas.region)


def _record_unseen(atlas: Atlas, event: str, place: KnownPlace) -> Entry:
    """Looking at the map is no part of the story. Only undo needs to know of it."""
    atlas.take_out()
    facts = Event(event=event, who=who(atlas.region), what=in_a_sentence(place.name))
    return atlas.turn.record_off_page(facts, "")


def _under_way(atlas: Atlas) -> Trip:
    trip = atlas.trip
    assert trip
    return trip


def _terrain(atlas: Atlas) -> int | None:
    route = atlas.known.ahead[0]
    return atlas.known.routes_to(route.end)[route.kind].terrain


def _record_day(
    atlas: Atlas, scene: Named, seen: list[Figure], involves: list[int], *, is_slow: bool
) -> Entry:
    region, route = atlas.region, atlas.known.ahead[0]
    before, region.weather = region.weather, drift(atlas.deck, atlas.land, region.weather)
    region.day += 1
    weather, told = atlas.land.weather[region.weather], [words(scene.text)]
    if region.weather != before:
        change = if_unseen(atlas.deck, f"weather {region.weather}", weather.texts, region.day)
        if change:  # After the scene, whose first word may refer to its title.
            told.append(words(change.text))
    costs = atlas.turn.game.eat_ration(atlas.turn) if region.ground.needs_rations else []
    if is_slow:
        costs += time_passes(atlas.turn, "road")
    about = [
        figure("count", region.day, text=region.ground.day.capitalize()),
        words(weather.name),
        figure("bound_for", text=shorten(in_a_sentence(route.end.name), 40)),
    ]
    return atlas.record(scene.name, [*told, *seen, *costs], about=about, involves=involves)


def _happening(atlas: Atlas, day: Day) -> tuple[list[Figure], list[int]]:
    """What is seen of it, and the subjects whose pages gain the moment."""
    turn, event = atlas.turn, day.event
    if isinstance(event, Foe):
        foe = turn.game.foe_for(turn, event.foe, _band(atlas, event))
        cast.add_to_cast(turn, foe)
        cast.step_in(turn, foe)
        atlas.waiting = Waiting(kind="foe", person=foe.number)
        return [words(event.text)], [foe.number]
    if isinstance(event, Meeting):
        person = atlas.new_person(event.concept)
        cast.step_in(turn, person)
        obstacle = Hazard.model_validate(event.model_dump(exclude={"concept"}))
        atlas.waiting = Waiting(kind="meeting", obstacle=obstacle, person=person.number)
        return [words(event.text.replace("{name}", person.name))], [person.number]
    if isinstance(event, Hazard):
        atlas.waiting = Waiting(kind="hazard", obstacle=event)
        return [words(event.text)], []
    if event:
        atlas.waiting = Waiting(kind="find", thing=event)
        return [words(event.text)], []
    if day.kind == "ruin" and (site := new_lead(atlas)):
        seen = [one_of(turn, _SIGHTINGS), now_mapped(atlas, site.number), words(site.legend)]
        return seen, [site.number]
    return _quiet(atlas, is_reminder=day.kind == "reminder")


def _band(atlas: Atlas, foe: Foe) -> Band:
    if foe.level > 1:
        return "even"
    return "minor" if _terrain(atlas) is None else pick(atlas.deck.dice, _OFF_THE_ROAD)


def _quiet(atlas: Atlas, *, is_reminder: bool) -> tuple[list[Figure], list[int]]:
    """Word of someone known, a moment with a companion, or neither."""
    deck, land, day = atlas.deck, atlas.land, atlas.region.day
    known = answers_to(atlas.turn, "@someone") if is_reminder else []
    if known and (reminder := if_unseen(deck, "reminders", land.reminders, day)):
        return [words(reminder.text.replace("{@someone}", known[0].words))], [known[0].number]
    # What another player character says and does is the player's to write.
    friends = [each for each in companions(atlas.turn) if not each.is_player]
    is_talkative = bool(friends) and pick(deck.dice, (True, False))
    if is_talkative and (moment := if_unseen(deck, "company", land.company, day)):
        friend = pick(deck.dice, friends)
        return [words(moment.text.replace("{name}", friend.name))], [friend.number]
    return [words(deck.draw("quiet", land.quiet).text)], []


def _arrive(atlas: Atlas) -> Entry:
    route = atlas.known.ahead[0]
    goal = route.end
    add_route(atlas, route.start, goal, route.kind)
    atlas.arrive_at(goal.number)
    begin_afresh(atlas.turn)
    if goal.kind == "town":
        return towns.look_round(atlas, is_arriving=True)
    seen = [words(atlas.deck.draw("approaches", atlas.land.approaches).text)]
    return atlas.record(goal.name, seen, about=[figure("arrival")], involves=[goal.number])
