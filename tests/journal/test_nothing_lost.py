"""Retries, tabs that fall behind, and costs that do not grow."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, connections
from django.test import Client
from django.test.utils import CaptureQueriesContext

from journal.campaigns.examples import fresh_campaign
from journal.campaigns.seeded import seeded
from journal.ledger.turn import Turn
from journal.models import Campaign, Entry
from journal.models.entry import SPACING
from journal.play.reading import read_line
from tests.game import Game, outcome, text_of


def numbers(response):
    return [int(n) for n in re.findall(r'<article id="entry-(\d+)"', response.text)]


def test_a_retry_shows_the_first_result_and_does_nothing_more(maud):
    maud.act("write", text="/roll 9d100", key="once", seen=0)
    retry = maud.act("write", text="/roll 9d100", key="once", seen=0)
    (entry,) = maud.entries
    assert entry.card().verdict in text_of(retry)


def test_a_retried_undo_takes_back_one_entry(maud):
    maud.say("One.", "Two.")
    for _ in range(2):
        maud.act("write", text="/undo", key="once")
    assert len(maud.entries) == 1


def test_a_refused_key_can_be_used_again(maud):
    maud.refused("/hit odo", key="again")
    maud.act("write", text="/hit", key="again")
    assert maud.hero.sheet.endurance == 2


def settle(game, key):
    response = game.client.post(game.url("settle"), {"key": key, "seen": 0})
    assert response.status_code == 200
    return response


def test_a_page_that_asks_learns_which_entry_its_action_wrote_and_sees_it(maud):
    maud.say("Earlier.")
    maud.act("write", text="Lost.", key="page-1")
    response = settle(maud, "page-1")
    assert (outcome(response, "entry"), outcome(response, "edition")) == ("2", "0")
    assert numbers(response) == [1, 2]


def test_an_action_that_was_asked_about_can_no_longer_land(maud):
    maud.act("write", text="Answered.", key="page-1")
    for _ in range(2):
        assert "data-arrived" not in settle(maud, "page-2").text
        assert "not carried out" in maud.refused("Late.", key="page-2")


def test_an_edit_that_lost_to_another_tab_does_not_count_as_arrived(maud):
    maud.say("First.")
    maud.act("edit", entry=1, edition=0, text="Second.", key="laptop-1")
    maud.post("edit", entry=1, edition=0, text="Third.", key="phone-1")
    assert outcome(settle(maud, "laptop-1"), "edition") == "1"
    assert "data-arrived" not in settle(maud, "phone-1").text


def test_only_a_pages_last_key_is_kept_and_yet_no_old_action_is_doubled_or_lost(maud):
    maud.act("write", text="Long ago.", key="old-1")
    for number in range(1, 31):
        maud.act("write", text="/roll d6", key=f"busy-{number}")
    assert maud.campaign.receipts.count() == 2
    maud.act("write", text="/roll d6", key="busy-3")
    maud.act("write", text="Long ago.", key="old-1")
    assert len(maud.entries) == 31
    assert outcome(settle(maud, "old-1"), "entry") == "1"
    assert "data-arrived" not in settle(maud, "neverheardof-1").text


@pytest.mark.parametrize("key", ["", "a-b", "é", "a-" + "9" * 10, "a" * 65])
def test_a_malformed_key_is_refused(maud, key):
    assert "not complete" in maud.refused("Words.", key=key)
    assert maud.client.post(maud.url("settle"), {"key": key}).status_code == 422


def test_a_tab_that_is_behind_acts_on_the_true_sheet_and_catches_up(maud):
    behind = Game(maud.client, maud.campaign)
    maud.say("/hit", "Ouch.")
    response = behind.act("write", text="/hit")
    assert "Endurance 1/3" in text_of(response)
    assert numbers(response) == [1, 2, 3]
    assert numbers(behind.act("write", text="In step again.")) == [4]


def test_undo_never_takes_back_an_entry_that_the_tab_has_not_seen(maud):
    maud.say("Seen.")
    behind = Game(maud.client, maud.campaign)
    maud.say("Unseen.")
    response = behind.post("write", text="/undo")
    assert "fallen behind" in outcome(response, "refusal")
    assert numbers(response) == [1, 2]
    behind.say("/undo")
    assert [entry.text for entry in maud.entries] == ["Seen."]


def test_a_tab_that_is_behind_changes_no_sheet_that_it_is_not_showing(maud):
    maud.say("/npc Odo")
    behind = Game(maud.client, maud.campaign)
    maud.say("/play odo")
    assert "turned to Odo" in behind.refused("/count coins -1", hero=1)
    behind.act("write", text="Prose is welcome.", hero=1, seen=0)


def test_moving_an_entry_in_a_tab_that_is_behind_catches_the_tab_up(maud):
    seen = maud.say("Seen.")
    behind = Game(maud.client, maud.campaign)
    maud.say("Unseen.")
    assert numbers(behind.act("move", entry=seen.number, down="on")) == [2, 1]


@pytest.mark.parametrize("form", ["edit", "insert", "move", "aside", "delete"])
def test_a_tab_that_catches_up_stays_at_the_old_entry_that_is_being_changed(client, player, form):
    game = Game(client, fresh_campaign(player, "traits"))
    game.say(*(f"Paragraph {n}." for n in range(60)))
    response = game.act(form, entry=5, edition=0, text="New words.", seen=0)
    assert {4, 6} <= set(numbers(response))
    assert outcome(response, "has-newer") == "yes"


@pytest.mark.django_db(transaction=True)
def test_clients_acting_at_once_lose_no_update(maud):
    campaign = maud.campaign

    def count(_):
        Game(Client(), campaign).act("write", text="/count coins +1")
        connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count, range(24)))
    assert (maud.hero.sheet.count("Coins"), len(maud.entries)) == (24, 24)


def test_the_log_opens_with_a_screenful_and_pages_back_through_the_rest(client, player):
    game = Game(client, seeded(player, "skills", 130))
    seen = numbers(game.get("play"))
    assert len(seen) == 14
    while older := numbers(game.get("older", seen[0])):
        seen = older + seen
    assert seen == list(range(1, 131))
    assert numbers(game.get("play", at=40)) == list(range(33, 48))
    assert numbers(game.get("newer", 120)) == list(range(121, 131))


def lengthen(game, total):
    """Put plain entries before the first, since playing so many would be slow."""
    fields = {"campaign_id": game.id, "session": game.entries[0].session, "kind": "prose"}
    numbered = range(game.campaign.last_entry + 1, total + 1)
    Entry.objects.bulk_create(Entry(number=n, position=-n * SPACING, **fields) for n in numbered)
    Campaign.objects.filter(pk=game.id).update(last_entry=total)


@pytest.mark.parametrize(
    ("rules", "check"), [("traits", "/check [1 2]"), ("skills", "/check lore [5 5]")]
)
@pytest.mark.slow
def test_play_takes_as_many_queries_at_ten_thousand_entries_as_at_ten(client, player, rules, check):
    counts = []
    for total in (10, 10_000):
        game = Game(client, fresh_campaign(player, rules))
        game.say("Once.", "/scene Here", "/npc Odo", "/thread Why?", "[[Odo]] nods.", "/hit")
        lengthen(game, total)
        for step in (None, check, "/hit", "/undo", "/session"):
            with CaptureQueriesContext(connection) as queries:
                game.act("write", text=step) if step else game.get("play")
            counts.append(len(queries))
    assert counts[:5] == counts[5:]


def work_done(act):
    """The steps of SQLite's own machine, which grow with the rows that it looks at."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps) * 10


@pytest.mark.skipif(
    connection.vendor != "sqlite", reason="It counts the steps of SQLite's machine."
)
@pytest.mark.slow
def test_no_action_reads_more_of_a_long_campaign_than_of_a_short_one(client, player):
    lines = ["/check", "/again", "/hit", "/undo", "/redo", "/scene", "/table loot", "/session"]

    def costs(entries):
        game = Game(client, fresh_campaign(player, "traits"))
        turn = Turn(game.campaign)
        for n in range(entries):
            read_line(
                turn, ["/session", "/scene", "/check", "/hit", "/rest", "Words."][n % 6]
            ).run()
        turn.campaign.save()
        old = entries - 30
        steps = {line: partial(game.act, "write", text=line) for line in lines}
        steps |= {name: partial(game.act, name, entry=old, text="x") for name in ("insert", "move")}
        steps |= {"play": partial(game.get, "play"), "older": partial(game.get, "older", old)}
        return {name: work_done(step) for name, step in steps.items()}

    short, long = costs(120), costs(1200)
    assert {name: cost for name, cost in long.items() if cost > short[name] * 1.1 + 100} == {}
