"""What the next steps say, and what a table offers staying among them."""

from tests.exploring import in_setting, steps
from tests.released.markup import parse


def carry_rations(game, quantity):
    hero = game.hero
    (rations,) = (number for number, item in hero.sheet.gear.items() if item.kind == "ration")
    hero.sheet.set_quantity(rations, quantity)
    hero.save()


def test_a_find_outlasts_prose_until_it_is_taken(maud):
    maud.say("/table Stranger", "I nod to her.", "/ask Does she nod back?")
    offer = steps(maud)[0]
    assert "to the cast" in offer.label
    assert offer.line in maud.get("play").content.decode()
    maud.say(offer.line)
    assert [step.label for step in steps(maud) if "to the cast" in step.label] == []


def test_the_same_offer_from_several_rolls_is_shown_once(maud):
    maud.say(*["/table Travel a day"] * 4)
    labels = [step.label for step in steps(maud)]
    assert any(label.startswith("Start") for label in labels)
    assert len(set(labels)) == len(labels)


def test_a_route_says_when_there_are_too_few_rations_for_it(ilse, maud):
    def route(game):
        return steps(game)[1]  # The longer.

    for game in (ilse, maud):
        game.say("/town")
        game.say(next(s.line for s in steps(game) if s.line.startswith("/journey #")))
    assert route(maud).remark == "Safer"
    days = route(ilse).label.split()[0]
    for left, warning in ((int(days), ""), (1, ", and you have 1"), (0, ", and you have none")):
        carry_rations(ilse, left)
        assert route(ilse).remark == f"Safer · {days} rations{warning}"


def test_a_teachers_step_says_what_can_be_learnt_there(ilse, maud):
    def remark(game):
        return next(step.remark for step in steps(game) if step.line == "/town teacher")

    ilse.say("/town")
    maud.say("/town")
    assert (remark(ilse), remark(maud)) == ("spells · a shorter way", "a shorter way")
    assert remark(in_setting(ilse, "space")) == "devices · a shorter way"


def test_a_rest_whose_hunger_would_undo_it_is_not_offered(ilse):
    def can_rest():
        return "/rest" in [step.line for step in steps(ilse)]

    ilse.say("/site", "/hit")
    assert can_rest()
    carry_rations(ilse, 0)
    assert not can_rest()
    ilse.say("/hit")
    assert can_rest()


def test_with_several_foes_there_is_a_step_against_each_of_the_first_three(ilse):
    ilse.say("/town", *(f"/foe {name} 1" for name in ("Rat", "Bat", "Cat", "Gnat")))
    fights = [step.label.split(" · ")[0] for step in steps(ilse) if step.line.startswith("/fight")]
    assert fights == ["Fight Rat", "Fight Bat", "Fight Cat"]


def test_the_place_last_heard_of_is_among_the_journeys_however_far_off(maud):
    maud.say("/town")
    for number in range(9):
        maud.say(f"/place Farm {number}", f"/journey Farm {number}", "/journey back")
    known = maud.campaign.regions.get().known()
    assert "Farm 8" not in [place.name for place in known.others()[:4]]
    assert "To Farm 8" in [step.label for step in steps(maud)]


def test_an_offer_that_is_folded_away_among_the_steps_stands_under_its_entry(maud):
    maud.say("/town")
    answer = parse(maud.act("write", text="/table Stranger").text)
    offers = [button for button in answer.all("button") if "to the cast" in button.text]
    assert ["folded" in button["class"] for button in offers] == [False, True]


def test_the_steps_keep_to_the_foe_who_is_wounded_and_name_it(ilse):
    ilse.say("/town", "/foe Rat 1", "/foe Bat 1", "/hit bat")
    labels = [step.label.split(" · ")[0] for step in steps(ilse)]
    assert labels[0] == "Fight Bat"
    assert "Attack Bat" in labels


def test_flight_is_not_folded_away_from_one_who_is_badly_hurt(ilse):
    ilse.say("/town", "/foe Rat 1", "/foe Bat 1", "/foe Cat 1", "/hit", "/hit")
    assert "/flee" in [step.line for step in steps(ilse)[:4]]
