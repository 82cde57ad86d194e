"""The ground, the days and the map, without a campaign."""

import re
from dataclasses import replace
from itertools import combinations, pairwise
from math import dist
from random import Random
from xml.etree import ElementTree

import pytest

from rolls.dice import Dice
from rolls.regions.builtin import builtin_lands
from rolls.regions.days import drift, roll_day
from rolls.regions.detail import draw_detail
from rolls.regions.drawing import draw_sheet
from rolls.regions.ground import Ground
from rolls.regions.known import Known, KnownPlace, KnownRoute
from rolls.regions.lands import Row
from rolls.row_deck import RowDeck
from rolls.tables.values import SETTINGS
from tests.rolls.tables.test_memory import Remembering

LANDS = {setting: builtin_lands(setting)[0] for setting in SETTINGS}
FANTASY = LANDS["fantasy"]


def deck(seed=0, **options):
    return RowDeck(Dice(random=Random(seed)), Remembering(), "a land", **options)


def grown(land, seed, count):
    ground, random, cells = Ground.of(land, seed), Random(seed), [(0, 0)]
    while len(cells) < count:
        nearest = next(filter(None, ground.free_rings(random.choice(cells), cells)))
        cells.append(random.choice(nearest))
    return ground, cells


def rows_in(value):
    if isinstance(value, Row):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from rows_in(each)
    elif hasattr(type(value), "model_fields"):
        yield from rows_in(tuple(each for _, each in value))


@pytest.mark.parametrize("seed", range(30))
def test_places_stand_apart_and_they_and_their_routes_are_on_dry_land(seed):
    ground, cells = grown(FANTASY, seed, 14)
    for start, end in combinations(cells, 2):
        assert dist(ground.position(start), ground.position(end)) > 85
        for kind in ("short", "long"):
            course = (ground.along(start, end, kind, tenths / 10) for tenths in range(11))
            assert all(y < ground.coast(x) for x, y in course)


@pytest.mark.parametrize("seed", range(10))
def test_the_short_route_is_shorter_and_crosses_what_the_map_shows_from_either_end(seed):
    ground, cells = grown(FANTASY, seed, 12)
    for start, end in combinations(cells, 2):
        routes = ground.routes(start, end)
        assert routes == ground.routes(end, start)
        assert 2 <= routes["short"].days < routes["long"].days <= 11
        assert routes["short"].terrain == ground.terrain_at(ground.along(start, end, "short", 0.5))


def test_no_row_comes_twice_until_all_have_come_nor_ever_twice_running():
    memory, dice = Remembering(), Dice(random=Random(1))
    drawn = [RowDeck(dice, memory, "a land").draw("letters", "abcdefg") for _ in range(200)]
    assert sorted(drawn[:7]) == list("abcdefg")
    assert all(one != following for one, following in pairwise(drawn))


def test_a_grim_campaign_draws_no_wry_rows():
    grim = deck(is_grim=True)
    assert {grim.draw("quiet", FANTASY.quiet).tone for _ in range(60)} == {"plain", "grim"}


def test_weather_moves_a_step_at_a_time_and_reaches_every_kind():
    dice, days = deck(), [0]
    for _ in range(300):
        days.append(drift(dice, FANTASY, days[-1]))
    assert set(days) == set(range(len(FANTASY.weather)))
    assert all(abs(today - tomorrow) <= 1 for today, tomorrow in pairwise(days))


def test_a_terrain_that_has_used_its_own_dangers_takes_the_lands_before_repeating_any():
    dice, hills = deck(), FANTASY.terrains[1]
    days = (roll_day(dice, FANTASY, 1) for _ in range(100))
    dangers = [day.event for day in days if day.kind == "danger"]
    own, anywhere = {*hills.hazards, *hills.foes}, {*FANTASY.hazards, *FANTASY.foes}
    assert set(dangers[: len(own)]) == own
    assert set(dangers[len(own) : len(own) + len(anywhere)]) == anywhere


