"""Exploring a site, through HTTP."""

import pytest

from characters.models import Character
from journal.models import Campaign, Site
from rolls.sites.builtin import builtin_themes
from rolls.sites.plans import Room, SitePlan, Way
from rolls.tables.values import SETTINGS
from tests.exploring import explore_to_the_end, in_setting, seeded, steps, take_step, the_site
from tests.game import text_of
from tests.released.markup import parse
from tests.trading import gear

GAOL = next(theme for theme in builtin_themes("fantasy") if "gaol" in theme.name.lower())
WIN, LOSE = "[6 6]", "[1 1]"


def room(name, x, y, **within):
    words = {"text": f"Inside {name}.", "hint": f"a hint of {name}", "empty_search": "Only dust."}
    return Room(x=x, y=y, width=5, height=5, shape="square", name=name, **words, **within)


def enter_known_site(game):
    """Vault
    Pit - Hall - Guardroom
     :
    Niche (a secret, north of the Pit), with the Porch south of the Hall.
    """
    rooms = (
        room("Porch", 0, 0),
        room("Hall", 0, -1, puzzle=GAOL.puzzles[0], hidden=GAOL.finds[0]),
        room("Guardroom", 1, -1, foe=GAOL.foes[0], has_key=True),
        room("Pit", -1, -1, hazard=GAOL.hazards[0]),
        room("Vault", 0, -2, foe=GAOL.masters[0], has_prize=True),
        room("Niche", -1, -2, find=GAOL.finds[1]),
        room("Cell", 1, 0, person=GAOL.people[0]),
    )
    joins = [(0, 1, "passage"), (1, 2, "door"), (1, 3, "door"), (1, 4, "locked"), (3, 5, "secret")]
    plan = SitePlan(
        **GAOL.model_dump(include={"room_word", "was", "holders", "ending", "setbacks"}),
        theme=GAOL.name,
        legend=GAOL.legends[0],
        trouble=GAOL.troubles[0],
        rooms=rooms,
        ways=tuple(
            Way(start=start, end=end, kind=kind, text=f"A {kind} way")
            for start, end, kind in [*joins, (0, 6, "door")]
        ),
        lock=GAOL.locks[0],
        secret=GAOL.secrets[0],
        prize=GAOL.prizes[0],
        patrols=(GAOL.foes[1],),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("journal.adventure.sites.making.generate", lambda *_: ("The Lockup", plan))
        game.say("/site")
    return game


@pytest.fixture
def inside(ilse):
    return enter_known_site(ilse)


def told(entry):
    return " ".join(line.text for line in entry.card().lines)


def labels(game):
    return [step.label.split(" · ")[0] for step in steps(game)]


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("rules", ["traits", "skills"])
def test_always_taking_the_first_step_wins_the_prize_and_leads_out(maud, ilse, rules, setting):
    game = in_setting(maud if rules == "traits" else ilse, setting)
    with seeded(len(setting)):
        game.say("/site")
        assert explore_to_the_end(game) > 8
    site = the_site(game)
    assert "prize" in site.done
    assert site.whole.prize.name in text_of(game.get("subject", site.number))


def test_the_first_room_tells_what_the_place_is_and_offers_its_ways_with_hints(inside):
    assert GAOL.legends[0] in told(inside.entries[-1])
    buttons = parse(inside.get("play").content.decode()).one(id="steps").all("button")
    assert buttons[0].text == "North A passage way, and " + GAOL.puzzles[0].hint
    assert buttons[0]["data-line"] == "/go north"


def test_next_steps_outlast_prose_and_other_rolls(inside):
    before = labels(inside)
    inside.say("I light the lamp.", "/ask Is it quiet?")
    assert labels(inside) == before
    assert "North" in parse(inside.get("play").content.decode()).one(id="steps").all("b")[0].text


def test_a_way_that_is_not_there_is_refused_with_those_that_are(inside):
    assert "Go north, east or out" in inside.refused("/go west")
    assert "no room 9" in inside.refused("/go 9")
    assert "Say where" in inside.refused("/go")
    assert "/go out" in inside.refused("/site")


def test_outside_a_site_its_commands_say_how_to_find_one(ilse):
    assert "/site" in ilse.refused("/go north")
    assert "/site" in ilse.refused("/search")


def test_a_locked_way_says_what_can_be_done_and_opens_to_its_key(inside):
    inside.say("/go north")
    refusal = inside.refused("/go north")
    assert all(words in refusal for words in ("key", "/try lock", "/try force"))
    inside.say("/go east", f"/try sneak {WIN}", "/take key", "/go west")
    entry = inside.say("/go north")
    assert entry.card().title == "Vault"
    assert f"{GAOL.locks[0].key} opens the way" in told(entry)


def test_a_lock_can_be_picked_and_a_failure_does_not_close_the_way(inside):
    inside.say("/go north", f"/try lock {LOSE}")
    assert the_site(inside).noise == 1
    inside.say(f"/try lock {WIN}")
    assert inside.say("/go north").card().title == "Vault"


def test_a_foe_bars_the_way_and_is_still_there_after_being_slipped_past(inside):
    inside.say("/go north", "/go east")
    name = GAOL.foes[0].name
    assert "get past the under-turnkey first" in inside.refused("/go west")
    inside.say(f"/try sneak {WIN}", "/go west")
    assert "Still here: the under-turnkey." in told(inside.say("/go east"))
    assert inside.campaign.characters.filter(name__startswith=name).count() == 1


def test_a_room_keeps_its_state(inside):
    inside.say("/go north", "/go east", f"/ko {GAOL.foes[0].name}", "/take key", "/go west")
    again = inside.say("/go east").card()
    assert (again.form, again.title, again.lines) == (
        "note",
        f"Back to {GAOL.room_word.lower()} 3: Guardroom",
        (),
    )


def test_a_hazard_costs_a_hit_on_a_failure_and_is_then_passed(inside):
    inside.say("/go north", "/go west")
    full = inside.hero.sheet.endurance
    assert "deal with" in inside.refused("/search")
    entry = inside.say(f"/try hazard {LOSE}")
    assert GAOL.hazards[0].failure in told(entry)
    assert inside.hero.sheet.endurance == full - 1
    assert "Search" in labels(inside)


def test_a_search_finds_the_secret_way_and_an_empty_room_says_so(inside):
    assert "Only dust." in told(inside.say(f"/search {WIN}"))
    assert "already" in inside.refused("/search")
    inside.say("/go north", "/go west", f"/try hazard {WIN}")
    assert "No way leads north" in inside.refused("/go north")
    assert "A way leads north" in told(inside.say(f"/search {WIN}"))
    inside.say("/go north", "/take find")
    assert "find 5" in the_site(inside).done


def test_enough_noise_brings_a_patrol(inside):
    inside.say(f"/search {LOSE}", f"/search {LOSE}")
    assert "company: the ledger rats." in told(inside.say(f"/search {LOSE}"))
    assert "get past" in inside.refused("/go north")


def test_someone_won_over_becomes_an_ally_and_tells_the_truth(inside):
    inside.say("/go east")
    entry = inside.say(f"/try talk {WIN}")
    assert "hidden way: Pit" in told(entry)
    assert "is kept: Guardroom" in told(entry)
    assert inside.character(GAOL.people[0].name).standing == Character.Standing.ALLY


def test_walking_to_a_known_room_stops_at_a_danger_that_was_left(inside):
    inside.say("/go north", "/go west", "/go back", "/go 1")
    assert inside.say("/go pit").card().title == "Pit"
    assert inside.say("/go out").card().title.startswith("Out of the Lockup")
    assert "site" not in inside.campaign.whereabouts


def test_a_site_is_as_it_was_left_when_entered_again(inside):
    inside.say("/go north", "/go out", "/scene Next day", "/site lockup")
    assert Site.objects.count() == 1
    assert "Hall" in parse(inside.get("play").content.decode()).one(id="map").text


def test_under_traits_a_step_sets_up_a_check_on_which_the_outcome_hangs(maud):
    enter_known_site(maud).say("/go north", "/go west")
    step = steps(maud)[0]
    assert step.setup
    take_step(maud, step)
    assert any(
        words in told(maud.entries[-1])
        for words in (GAOL.hazards[0].success, GAOL.hazards[0].failure)
    )
    assert "no longer" in maud.refused(form="check", challenge="hazard", difficulty=7)


def test_undo_goes_back_through_every_step_and_redo_comes_forward_again(ilse):
    states = [(ilse.sheets(), ilse.campaign.whereabouts)]
    with seeded(3):
        ilse.say("/site")
        states.append((ilse.sheets(), ilse.campaign.whereabouts))
        explore_to_the_end(
            ilse, lambda _: states.append((ilse.sheets(), ilse.campaign.whereabouts))
        )
    for state in reversed(states[:-1]):
        ilse.say("/undo")
        assert (ilse.sheets(), ilse.campaign.whereabouts) == state
    ilse.say(*["/redo"] * (len(states) - 1))
    assert (ilse.sheets(), ilse.campaign.whereabouts) == states[-1]


def test_deleting_the_site_that_the_party_is_in_leaves_it_outside(inside):
    number = the_site(inside).number
    inside.client.post(inside.url("subject_act", number), {"do": "delete"})
    inside.seen = inside.campaign.revision
    assert "Explore a site" in labels(inside)
    inside.say("/site")
    assert the_site(inside).number != number


def test_with_no_theme_to_hand_the_refusal_says_where_to_get_one(ilse):
    Campaign.objects.filter(pk=ilse.id).update(builtin_packs=[])
    assert "Turn on Fantasy" in ilse.refused("/site")


def test_a_campaign_meets_each_theme_before_any_comes_again(ilse):
    count = len(builtin_themes("space"))
    in_setting(ilse, "space").say(*["/site", "/go out"] * count)
    assert len({site.whole.theme for site in Site.objects.all()}) == count


def test_there_is_no_rest_beside_a_foe_and_any_other_makes_noise(inside):
    inside.say("/hit", "/go north", "/go east")
    assert "no resting" in inside.refused("/rest")
    assert "Rest" not in labels(inside)
    inside.say(f"/try sneak {WIN}", "/go west")
    assert "Noise 1 of 3" in inside.say("/rest").card().detail
    assert inside.hero.sheet.endurance == inside.hero.sheet.full_endurance


@pytest.mark.parametrize(("rules", "line"), [("skills", "/flee"), ("traits", "/try retreat")])
def test_getting_away_leaves_only_the_way_back(maud, ilse, rules, line):
    game = enter_known_site(maud if rules == "traits" else ilse)
    game.say("/go north", f"/try lock {WIN}", "/go north", f"{line} {WIN}")
    assert labels(game) == ["Go back", "Face the Deputy Governor"]
    game.refused("/take prize")
    assert game.say("/go back").card().title == "Hall"


def test_fleeing_a_patrol_does_not_open_the_way_on(inside):
    inside.say("/go north", *[f"/search {LOSE}"] * 3, f"/flee {WIN}")
    assert "Go back" in inside.refused("/go east")


def test_after_a_ko_the_way_is_back_to_the_entrance_past_any_danger(inside):
    inside.say("/go north", *[f"/search {LOSE}"] * 3, f"/try sneak {WIN}", "/go east")
    inside.say("/ko", "/consequence worsens")
    assert labels(inside) == ["Crawl back to the entrance"]
    assert inside.say("/go 1").card().title == "Porch"
    assert labels(inside)[0] == "Rest, and come round"


def test_a_walk_that_is_stopped_short_says_so(inside):
    inside.say("/go north", *[f"/search {LOSE}"] * 3, f"/try sneak {WIN}", "/go west")
    inside.say(f"/try hazard {WIN}")
    assert "it is not clear" in told(inside.say("/go out"))


def test_the_prize_is_described_when_won_and_carrying_it_out_ends_the_story(inside):
    arrival = inside.say("/go north", f"/try lock {WIN}", "/go north")
    assert GAOL.masters[0].text in told(arrival)
    assert GAOL.prizes[0].text not in told(arrival)
    assert GAOL.prizes[0].text in told(inside.say(f"/try threaten {WIN}", "/take prize"))
    assert GAOL.prizes[0].name in gear(inside)
    assert GAOL.ending in told(inside.say("/go out"))
    assert GAOL.ending not in told(inside.say("/site lockup", "/go out"))


def test_a_guarded_find_is_refused_and_an_unfinished_site_is_offered_again(inside):
    inside.say("/go north", "/go east")
    assert "cannot reach it yet" in inside.refused("/take key")
    inside.say(f"/try sneak {WIN}", "/go out")
    assert "Back into The Lockup" in labels(inside)


def test_a_strangers_concept_is_learnt_by_winning_them_over(inside):
    inside.say("/go east", f"/try talk {LOSE}")
    assert inside.character(GAOL.people[0].name).concept == ""
    inside.say(f"/try talk {WIN}")
    assert inside.character(GAOL.people[0].name).concept == GAOL.people[0].concept


def test_a_direction_typed_as_a_command_is_answered_with_the_line(inside):
    assert "/go n" in inside.refused("/n")


def test_the_prize_is_offered_before_a_rest_even_to_one_who_is_badly_hurt(inside):
    inside.say("/go north", f"/try lock {WIN}", "/go north", f"/try threaten {WIN}")
    while not inside.hero.sheet.is_badly_hurt:
        inside.say("/hit")
    assert [step.line for step in steps(inside)[:2]] == ["/take prize", "/rest"]
