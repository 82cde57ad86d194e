"""Playing a case, through HTTP."""

import re

import pytest

from journal.adventure.cases.opening import record_opening
from journal.entries.previously import previously
from journal.ledger.turn import Turn
from journal.models import Campaign, Case
from journal.play.actions import cast
from rolls.cases.crimes import Crime
from rolls.cases.plans import CasePlan
from rolls.tables.packfile import read_pack
from rolls.tables.values import SETTINGS
from tests.exploring import in_setting, seeded, steps, take_step
from tests.game import text_of
from tests.journal.tables.pages import Pages
from tests.rolls.readers.test_docs import examples

(EXAMPLE,) = examples("cases.md")
(MARROW,) = read_pack(EXAMPLE).all_of(Crime)
WIN, LOSE = "[6 6]", "[1 1]"
# Their sides are for feet, bees, the hour and the tool. Ada did it.
CAST = {"Percy": (0, 0, 0, 0), "Ada": (0, 0, 1, 1), "Otto": (1, 1, 0, 1), "Rita": (1, 1, 1, 0)}


def open_known_case(game):
    """The manual's case. Any earlier cast of it is used again."""
    turn = Turn(game.campaign)
    suspects = []
    for role, (name, sides) in enumerate(CAST.items()):
        person = turn.campaign.characters.in_play().filter(name=name).first()
        if person is None:
            cast.add_to_cast(turn, person := turn.game.new_npc(name))
        facts = [MARROW.signs[sign].clues[sides[sign]].facts[role % 2] for sign in (0, 1)]
        about = {"role": role, "sides": sides, "facts": facts, "noticed_first": 0}
        suspects.append({"name": name, "number": person.number, **about})
    plan = CasePlan(crime=MARROW, suspects=suspects, culprit=1).model_dump(mode="json")
    case = turn.add(Case(name=MARROW.name, plan=plan))
    turn.campaign.whereabouts["case"] = case.number
    record_opening(turn, case)
    turn.campaign.save()
    return game


def the_case(game):
    return game.campaign.cases.in_play().order_by("number").last()


def told(entry):
    return " ".join(line.text for line in entry.card().lines)


def labels(game):
    return [step.label.partition(" · ")[0] for step in steps(game)]


def board(game):
    page = game.get("play").text
    return re.search(r'<section aria-label="Case">.*?</section>', page, re.S)[0]


def learn_everything(game):
    game.say(*(f"/{verb} {n} {WIN}" for verb in ("question", "tail", "press") for n in CAST))
    game.say(*(f"/try search-{lead} {WIN}" for lead in range(1, 6)))


def follow_first_steps(game):
    for count in range(60):
        if not the_case(game).is_open:
            return count
        take_step(game, steps(game)[0])
    raise AssertionError(f"It goes round in circles: {labels(game)}")


@pytest.fixture(params=["traits", "skills"])
def game(request):
    return open_known_case(request.getfixturevalue("maud" if request.param == "traits" else "ilse"))


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("rules", ["traits", "skills"])
def test_the_first_step_leads_to_the_end_of_a_case(maud, ilse, rules, setting):
    game = in_setting(maud if rules == "traits" else ilse, setting)
    with seeded(f"{rules}{setting}"):
        game.say("/case")
        assert 15 <= follow_first_steps(game) <= 25
    assert game.entries[-1].kind == "reveal"
    assert "case" not in game.campaign.whereabouts


def test_a_failed_check_tells_as_much_and_costs_what_its_button_said(game):
    assert steps(game)[0].remark == "or the trail cools"
    won = told(game.say(f"/search {WIN}"))
    game.say("/undo")
    lost = told(game.say(f"/search tent {LOSE}"))
    assert "Clue: The prints are huge." in won
    assert lost.startswith(f"{won} You are made to judge the jam. The trail cools: 1 of 6.")
    assert "The grass is soft here.</span> The prints are huge." in board(game)


def test_a_cold_trail_leaves_only_the_board_and_the_accusation(game):
    game.say(*(f"/{v} {name} {LOSE}" for v in ("question", "tail") for name in [*CAST][:3]))
    assert "The trail is cold" in told(game.entries[-1])
    assert "trail is cold" in game.refused("/question rita")
    assert labels(game)[:2] == ["Go over the board", "Accuse Percy"]


