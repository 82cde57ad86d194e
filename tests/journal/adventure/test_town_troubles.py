"""What time costs on the road, and where a town's trouble leads."""

import pytest

from journal.ledger.turn import Turn
from journal.play.calls import answers_to
from rolls.names import in_a_sentence
from tests.exploring import explore_to_the_end, in_setting, seeded, steps, take_step, the_site
from tests.game import outcome, text_of
from tests.journal.adventure.test_journeys import (
    FOE,
    HAZARD,
    LAND,
    WIN,
    days_of,
    go_quietly,
    here,
    keeper,
    lines,
    region,
    told,
)
from tests.trading import gear


def test_a_trouble_is_traced_to_a_site_whose_prize_ends_it_and_earns_thanks_once(ilse):
    with seeded(1):
        heard = told(ilse.say("/town", "/take trouble", "/town inn"))
        home, site, trouble = here(ilse), the_site(ilse), region(ilse).towns[0]["trouble"]
        assert trouble["lead"].replace("{place}", site.name_in_a_sentence) in heard
        way = next(step for step in steps(ilse) if step.line == f"/journey #{site.number}")
        assert way.remark.endswith(f"behind the trouble in {in_a_sentence(home.name)}")
        page = text_of(ilse.get("subject", home.number)).split("In the journal")[0]
        assert all(
            words in page for words in (trouble["name"], site.name, keeper(ilse, "inn").name)
        )
        assert trouble["ending"] not in page
        go_quietly(ilse, f"#{site.number}")
        take_step(ilse, steps(ilse)[0])
        explore_to_the_end(ilse)
    assert ilse.campaign.threads.get().status == "closed"
    assert next(line for line in lines(ilse) if "/journey" in line) == f"/journey #{home.number}"
    thanks = told(go_quietly(ilse, f"#{home.number}"))
    assert (trouble["ending"] in thanks, "You are paid" in thanks) == (True, True)
    assert keeper(ilse, "inn").standing == "ally"
    assert told(ilse.say("/town")).startswith("You know people here")


def test_looking_at_routes_and_staying_leave_no_entry_and_can_be_undone(maud):
    maud.say("/town")
    in_town, goal = lines(maud), region(maud).known().others()[0]
    answer = maud.act("write", text=f"/journey #{goal.number}")
    assert outcome(answer, "notice") == f"Two ways to {in_a_sentence(goal.name)}"
    assert f"/journey #{goal.number} long" in answer.text
    maud.say("/journey back")
    assert (len(maud.entries), lines(maud)) == (1, in_town)
    maud.say("/undo")
    assert lines(maud)[0] == f"/journey #{goal.number} short"


def test_a_site_that_is_elsewhere_takes_a_journey(ilse):
    ilse.say("/town", "/town inn")
    number = the_site(ilse).number
    ilse.say(f"/site #{number}")
    assert lines(ilse)[:2] == [f"/journey #{number} short", f"/journey #{number} long"]
    with days_of():
        ilse.say(f"/journey #{number} long")
    assert "on the way" in ilse.refused(f"/site #{number}")


def test_a_site_found_close_by_can_be_entered_again_until_the_party_sets_out(ilse):
    ilse.say("/town", "/site", "/go out")
    home, back_in = here(ilse), f"/site #{the_site(ilse).number}"
    assert back_in in lines(ilse)
    assert ilse.say(back_in).kind == "room"
    assert here(ilse) == home
    ilse.say("/go out")
    go_quietly(ilse)
    ilse.say(back_in)
    assert "site" not in ilse.campaign.whereabouts


@pytest.mark.parametrize("escape", [f"/flee {WIN}", f"/leave {FOE.name}", "/scene"])
def test_no_way_of_leaving_a_foe_on_the_road_gets_past_it(ilse, escape):
    with days_of("danger", FOE):
        ilse.say("/journey short", escape)
    assert "Face the footpad" in ilse.refused("/journey on")
    assert lines(ilse)[0] == "/journey round"
    ilse.say("/journey round")
    assert "/journey on" in lines(ilse)


@pytest.mark.parametrize(("setting", "eaten"), [("fantasy", 2), ("mystery", 0)])
def test_a_day_eats_a_ration_but_a_stage_across_town_does_not(ilse, setting, eaten):
    in_setting(ilse, setting).say("/item Rations x5")
    before = gear(ilse)["Rations"].quantity
    with days_of():
        ilse.say("/journey long", "/journey on")
    assert before - gear(ilse)["Rations"].quantity == eaten


def test_in_an_adventure_the_long_route_a_detour_and_turning_back_each_move_the_clock(maud):
    def filled():
        return maud.campaign.adventures.get().filled

    with seeded(1):
        maud.say("/adventure", "/journey")
    short, long = (step for step in steps(maud) if step.detail)
    assert ("gains time" in short.remark, "gains time" in long.remark) == (False, True)
    with days_of():
        maud.say(long.line)
    with days_of("danger", HAZARD):
        maud.say("/journey on")
    assert filled() == 1
    maud.say("/journey round", "/journey back")
    assert filled() == 3


def test_someone_helped_on_the_road_can_come_along(maud):
    with days_of("meeting", LAND.meetings[0]):
        maud.say("/journey long", f"/try help {WIN}", "/take along")
    with days_of():
        maud.say("/journey on")
    assert [npc.standing for npc in Turn(maud.campaign).stage] == ["ally"]


def test_a_row_can_name_a_site(maud):
    maud.say("/site")
    assert [each.number for each in answers_to(Turn(maud.campaign), "@place")] == [
        the_site(maud).number
    ]
