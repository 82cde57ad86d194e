"""Journeys and towns, through HTTP."""

from unittest import mock

import pytest

from journal.ledger import trash
from journal.ledger.turn import Turn
from journal.models import Campaign
from journal.play.panels import next_steps
from rolls.names import in_a_sentence
from rolls.regions.builtin import builtin_lands
from rolls.regions.days import Day
from rolls.tables.values import SETTINGS
from tests.exploring import in_setting, seeded, steps, take_step, the_site
from tests.factories import UserFactory
from tests.game import Game, offered, text_of
from tests.journal.archive.files import exported, imported, timeless

(LAND,) = builtin_lands("fantasy")
HAZARD, FOE = LAND.road.hazards[0], LAND.road.foes[0]
WIN, LOSE = "[6 6]", "[1 1]"


def region(game):
    return game.campaign.regions.in_play().get()


def here(game):
    return region(game).known().here


def told(entry):
    return " ".join(line.text for line in entry.card().lines)


def lines(game):
    return [step.line for step in steps(game)]


def days_of(kind="quiet", event=None):
    day = Day(LAND.road.scenes[0], kind, event)
    return mock.patch("journal.adventure.region.journeys.roll_day", return_value=day)


def travel_to_the_end(game):
    for _ in range(120):
        if not region(game).trip:
            return
        take_step(game, steps(game)[0])
    raise AssertionError(f"It never arrives: {[e.card().title for e in game.entries[-9:]]}")


def go_quietly(game, place=""):
    with days_of():
        game.say(f"/journey {place} short")
        travel_to_the_end(game)
    return game.entries[-1]


def keeper(game, trade):
    return game.campaign.characters.get(number=region(game).towns[0]["posts"][trade]["keeper"])


def delete(game, number):
    game.client.post(game.url("subject_act", number), {"do": "delete"})
    game.seen = game.campaign.revision


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("rules", ["traits", "skills"])
def test_always_taking_the_first_step_arrives(maud, ilse, rules, setting):
    game = in_setting(maud if rules == "traits" else ilse, setting)
    with seeded(f"{rules} {setting}"):
        for route in ("", "long", ""):
            game.say(f"/journey {route}")
            goal = region(game).trip["to"]
            travel_to_the_end(game)
            assert (here(game).number, here(game).is_visited) == (goal, True)
            assert game.entries[-1].card().detail == "Arrival"


def test_two_routes_are_offered_and_outlast_prose_and_a_reload(ilse):
    ilse.say("/journey", "I think it over.")
    short, long, _ = steps(ilse)
    assert int(short.label.split()[0]) < int(long.label.split()[0])
    assert LAND.road.way in long.detail
    assert any(terrain.way in short.detail for terrain in LAND.terrains)
    assert {short.line, long.line} <= set(offered(ilse.get("play")).values())


def test_a_day_is_one_entry_and_the_journey_takes_as_many_as_were_offered(ilse):
    ilse.say("/journey")
    long = steps(ilse)[1]
    with days_of():
        take_step(ilse, long)
        travel_to_the_end(ilse)
    days = [entry.card().detail.split(" · ")[0] for entry in ilse.entries[1:-1]]
    assert days == [f"Day {n}" for n in range(1, int(long.label.split()[0]) + 1)]


def test_a_hazard_holds_the_party_up_and_failing_it_hurts_but_clears_the_way(ilse):
    with days_of("danger", HAZARD):
        ilse.say("/journey short")
    assert "/try hazard" in ilse.refused("/journey on")
    assert "/try hazard" in ilse.refused("/journey end")
    full = ilse.hero.sheet.endurance
    assert HAZARD.failure in told(ilse.say(f"/try hazard 19 {LOSE}"))
    assert (ilse.hero.sheet.endurance, lines(ilse)[0]) == (full - 1, "/journey on")


def test_going_round_a_hazard_costs_a_day(ilse):
    with days_of("danger", HAZARD):
        ilse.say("/journey short", "/journey round")
    assert (region(ilse).day, region(ilse).trip["left"]) == (2, 1)
    assert "nothing to go round" in ilse.refused("/journey round")


def test_foul_weather_makes_a_hazard_harder(ilse):
    storm = mock.patch("journal.adventure.region.journeys.drift", return_value=4)
    with days_of("danger", HAZARD), storm:
        assert "Storm" in ilse.say("/journey short").card().detail
    assert f"DC {HAZARD.dc + 3}" in ilse.say("/try hazard").card().detail


def test_a_foe_bars_the_way_until_it_is_dealt_with(ilse):
    with days_of("danger", FOE):
        ilse.say("/journey short")
    assert f"get past {in_a_sentence(FOE.name)}" in ilse.refused("/journey on")
    ilse.say(f"/try sneak {WIN}")
    assert lines(ilse)[0] == "/journey on"


def test_helping_someone_makes_an_ally_who_tells_of_a_site(ilse):
    with days_of("meeting", LAND.meetings[0]):
        ilse.say("/journey long")
    entry = ilse.say(f"/try help {WIN}")
    friend = ilse.campaign.characters.get(standing="ally")
    assert friend.name in told(entry)
    assert the_site(ilse).number in region(ilse).known().places