def test_a_suspect_lies_until_pressed_and_a_tail_makes_that_easier(game):
    assert "Question Percy first" in game.refused("/press percy")
    assert "“I was watering all evening.”" in told(game.say(f"/question percy {WIN}"))
    assert "<b>Claims</b>" in board(game)
    hard = game.say(f"/press percy {WIN}").facts.luck()[0]
    game.say("/undo", f"/tail percy {WIN}")
    pressed = game.say(f"/press percy {WIN}")
    assert pressed.facts.luck()[0] > hard
    assert "Percy was buying an entry from seven until eight" in told(pressed)
    assert "<b>Lied</b>" in board(game)
    assert "pressed Percy already" in game.refused("/press percy")


def test_a_place_can_be_searched_only_once_it_has_come_to_light(game):
    assert "no place to search called “hives”" in game.refused("/search hives")
    game.say(f"/question percy {WIN}")
    assert "Somewhere new to search: the hives." in told(game.say(f"/question ada {WIN}"))
    assert "Say where: the tent or the hives" in game.refused("/search")
    assert "straight between them" in told(game.say(f"/search hives {WIN}"))


def test_the_steps_follow_the_players_strikes_right_or_wrong(game):
    game.say("/strike ada", "/strike percy")
    assert labels(game)[:3] == ["Search the tent", "Question Otto", "Question Rita"]
    game.say("/strike otto")
    assert labels(game)[0] == "Accuse Rita"
    assert game.say("/strike ada").card().title == "Ada is a suspect again"
    assert "2 of 4 suspects left" in board(game)


def test_going_over_the_board_is_a_last_resort_that_gives_its_reason(game):
    assert "Say what to try" in game.refused("/try review")
    learn_everything(game)
    assert labels(game)[:5] == ["Go over the board", *(f"Accuse {name}" for name in CAST)]
    assert "The trail cools" in told(game.say(f"/try review {LOSE}"))
    reason = told(game.say(f"/try review {WIN}"))
    assert "It was still whole." in reason
    assert "from seven until eight" in reason
    assert "It cannot have been Percy." in reason
    game.say("/strike ada")
    assert "clears Ada, who goes back" in told(game.say(f"/try review {WIN}"))
    assert labels(game)[:3] == ["Accuse Ada", "Accuse Otto", "Accuse Rita"]


def test_going_over_the_board_in_vain_is_never_told_twice_alike(game):
    learn_everything(game)
    failures = [game.say(f"/try review {LOSE}").card().lines[0].text for _ in range(3)]
    assert len(set(failures)) == 3


def test_the_board_shows_what_is_missing_on_whom_and_what_will_find_it(game):
    game.say(*(f"/question {name} {WIN}" for name in CAST), f"/tail percy {WIN}")
    game.say(f"/search tent {WIN}", "/strike otto")
    grid = re.search(r"<table.*?</table>", board(game), re.S)[0]
    assert " ".join(re.sub(r"<[^>]*>", " ", grid).split()) == (
        "What is filed so far Feet Bees The clue filed ? Percy filed filed Ada filed ? "
        "Otto , struck off filed ? Rita filed ?"
    )
    assert "Tail: Bees" in board(game)
    assert "Press: Hour" in board(game)
    tail = next(step for step in steps(game) if step.label.startswith("Tail Ada"))
    assert tail.remark == "for Bees, or the trail cools"


def test_a_right_accusation_names_the_culprit_and_shows_what_each_clue_meant(game):
    game.say(f"/search {WIN}")
    reveal = told(game.say("/accuse ada"))
    assert reveal.startswith(
        "You are right. It was Ada. Feet: The culprit has big feet. That clears"
    )
    assert "You never searched the marrow. It was a spade. That clears Percy and Rita." in reveal
    assert "It had come through Ada's fence. Ada is banned" in reveal
    assert (the_case(game).status, game.character("Ada").fate) == ("solved", "gone")
    assert "Solved: it was Ada" in text_of(game.get("subject", the_case(game).number))
    assert "no case open" in game.refused("/accuse percy")