def test_open_country_is_far_more_dangerous_than_the_road():
    dice = deck()
    road, wilds = ([roll_day(dice, FANTASY, t).kind for _ in range(400)] for t in (None, 0))
    assert wilds.count("danger") > 3 * road.count("danger") > 0
    assert "meeting" in road
    assert "meeting" not in wilds


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_built_in_land_has_all_three_tones_and_no_text_twice(setting):
    rows = list(rows_in(LANDS[setting]))
    tones = [row.tone for row in rows]
    assert set(tones) == {"plain", "wry", "grim"}
    assert tones.count("wry") < 0.4 * len(rows)
    assert len({row.text for row in rows}) == len(rows)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_map_is_well_formed_and_keeps_a_name_as_text(setting):
    ground, cells = grown(LANDS[setting], 3, 2)
    home = KnownPlace(1, "<b>&", "town", cells[0], is_visited=True)
    away = KnownPlace(2, 'The "Pit"', "site", cells[1])
    known = Known("A & B", ground, {1: home, 2: away}, (KnownRoute(home, away, "long"),), home)
    for svg in (draw_sheet(known, standalone=True), draw_detail(known).places):
        root = ElementTree.fromstring(svg)
        assert {"<b>&", 'The "Pit"'} <= set(root.itertext())
        assert not any("style" in element.attrib for element in root.iter())


@pytest.mark.parametrize("kind", ["short", "long"])
@pytest.mark.parametrize("goal", [(1, 0), (2, -1), (0, -4), (-7, 1)])
def test_the_party_is_always_within_the_map_beside_the_journal(goal, kind):
    start, end = KnownPlace(1, "Here", "town", (0, 0)), KnownPlace(2, "There", "town", goal)
    known = Known("Land", Ground.of(FANTASY, 3), {1: start, 2: end}, (), start)
    for day in range(12):
        now = replace(known, ahead=(KnownRoute(start, end, kind),), progress=day / 11)
        frame = ElementTree.fromstring(draw_detail(now).party).get("viewBox")
        assert f'viewBox="{frame}"' in draw_detail(now).places
        assert f'viewBox="{frame}"' in draw_detail(now).land
        (left, top, width, height), (x, y) = map(int, frame.split()), now.party
        assert left + 20 < x < left + width - 20
        assert top + 30 < y < top + height


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("goal", [(2, 0), (0, -2), (-2, 1), (1, 1), (-1, 0)])
def test_a_short_journey_keeps_the_frame_that_it_was_chosen_in(goal, seed):
    start, end = KnownPlace(1, "Here", "town", (0, 0)), KnownPlace(2, "There", "town", goal)
    routes = (KnownRoute(start, end, "short"), KnownRoute(start, end, "long"))
    known = Known("Land", Ground.of(FANTASY, seed), {1: start, 2: end}, (), start, ahead=routes)
    frame = ElementTree.fromstring(draw_detail(known).party).get("viewBox")
    left, top, width, height = map(int, frame.split())
    for route in routes:
        for day in range(5):
            now = replace(known, ahead=(route,), progress=day / 4)
            assert ElementTree.fromstring(draw_detail(now).party).get("viewBox") == frame
            assert left + 10 < now.party[0] < left + width - 10
            assert top + 30 < now.party[1] < top + height


@pytest.mark.parametrize("kind", ["short", "long"])
@pytest.mark.parametrize("goal", [(0, 1), (0, -1), (1, 1), (-1, 2)])
def test_the_partys_pin_covers_no_name(goal, kind):
    start = KnownPlace(1, "The Hospice of the Pass", "town", (0, 0))
    end = KnownPlace(2, "Fallow Market", "town", goal)
    known = Known("Land", Ground.of(FANTASY, 3), {1: start, 2: end}, (), start)
    for day in range(12):
        now = replace(known, ahead=(KnownRoute(start, end, kind),), progress=day / 11)
        x, y = map(int, re.search(r"translate\((\S+) (\S+?)\)", draw_detail(now).party).groups())
        for name in ElementTree.fromstring(draw_detail(now).places).iter("text"):
            size = float(name.get("font-size"))
            for line in name:
                is_level = float(line.get("y")) - 0.7 * size < y < float(line.get("y")) + 23
                is_beside = abs(x - float(line.get("x"))) > 8 + len(line.text) * size / 4
                assert is_beside or not is_level, (day, line.text)


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_picture_in_the_scenery_is_defined_and_stands_for_many(setting):
    ground, cells = grown(LANDS[setting], 1, 12)
    places = {n: KnownPlace(n, f"Place {n}", "town", cell) for n, cell in enumerate(cells)}
    drawing = ElementTree.fromstring(draw_sheet(Known("A land", ground, places, (), places[0])))
    defined = {f"url(#{marker.get('id')})" for marker in drawing.iter("marker")}
    lines = list(drawing.iter("polyline"))
    assert {line.get("marker-mid") for line in lines} <= defined
    assert sum(len(line.get("points").split()) - 2 for line in lines) > 2 * len(lines) > 0


