"""What a new session recalls for a player who has been away."""

from tests.game import text_of
from tests.random_play import correction
from tests.released.markup import parse


def previously(game):
    game.say("/session")
    page = parse(game.get("play").text)
    return page.all("article")[-1].text


def test_it_has_what_was_won_lost_and_found_the_last_lines_and_the_note(maud):
    maud.say("/thread Who sold me out?", "/thread Reach Vell", "/close sold", "/abandon vell")
    maud.say("/trait A brass key", "The road. " * 60 + "Somebody *knocks*.", "/remind Open it")
    shown = previously(maud)
    assert (
        "Won Closed: Who sold me out? Lost Abandoned: Reach Vell Found Maud Tarrow gains" in shown
    )
    assert "The road. Somebody knocks. Note to self Open it" in shown
    assert shown.count("The road.") < 30


def test_a_major_win_is_not_crowded_out_by_what_came_after(ilse):
    ilse.say("/thread The case", "/close case")
    for number in range(6):
        ilse.say(f"/npc Guard{number}", f"/standing guard{number} ally")
    shown = previously(ilse)
    assert "Closed: The case" in shown
    assert ("Guard5 is now" in shown, "Guard0 is now" in shown) == (True, False)


def test_a_note_waits_through_an_empty_session_and_is_then_done_with(maud):
    maud.say("/remind Feed the goat", "/session")
    assert "Feed the goat" in previously(maud)
    maud.say("She does.")
    shown = previously(maud)
    assert ("She does." in shown, "Feed the goat" in shown) == (True, False)


def test_a_starred_moment_is_recalled_until_it_is_unstarred(maud):
    maud.say("/ask Is Odo lying? [6]", "/star", "/session", "Later.")
    assert "Starred Is Odo lying? · Yes, and…" in previously(maud)
    maud.act("star", entry=1)
    shown = previously(maud)
    assert ("Later." in shown, "Starred" in shown) == (True, False)


def test_the_one_being_played_comes_before_any_companion(maud):
    maud.say("/npc Odo", "/play odo", "/session")
    shown = previously(maud)
    assert shown.index("Playing Odo") < shown.index("And Maud")


def test_only_clocks_that_are_still_moving_are_pressing(maud):
    maud.say(
        "/clock 4 Forgotten", "/session", "One.", "/session", "/clock 4 Spent", "/tick spent +4"
    )
    maud.say("/clock 8 Slow", "/clock 4 Tide", "/tick tide +3", "/clock 4 Shut", "/close shut")
    shown = previously(maud)
    assert "Pressing Tide 3/4 · Slow 0/8 Playing" in shown
    assert "Shut" not in shown


def test_it_follows_edits_keeps_no_deleted_words_and_stays_out_of_the_story(maud):
    maud.say("Kept.", "A sekret.", "/session")
    maud.act("edit", entry=2, edition=0, text="A secret.")
    assert "Kept. A secret." in text_of(maud.get("play")).partition("Previously")[2]
    maud.act("delete", entry=2)
    assert "secret" not in text_of(maud.get("play"))
    opening = maud.entries[-1]
    assert "Kept" not in f"{opening.data} {opening.card()}"


def test_a_fight_and_a_level_are_recalled(ilse):
    ilse.say("/foe Hound 1", "/fight hound dex [6 1 6 1]", "/foe Ogre 5", "/ko ogre")
    assert "Won Ilse beats Hound Ilse reaches Level 2" in previously(ilse)


def test_a_level_that_a_foe_gains_is_no_win(ilse):
    ilse.say("/foe Hound 1")
    ilse.act("correct", **correction(ilse, ilse.character("Hound"), level=3))
    ilse.act("correct", **correction(ilse, ilse.hero, level=2))
    assert ilse.character("Hound").sheet.level == 3
    shown = previously(ilse)
    assert ("Ilse reaches Level 2" in shown, "Hound reaches" in shown) == (True, False)


def test_a_case_is_pressing_until_it_ends_and_is_then_recalled(maud):
    maud.say("/case")
    case = maud.campaign.cases.get()
    assert f"Pressing Unsolved: {case.name}" in previously(maud)
    maud.say(f"/accuse #{case.culprit}")
    shown = previously(maud)
    assert f"Won Solved: {case.name}. It was" in shown
    assert "Unsolved" not in shown


def test_a_lost_fight_and_its_consequence_are_recalled_as_one(ilse):
    ilse.say("/hit", "/hit", "/foe Ogre 5", "/attack [1 6]", "/consequence")
    shown = previously(ilse)
    assert ("Ilse falls to Ogre" in shown, "Ilse is knocked out" in shown) == (True, False)


def test_a_knockout_with_no_fight_is_recalled(ilse):
    ilse.say("/hit", "/hit", "/hit", "/consequence")
    assert "Ilse is knocked out" in previously(ilse)


def test_last_lines_that_were_written_apart_are_quoted_apart(maud):
    maud.say("She lied.", "/ask Did she?", "I sleep.", "/ask Well?")
    assert "She lied. … I sleep." in previously(maud)