def test_a_wrong_accusation_fails_the_case_and_makes_two_enemies(game):
    assert "You are wrong. It was Ada." in told(game.say("/accuse percy"))
    assert the_case(game).status == "failed"
    people = [game.character(name) for name in CAST]
    assert [person.standing for person in people] == ["enemy", "enemy", "neutral", "neutral"]
    assert {person.fate for person in people} == {"alive"}
    game.say("/undo")
    assert "Ada" in board(game)


def test_a_cases_page_has_none_of_a_threads_buttons(ilse):
    number = the_case(open_known_case(ilse)).number
    assert 'value="closed"' not in ilse.get("subject", number).text
    ilse.client.post(ilse.url("subject_act", number), {"do": "closed"})
    assert the_case(ilse).is_open
    ilse.say("/accuse ada")
    assert "Reopen" not in text_of(ilse.get("subject", number))


def test_only_a_suspect_can_be_accused_and_only_one_case_is_open(game):
    assert "Say whom: Percy, Ada, Otto or Rita" in game.refused("/accuse")
    assert "no suspect called “Vell”" in game.refused("/accuse Vell")
    assert "not one of this case's suspects" in game.refused("/accuse #1")
    assert "still open" in game.refused("/case")
    assert game.say("/accuse nobody").card().title == "The truth comes too late"


def test_a_suspect_who_is_renamed_or_deleted_stays_on_the_board(game):
    game.say(f"/question percy {WIN}")
    number = game.character("Percy").number
    game.campaign.characters.filter(number=number).update(name="<b>Perceval</b>")
    game.client.post(game.url("subject_act", game.character("Ada").number), {"do": "delete"})
    assert "&lt;b&gt;Perceval&lt;/b&gt; has boots made specially" in board(game)
    assert "You are right" in told(game.say("/accuse ada"))


@pytest.mark.parametrize("tone", ["wry", "grim"])
def test_three_cases_running_differ_and_bring_back_someone_known(ilse, tone):
    Campaign.objects.filter(pk=ilse.id).update(builtin_packs=["mystery"], tone=tone)
    with seeded(1):
        ilse.say(*["/case", "/accuse nobody"] * 3)
    plans = [case.whole for case in ilse.campaign.cases.all()]
    assert len({plan.crime.name for plan in plans}) == 3
    cast_in = [suspect.number for plan in plans for suspect in plan.suspects]
    assert len(set(cast_in)) < len(cast_in)
    assert set(cast_in) <= set(ilse.campaign.characters.values_list("number", flat=True))


def test_the_manuals_case_is_imported_and_played_to_its_end(maud):
    assert "1 case found" in text_of(Pages(maud).bring(EXAMPLE))
    Pages(maud).bring(EXAMPLE, save=True)
    with seeded(1):
        maud.say("/case marrow")
        follow_first_steps(maud)
    assert the_case(maud).name == "The Prize Marrow"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('setbacks = ["You are made to judge the jam."]', "", "setbacks: It is missing"),
        ('lie = "I was at my stove."', "", "suspect 3, lie: It is missing"),
        ("chip shop {hour}", "chip shop", "suspect 3, secret: Write {name} and {hour} in it"),
        ("{name} queues", "{nmae} queues", "suspect 3, tail: Write {name} in it"),
        (', "{name} takes stairs sideways."', "", "sign 1, clues, 0, facts"),
    ],
)
def test_a_case_that_lacks_something_is_refused_by_its_name(maud, old, new, message):
    assert old in EXAMPLE
    response = Pages(maud).bring(EXAMPLE.replace(old, new), save=True)
    assert response.status_code == 422
    assert f"Case “The Prize Marrow”, {message}" in text_of(response)


def test_previously_recalls_clues_only_until_their_case_is_closed(ilse):
    def recap():
        ilse.say("/session")
        recalled = ilse.entries[-1].facts.recalled
        moments = previously(ilse.campaign, recalled).moments
        ilse.say("/undo")
        return {label: [each.words for each in listed] for label, listed in moments.items()}

    open_known_case(ilse).say(f"/search {WIN}")
    assert "Clue:" in recap()["Found"][0]
    ilse.say("/accuse Ada")
    assert list(recap()) == ["Won"]


def test_the_next_session_recalls_a_clue_with_what_it_was_found_on(game):
    game.say(f"/search {WIN}")
    assert "The grass is soft here. Clue: The prints are huge." in text_of(
        game.act("write", text="/session")
    )
