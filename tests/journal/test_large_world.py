"""An action does not load a whole world to find one name in it."""

from itertools import count
from unittest import mock

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from journal.entries.names import free_name, numbers_called
from journal.ledger.turn import Turn
from journal.models import Page, Thread
from journal.play.commands import MOST_CHOICES
from tests.released.markup import parse

_NUMBERS = count(1)


def grow(game, how_many):
    """By that many characters, places and closed threads."""
    campaign = game.campaign
    turn = Turn(campaign)
    for number in (next(_NUMBERS) for _ in range(how_many)):
        for subject in (
            turn.game.new_npc(f"Villager {number}"),
            Page(name=f"Hamlet {number}", kind="place"),
            Thread(name=f"Errand {number}", status="closed"),
        ):
            subject.campaign, subject.number = campaign, campaign.next_subject()
            subject.save()
    campaign.save()


def rows_loaded(request):
    loaded = []

    def note(instance, **kwargs):
        loaded.append(instance)

    post_init.connect(note)
    try:
        assert request().status_code == 200
    finally:
        post_init.disconnect(note)
    return len(loaded)


@pytest.mark.parametrize(
    "line",
    [
        "/hit harl",
        "/trait harl: Limping",
        "/enter odo",
        "/npc Odo",
        "/pick npc [1]",  # Someone already in the scene would bring no button, and load less.
        "/thread Who sold me out?",
        "/clock 4 The tide",
        "/journey weir",
    ],
)
def test_an_action_loads_no_more_in_a_larger_world(maud, line):
    maud.say("/town", "/place Harrow Weir", "/npc Odo", "/leave odo", "/npc Harl")

    def loaded():
        found = rows_loaded(lambda: maud.post("write", text=line))
        maud.say("/undo", "On.")
        return found

    grow(maud, 10)  # The panel shows the last few who were met.
    loaded()  # The first time may also make rows that it then keeps.
    few = loaded()
    grow(maud, 10)
    assert loaded() == few


@pytest.mark.parametrize("line", ["/hit vil", "/enter vil", "/fate vil", "/journey ham"])
def test_completing_a_name_loads_only_what_it_shows(maud, line):
    def complete():
        return maud.client.post(maud.url("preview"), {"text": line, "before": line})

    grow(maud, MOST_CHOICES)
    few = rows_loaded(complete)
    grow(maud, 10)
    assert rows_loaded(complete) == few
    assert len(complete().context["preview"].completions) == MOST_CHOICES


@pytest.mark.parametrize("line", ["/case", "/town", "/adventure"])
def test_new_people_are_named_without_reading_the_names_of_the_whole_cast(maud, line):
    with CaptureQueriesContext(connection) as made:
        maud.say(line)
    reading = 'SELECT "characters_character"."number" AS "number", "characters_character"."name"'
    of_names = [query["sql"] for query in made if query["sql"].lstrip("(").startswith(reading)]
    assert of_names
    assert not [sql for sql in of_names if '"number" IN (' not in sql and "name_key" not in sql]
    assert maud.campaign.characters.count() > 2


def test_a_namesake_gets_the_first_free_number_however_many_there_are(maud):
    for number in (1, *range(2, 44), 45):
        maud.say(f"/place GHÔUL {number}" if number > 1 else "/place Ghoul")
    assert free_name(maud.campaign, Page(name="ghoul")) == "ghoul 44"
    assert free_name(maud.campaign, Page(name="ghoul"), [Page(name="Ghoul 44")]) == "ghoul 46"
    assert free_name(maud.campaign, Thread(name="ghoul")) == "ghoul"


def test_names_that_fold_to_more_than_a_key_holds_are_still_told_apart(maud):
    maud.say(f"/place {'ß' * 150}a", f"/place {'ß' * 150}b")
    first, second = maud.campaign.pages.all()
    assert first.name_key == second.name_key
    assert numbers_called(maud.campaign, f"{'ß' * 150}B") == [second.number]


