from random import Random

import pytest

from journal.commands import COMMANDS, split_command
from journal.demo import fresh_campaign
from journal.models import Campaign
from tests.game import Game, outcome
from tests.random_play import lines, play_randomly


def exhaust(game, line):
    """Send the line until it is refused, and return the sheets at each step."""
    states = [game.sheets()]
    while (response := game.post("write", text=line)).status_code == 200:
        states.append(game.sheets())
    assert "There is nothing to" in outcome(response, "refusal")
    return states


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("rules", "marks"), [("traits", False), ("skills", False), ("skills", True)]
)
def test_undoing_everything_restores_every_sheet_and_redoing_restores_the_end(
    client, player, rules, marks, seed
):
    campaign = fresh_campaign(player, rules)
    Campaign.objects.filter(pk=campaign.pk).update(uses_marks=marks)
    game = Game(client, campaign)
    start = game.sheets()
    play_randomly(game, Random(f"{rules}{marks}{seed}"), 110)
    game.say("The end.")
    end, page = game.sheets(), [(entry.number, entry.card()) for entry in game.entries]
    assert end != start

    backwards = exhaust(game, "/undo")
    assert backwards[-1] == start
    assert exhaust(game, "/redo") == backwards[::-1]
    assert [(entry.number, entry.card()) for entry in game.entries] == page


def test_the_random_player_knows_every_command():
    tried = {split_command(line)[0] for seed in range(30) for line in lines(Random(seed))}
    assert {*COMMANDS["traits"], *COMMANDS["skills"]} - tried == {"help"}


def test_redo_brings_back_the_same_dice(maud):
    card = maud.say("/roll 20d20").card()
    maud.say("/undo")
    assert not maud.entries
    maud.say("/redo")
    assert maud.entries[0].card() == card


def test_undo_follows_the_order_of_making_and_not_of_the_page(maud):
    first = maud.say("First.")
    maud.say("Second.")
    maud.act("insert", entry=first.number, text="Inserted.")
    maud.say("/undo")
    assert [entry.text for entry in maud.entries] == ["First.", "Second."]


def test_undone_words_go_to_the_trash_when_play_moves_on(maud):
    maud.say("Precious words.", "/session Downriver", "More words.", "/hit")
    maud.say(*["/undo"] * 4, "Something else.")
    trashed = maud.campaign.entries.exclude(trashed_at=None).order_by("number")
    assert [entry.text for entry in trashed] == ["Precious words.", "Downriver", "More words.", ""]
    assert "nothing to redo" in maud.refused("/redo")
    assert maud.say("/session").session.number == 2


def test_undoing_the_start_of_a_deleted_session_brings_none_of_it_back(maud):
    start = maud.say("/session Downriver")
    maud.say("Deleted words.")
    maud.act("delete", entry=start.number)
    maud.say("/undo", "Kept words.")
    assert [entry.text for entry in maud.entries] == ["Kept words."]


def test_a_hit_that_was_undone_for_good_changes_nothing_even_if_restored(maud):
    hit = maud.say("/hit")
    maud.say("/undo", "On we go.")
    maud.campaign.entries.filter(pk=hit.pk).update(trashed_at=None)
    assert maud.entries[0].card().changes == ("undone, so it changes nothing",)
    maud.say("/undo")
    assert "nothing to undo" in maud.refused("/undo")
    assert maud.hero.endurance == 3


def test_undo_passes_over_deleted_prose_but_not_a_deleted_hit(maud):
    hit, prose = maud.say("/hit"), maud.say("Ouch.")
    maud.act("delete", entry=prose.number)
    maud.act("delete", entry=hit.number)
    assert maud.hero.endurance == 2
    assert "in the trash" in outcome(maud.act("write", text="/undo"), "notice")
    assert maud.hero.endurance == 3


def test_undo_never_leaves_nobody_to_play(maud):
    maud.say("/npc Odo", "/play odo")
    first = maud.character("Maud Tarrow")
    maud.campaign.characters.filter(pk=first.pk).update(trashed_at=maud.campaign.created_at)
    assert "nobody to play" in maud.refused("/undo")


def test_undo_and_redo_at_the_foot_of_the_page_send_one_entry(maud):
    maud.say("First.", "Second.", "/ask Third?")
    for line in ("/undo", "/redo"):
        assert maud.act("write", text=line).content.count(b"<article") == 1