@pytest.mark.parametrize("seed", range(20))
def test_every_place_within_the_side_maps_frame_has_its_marker(seed):
    ground, cells = grown(FANTASY, seed, 14)
    places = {n: KnownPlace(n, f"Town {n}", "town", cell) for n, cell in enumerate(cells)}
    drawing = draw_detail(Known("Here", ground, places, (), places[0])).places
    left, top, width, height = map(int, ElementTree.fromstring(drawing).get("viewBox").split())
    for x, y in map(ground.position, cells):
        if left < x < left + width and top < y < top + height:
            assert f"translate({x:.0f} {y:.0f})" in drawing


@pytest.mark.parametrize("seed", range(10))
def test_the_side_map_keeps_its_frame_as_places_are_heard_of(seed):
    ground, cells = grown(FANTASY, seed, 10)
    frames = set()
    for count in range(1, 11):
        places = {n: KnownPlace(n, "A town", "town", cell) for n, cell in enumerate(cells[:count])}
        drawing = draw_detail(Known("Here", ground, places, (), places[0])).places
        frames.add(ElementTree.fromstring(drawing).get("viewBox"))
    assert len(frames) == 1


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_side_maps_land_changes_with_a_visit_and_not_with_a_rumour_or_a_plan(setting):
    ground, cells = grown(LANDS[setting], 3, 2)
    home, site = KnownPlace(1, "Home", "town", cells[0]), KnownPlace(2, "Pit", "site", cells[1])
    before = Known("Land", ground, {1: home}, (), home)
    rumoured = replace(before, places={1: home, 2: site})
    planned = replace(rumoured, ahead=(KnownRoute(home, site, "long"),))
    visited = replace(before, places={1: home, 2: replace(site, is_visited=True)})
    for now in (rumoured, planned, replace(planned, progress=0.5)):
        assert "Pit" in draw_detail(now).places
        assert draw_detail(now).land == draw_detail(before).land
    assert draw_detail(visited).land != draw_detail(before).land


@pytest.mark.parametrize("seed", range(10))
def test_a_neighbours_long_name_fits_within_the_side_map(seed):
    ground, home = Ground.of(FANTASY, seed), KnownPlace(0, "Home", "town", (0, 0))
    cells = enumerate(next(ground.free_rings(home.cell, ())), 1)
    places = {n: KnownPlace(n, "Pickle Herring Buildings", "site", cell) for n, cell in cells}
    drawing = draw_detail(Known("Land", ground, {0: home} | places, (), home)).places
    root = ElementTree.fromstring(drawing)
    _, top, _, height = map(int, root.get("viewBox").split())
    assert max(float(line.get("y")) for line in root.iter("tspan")) + 4 <= top + height


def test_the_side_map_leaves_out_a_road_that_is_far_away():
    cells = enumerate([(0, 0), (1, 0), (0, -8), (1, -8)])
    home, near, *far = places = [KnownPlace(n, "A town", "town", cell) for n, cell in cells]
    bare = Known("Land", Ground.of(FANTASY, 3), dict(enumerate(places)), (), home)
    assert draw_detail(replace(bare, routes=(KnownRoute(*far, "long"),))) == draw_detail(bare)
    joined = replace(bare, routes=(KnownRoute(home, near, "long"),))
    assert draw_detail(joined).places != draw_detail(bare).places