def test_the_road_brings_word_of_someone_known(ilse):
    ilse.say("/npc Odo", "/scene")
    with days_of("reminder"):
        entry = ilse.say("/journey long")
    assert "Odo" in told(entry)
    assert ilse.character("Odo").number in entry.facts.subjects()


def test_turning_back_takes_as_long_as_the_way_come(ilse):
    ilse.say("/town")
    home = here(ilse)
    with days_of():
        ilse.say("/journey long", "/journey on", "/journey back")
        travel_to_the_end(ilse)
    assert (here(ilse), region(ilse).day, region(ilse).visited) == (home, 4, [home.number])


def test_a_place_of_the_players_own_joins_the_map_and_can_become_a_town(maud):
    maud.say("/place Back Long")
    assert maud.say("/journey back long").card().title == "Back Long"
    go_quietly(maud, '"Back Long"')
    assert (here(maud).name, here(maud).kind) == ("Back Long", "landmark")
    maud.say("/town")
    assert here(maud).kind == "town"


def test_what_cannot_be_done_is_refused_with_what_can(maud):
    assert "with /place first" in maud.refused("/journey Atlantis")
    assert "have not set out" in maud.refused("/journey on")
    assert "Look round it first" in maud.refused("/town inn")
    assert "inn, market or teacher" in maud.refused("/town castle")
    maud.say("/town")
    assert "already" in maud.refused(f"/journey #{here(maud).number}")
    with days_of():
        maud.say("/journey long")
    assert "between places" in maud.refused("/town")
    assert "/journey back" in maud.refused("/journey short")
    Campaign.objects.filter(pk=maud.id).update(builtin_packs=[])
    assert "Turn its pack on" in maud.refused("/journey on")
    assert region(maud).name in text_of(maud.get("play"))


def test_a_town_keeps_its_trouble_and_people_and_knows_what_became_of_them(maud):
    first = told(maud.say("/town"))
    home, trouble = here(maud), region(maud).towns[0]["trouble"]
    innkeeper, trader = keeper(maud, "inn"), keeper(maud, "market")
    assert all(words in first for words in (trouble["text"], innkeeper.name, trader.name))
    go_quietly(maud)
    again = told(go_quietly(maud, f"#{home.number}"))
    assert all(words in again for words in (trouble["name"], innkeeper.name, trader.name))

    maud.say(f"/thread {trouble['name']}", "/close", f"/fate #{trader.number} dead")
    later = told(maud.say("/town"))
    assert innkeeper.name in later
    assert trader.name not in later
    assert trouble["name"] not in later
    assert "lost its keeper" in maud.refused("/town market")


def test_a_rumour_leads_to_a_site_that_can_be_reached_and_entered(ilse):
    entry = ilse.say("/town", "/town inn")
    site = the_site(ilse)
    assert site.legend in told(entry)
    assert "nothing new" in ilse.refused("/town inn")
    go_quietly(ilse, f"#{site.number}")
    take_step(ilse, steps(ilse)[0])
    assert ilse.campaign.whereabouts["site"] == site.number
    assert "/go out" in ilse.refused("/journey")


def test_a_rumoured_site_keeps_its_secrets(ilse):
    ilse.say("/town", "/town inn")
    site = the_site(ilse)
    pages = [ilse.get("play"), ilse.get("world"), ilse.get("subject", region(ilse).number)]
    shown = " ".join(map(text_of, [*pages, ilse.get("subject", site.number)]))
    assert all(site.name in text_of(page) for page in pages)
    plan = site.whole
    secrets = [plan.was, plan.holders, plan.trouble, *(room.text for room in plan.rooms)]
    assert [text for text in secrets if text in shown] == []


def test_what_a_check_will_bring_is_not_shown_before_it_is_rolled(ilse):
    with days_of("danger", HAZARD):
        ilse.say("/journey short")
    shown = text_of(ilse.get("play")) + text_of(ilse.get("subject", region(ilse).number))
    assert HAZARD.text in shown
    assert HAZARD.success not in shown
    assert HAZARD.failure not in shown


def test_a_bargain_gives_gear_and_a_lesson_shortens_one_journey(maud):
    maud.say("/town", "/town market")
    ware = region(maud).waiting["thing"]["name"]
    maud.say(f"/try haggle {WIN}", "/take find", "/town teacher", f"/try lesson {WIN}")
    assert ware in [trait["text"] for trait in maud.hero.sheet.traits]
    go_quietly(maud)
    assert (region(maud).day, region(maud).has_shortcut, maud.campaign.stage) == (1, False, {})


def test_a_new_site_goes_on_the_map_and_leaves_the_party_where_it_was(ilse):
    ilse.say("/town")
    home = here(ilse)
    ilse.say("/site")
    assert (region(ilse).known().places[the_site(ilse).number].kind, here(ilse)) == ("site", home)