def test_a_name_is_found_after_a_link_a_renaming_and_an_undo(maud):
    def taken():
        return [name for name in ("weir", "sluice") if numbers_called(maud.campaign, name)]

    maud.say("We reach [[Weir]].")
    assert taken() == ["weir"]
    page = maud.url("subject", maud.campaign.pages.get().number)
    maud.client.post(page, {"name": "Sluice", "kind": "place"})
    assert taken() == ["sluice"]
    maud.seen = maud.campaign.revision
    maud.say("/undo")
    assert taken() == ["weir"]


def test_what_is_known_of_a_region_is_kept_only_until_the_region_changes(maud):
    maud.say("/town")
    region = maud.campaign.regions.get()
    known = region.known()
    assert region.known() is known
    elsewhere = known.others()[0].number
    region.visited.append(elsewhere)
    assert region.known().places[elsewhere].is_visited
    assert not known.places[elsewhere].is_visited


def test_the_map_in_words_follows_a_new_name_and_a_journey(maud):
    def in_words():
        return parse(maud.get("play").text).one("ul", **{"class": "region-places"}).text

    maud.say("/town")
    goal = maud.campaign.regions.get().known().others()[0]
    assert goal.name in in_words()
    values = {"name": "Eel Stairs", "kind": "place"}
    assert maud.client.post(maud.url("subject", goal.number), values).status_code == 302
    assert "Eel Stairs" in in_words()
    maud.seen = maud.campaign.revision
    maud.say("/journey eel stairs long")
    assert "you are between here and Eel Stairs" in in_words()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps no statistics here.")
def test_a_hit_is_not_quadratic_while_postgresql_takes_its_tables_for_empty(maud):
    """As it may just after an import, until autovacuum has looked at them again."""

    def rows_read(plan):
        return plan["Actual Loops"] * plan["Actual Rows"] + sum(
            map(rows_read, plan.get("Plans", []))
        )

    maud.say(*(f"/count candles +{number}" for number in range(1, 201)))
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE pg_class SET reltuples = 0, relpages = 9"
            " WHERE relnamespace = 'public'::regnamespace"
        )
        with CaptureQueriesContext(connection) as made:
            maud.say("/hit")
        for sql in (query["sql"] for query in made if query["sql"].startswith("SELECT")):
            cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}")
            assert rows_read(cursor.fetchone()[0][0]["Plan"]) < 10_000, sql


def test_someone_is_found_by_their_whole_name_without_reading_the_casts_names(maud):
    maud.say("/npc Odo the Miller", "/leave odo", "/npc Odo")
    with mock.patch("journal.play.naming.every_named", side_effect=AssertionError):
        assert maud.say("/hit ODO").card().title == "Odo takes a hit"
        assert maud.say("/hit odo the miller").card().title == "Odo the Miller takes a hit"
    assert maud.say("/hit miller").card().title == "Odo the Miller takes a hit"


def test_a_place_is_found_by_its_whole_name_or_number_without_reading_the_others(maud):
    maud.say("/town", "/place Harrow Weir", "/place Harrow")
    with mock.patch("journal.adventure.region.commands._places", side_effect=AssertionError):
        assert maud.say("/journey harrow weir").card().title == "Harrow Weir"
        number = maud.campaign.pages.get(name="Harrow").number
        assert maud.say(f"/journey #{number}").card().title == "Harrow"
    assert maud.say("/journey weir").card().title == "Two ways to Harrow Weir"


def test_only_a_place_can_be_travelled_to_by_its_whole_name_or_number(maud):
    maud.say("/town", "/place Harrow Weir", "/faction Harrow")
    number = maud.campaign.pages.get(name="Harrow").number
    assert "no longer there" in maud.refused(f"/journey #{number}")
    assert maud.say("/journey Harrow").card().title == "Harrow Weir"