@pytest.mark.parametrize(
    ("setting", "procedure", "line"),
    [
        ("fantasy", "Travel a day", "/journey"),
        ("fantasy", "Explore town", "/town"),
        ("space", "Make a jump", "/journey"),
        ("space", "Dock at a station", "/town"),
    ],
)
def test_an_old_procedure_leads_into_the_new_play(maud, setting, procedure, line):
    response = in_setting(maud, setting).act("write", text=f'/table "{procedure}"')
    assert line in offered(response).values()
    assert next_steps(Turn(maud.campaign), maud.entries[-1])[0].line == line


def test_with_the_map_put_away_play_does_not_read_the_region(maud, django_assert_max_num_queries):
    with days_of():
        maud.say("/journey long", "/journey end")
        with django_assert_max_num_queries(40) as queries:
            maud.say("/hit")
        assert not [query for query in queries if "journal_region" in query["sql"]]
        assert maud.say("/journey").card().detail.startswith("Day 2")


def test_play_goes_on_when_places_or_the_region_are_deleted(maud):
    with days_of("danger", HAZARD):
        maud.say("/journey long")
    delete(maud, region(maud).trip["to"])
    assert f"At {in_a_sentence(here(maud).name)}" in text_of(maud.get("play"))
    delete(maud, here(maud).number)
    trash.empty(maud.campaign)
    go_quietly(maud)
    old = region(maud).number
    delete(maud, old)
    maud.say("/journey")
    assert region(maud).number > old


def test_every_step_is_undone_and_redone_and_comes_through_an_archive(ilse):
    def state():
        return ilse.sheets(), ilse.campaign.whereabouts

    states = [state()]
    with seeded(4):
        ilse.say("/town")
        for _ in range(22):
            states.append(state())
            take_step(ilse, steps(ilse)[0])
    states.append(state())
    assert region(ilse).day
    archive = exported(ilse.campaign)
    copy = Game(ilse.client, imported(archive, UserFactory()))
    assert timeless(exported(copy.campaign)) == timeless(archive)
    assert steps(copy) == steps(ilse)
    for before in reversed(states[:-1]):
        ilse.say("/undo")
        assert state() == before
    ilse.say(*["/redo"] * (len(states) - 1))
    assert state() == states[-1]


@pytest.mark.parametrize("rules", ["traits", "skills"])
def test_a_foe_on_the_road_allows_no_rest_and_getting_away_costs_a_day(maud, ilse, rules):
    game = maud if rules == "traits" else ilse
    with days_of("foe", FOE):
        game.say("/journey short")
    left = region(game).trip["left"]
    assert lines(game)[-1] == "/journey round"
    assert "/flee" not in lines(game)
    assert "no resting" in game.refused("/rest")
    game.say("/hit", "/hit", "/journey round")
    assert (region(game).day, region(game).trip["left"], game.campaign.stage) == (2, left, {})
    assert lines(game)[0] == "/rest"


def test_the_nearest_town_is_offered_however_many_places_are_unvisited(ilse):
    with seeded(2):
        ilse.say("/town", "/town inn")
        home, site = here(ilse), the_site(ilse)
        for name in ("Ash", "Birch", "Cedar"):
            ilse.say(f"/place {name}", f"/journey {name}", "/journey back")
        go_quietly(ilse, f"#{site.number}")
    others = region(ilse).known().others()
    assert sum(not place.is_visited for place in others) > 3
    assert next(place for place in others if place.kind == "town").number == home.number
    assert f"/journey #{home.number}" in lines(ilse)


def test_the_in_a_places_name_has_no_capital_within_a_sentence(maud):
    maud.say("/town", "/journey")
    for number, name in ((here(maud).number, "The Ford"), (region(maud).trip["to"], "The Arrears")):
        for places in (maud.campaign.pages, maud.campaign.sites):
            places.filter(number=number).update(name=name)
    assert "At the Ford" in text_of(maud.get("play"))
    with days_of():
        assert maud.say("/journey long").card().detail.endswith("For the Arrears")
        assert "days to the Arrears" in text_of(maud.get("play"))
        assert maud.say("/journey back").card().title == "Turning back, for the Ford"


def test_the_step_that_takes_up_a_towns_trouble_names_it(maud):
    maud.say("/town")
    (step,) = (step for step in steps(maud) if step.label == "Set things right")
    maud.say(step.line)
    assert step.remark.startswith(f"a thread: {maud.campaign.threads.get().name[:30]}")


def test_of_towns_as_near_the_one_that_was_visited_is_the_way_home(maud):
    maud.say("/town", "/town inn", "/place Ash", "/journey Ash", "/journey back")
    home, site, land = here(maud), the_site(maud), region(maud)
    others = [spot[0] for spot in land.spots if spot[0] not in (home.number, site.number)]
    round_it = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    towns = zip([*others, home.number], round_it, strict=True)
    spots = [[site.number, "site", 0, 0], *([n, "town", *cell] for n, cell in towns)]
    maud.campaign.regions.update(spots=spots, routes=[], here=site.number)
    assert f"/journey #{home.number}" in lines(maud)


def test_the_party_is_short_of_its_goal_until_it_arrives(maud):
    with days_of():
        maud.say("/town", "/journey long")
    maud.campaign.regions.update(trip=region(maud).trip | {"left": 0})
    assert 0.75 < region(maud).known().progress < 1
