"""An adventure from its opening to its ending, through the play screen's own requests."""

import io
import re
import tomllib
from random import Random

import pytest
import tomli_w
from django.core.management import CommandError, call_command

from journal.adventure.quests.autoplay import play_adventure
from journal.ledger.turn import Turn
from journal.models import Campaign
from rolls.adventures.builtin import builtin_outlines
from rolls.names import in_a_sentence
from rolls.tables.values import SETTINGS
from tests.exploring import in_setting, seeded, steps, take_step, the_site
from tests.game import outcome, text_of
from tests.journal.adventure.test_journeys import days_of
from tests.journal.archive.files import exported, imported, timeless
from tests.journal.tables.pages import Pages
from tests.rolls.readers.test_docs import examples

(EXAMPLE,) = examples("adventures.md")
BIRD, HOUND = '/adventure "The Clockwork Nightingale"', '/adventure "The Salt Hound"'
WIN, LOSE = "[6 6]", "[1 1]"


def the_adventure(game):
    return game.campaign.adventures.in_play().order_by("number").last()


def part(game, role):
    return game.campaign.characters.get(number=the_adventure(game).parts[role])


def told(entry):
    card = entry.card()
    return " ".join([card.detail, *(line.text for line in card.lines)])


def panel(game):
    page = game.get("play").text
    found = re.search(r'aria-label="Adventure">.*?</section>', page, re.DOTALL)
    return " ".join(re.sub("<[^>]*>", " ", found[0]).split()) if found else ""


def at_the_showdown(game, start, leads=0):
    """The stages before it are skipped, as if the prize had been carried out."""
    game.say(start)
    adventure = the_adventure(game)
    game.campaign.sites.update(done=["prize"])
    names = [f"Lead {n}" for n in range(leads)]
    game.campaign.adventures.update(stage=len(adventure.outline.stage) - 2, leads=names)
    return game.say("/adventure on")


def test_it_opens_with_a_goal_a_patron_a_reward_and_an_opponent_in_the_cast(ilse):
    opening = ilse.say(BIRD)
    site, shown = the_site(ilse), panel(ilse)
    assert opening.card().title.startswith("Bring the clockwork nightingale out of")
    assert site.whole.prize.name == "The clockwork nightingale"
    assert site.whole.theme == "Debtors' gaol"
    assert part(ilse, "opponent").standing == "enemy"
    assert f"For {part(ilse, 'patron').name} · Reward: {the_adventure(ilse).reward} crowns" in shown
    assert "Town ? The Reeve ’s plan" in shown
    assert opening in [a.entry for a in ilse.campaign.appearances.filter(subject=site.number)]


def test_a_rumour_does_not_use_up_a_theme_that_an_adventure_needs(ilse):
    ilse.say(BIRD, "/town", "/town inn")
    needed = {outline.theme for outline in builtin_outlines("fantasy")}
    assert the_site(ilse).whole.theme not in needed


def test_a_success_in_town_gains_a_lead_and_a_failure_moves_the_plan(ilse):
    ilse.say(BIRD)
    assert {step.remark for step in steps(ilse)[:2]} == {"or the Reeve gains time"}
    assert "A lead: The scraped page." in told(ilse.say(f"/try lore {WIN}"))
    assert "The Reeve’s plan: 1 of 8." in told(ilse.say(f"/try survival {LOSE}"))
    assert (the_adventure(ilse).leads, the_adventure(ilse).filled) == (["The scraped page"], 1)
    assert steps(ilse)[0].label.startswith("Set out for")


def test_the_opposition_carries_off_a_friend_who_comes_home_only_after_a_win(ilse):
    ilse.say(BIRD, "/rest", "/rest", "/rest")
    friend = part(ilse, "friend")
    assert f"{friend.name}, who was seen" in told(ilse.say("/rest"))
    assert part(ilse, "friend").fate == "gone"
    assert f"{friend.name} has not come back" in told(ilse.say("/adventure abandon"))

    assert ilse.say("/adventure rematch").card().title.endswith(f"bring {friend.name} home")
    ilse.campaign.adventures.filter(status="open").update(stage=3, beat=3)
    assert f"{friend.name} is home again" in told(ilse.say("/adventure on"))
    assert ilse.character(friend.name).fate == "alive"


def test_the_last_delay_is_named_first_and_then_loses_the_adventure(ilse):
    ilse.say(BIRD, *["/rest"] * 7)
    assert steps(ilse)[0].remark == "or the adventure is lost"
    assert "You are too late" in told(ilse.say("/rest"))
    purse = ilse.hero.sheet.purse
    take_step(ilse, steps(ilse)[0])
    assert "Ended: lost" in panel(ilse)
    assert ilse.hero.sheet.purse == purse


def test_the_plan_of_an_opponent_who_has_died_moves_no_further(ilse):
    ilse.say(BIRD, "/rest")
    ilse.say(f"/fate #{part(ilse, 'opponent').number} dead")
    assert {step.remark for step in steps(ilse)[:2]} == {""}
    ilse.say(*["/rest"] * 9, f"/try lore {LOSE}")
    assert the_adventure(ilse).filled == 1
    assert "An adventure is under way" in outcome(ilse.post("write", text="/case"), "refusal")


def test_a_scapegoats_death_does_not_stop_the_plan(ilse):
    ilse.say('/adventure "The Dragon\'s Due"')
    ilse.say(f"/fate #{part(ilse, 'opponent').number} dead", "/rest")
    assert the_adventure(ilse).filled == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "name"),
    [
        (setting, each.name)
        for setting in SETTINGS
        for each in builtin_outlines(setting)
        if not each.is_open and not each.arc
    ],
)
def test_an_adventure_still_ends_when_its_opponent_dies_at_the_start(maud, setting, name):
    with seeded(3):
        in_setting(maud, setting).say(f'/adventure "{name}"')
        if number := the_adventure(maud).parts.get("opponent"):
            maud.say(f"/fate #{number} dead")
        for _ in range(200):
            if not the_adventure(maud).is_open:
                break
            take_step(maud, steps(maud)[0])
    assert the_adventure(maud).status in ("won", "lost")


def test_what_the_opponent_does_during_a_rest_has_a_card_and_is_in_the_narrative(ilse):
    assert ilse.say(BIRD, "/rest").card().form == "note"
    rest = ilse.say("/hit", "/rest: by the fire")
    card = rest.card()
    assert (card.subtitle, card.title) == ("Meanwhile · by the fire", "While Ilse rests in town")
    assert "a bucket of chalk" in card.lines[0].text
    assert card.changes[0] == "The Reeve’s plan: 2 of 8"
    assert "endurance" in card.changes[1]
    assert rest.narration().paragraphs == (f"Meanwhile: {card.lines[0].text}",)


@pytest.mark.parametrize("rules", ["skills", "traits"])
def test_a_rest_that_would_lose_the_adventure_comes_last(ilse, maud, rules):
    game = ilse if rules == "skills" else maud
    game.say(BIRD)
    game.campaign.adventures.update(stage=2)
    game.campaign.regions.update(here=the_site(game).number)
    game.say(f"/site #{the_site(game).number}")
    while not game.hero.sheet.is_badly_hurt:
        game.say("/hit")
    assert steps(game)[0].line == "/rest"
    game.campaign.adventures.update(filled=7)
    assert steps(game)[-1].line == "/rest"


def test_a_scene_offers_no_other_journey_but_one_can_still_be_made(ilse):
    def ways_out():
        return [step.line for step in steps(ilse) if step.line.startswith(("/journey", "/site"))]

    ilse.say(BIRD)
    assert ways_out() == []
    ilse.say(f"/try lore {WIN}", f"/try survival {WIN}")
    assert ways_out() == []
    assert "/town" in [step.line for step in steps(ilse)]
    ilse.say(f"/journey #{the_site(ilse).number}")
    assert ways_out()


def test_a_step_has_a_places_name_as_it_stands_in_a_sentence(ilse):
    ilse.say(BIRD)
    ilse.campaign.sites.update(name="The Arrears")
    ilse.campaign.adventures.update(stage=2)
    assert steps(ilse)[0].label == "To the Arrears"
    ilse.campaign.regions.update(here=the_site(ilse).number)
    assert steps(ilse)[0].label == "Enter the Arrears"
    take_step(ilse, steps(ilse)[0])
    assert "Leave the Arrears" in [step.label for step in steps(ilse)]


@pytest.mark.parametrize("leads", [0, 2])
def test_the_last_fight_shows_its_odds_and_its_stakes_before_it_is_chosen(ilse, leads):
    at_the_showdown(ilse, HOUND, leads)
    (before,) = (step for step in steps(ilse) if step.line == "/adventure fight")
    ilse.say(before.line)
    during = {step.line.partition(" ")[0]: step for step in steps(ilse)}
    assert before.label.split(" · ")[1] == during["/fight"].label.split(" · ")[1]
    assert before.remark == during["/fight"].remark == "a K.O. loses the adventure"
    assert "come back" in during["/flee"].remark
    assert during["/attack"].remark == "one exchange"


def test_the_twist_is_foreshadowed_and_then_revealed(ilse):
    ilse.say(BIRD)
    ilse.campaign.adventures.update(stage=1)
    ilse.campaign.regions.update(here=the_site(ilse).number)
    assert "has never put the bird up for sale" in told(ilse.say("/adventure on"))
    assert "The process server" in [foe.name for foe in Turn(ilse.campaign).standing]
    assert "get past the process server first" in ilse.refused(f"/site #{the_site(ilse).number}")
    ilse.campaign.sites.update(done=["prize"])
    assert "Paid in full" in told(ilse.say("/scene", "/adventure on"))


def test_a_twist_can_turn_the_patron_into_the_opponent(ilse):
    at_the_showdown(ilse, '/adventure "The Dragon\'s Due"')
    patron = part(ilse, "patron")
    assert (patron.standing, part(ilse, "opponent").standing) == ("enemy", "neutral")
    assert f"{patron.name} ’s plan" in panel(ilse)


@pytest.mark.parametrize(("leads", "status"), [(0, "lost"), (1, "won")])
def test_a_lead_makes_good_one_failure_in_the_showdown(ilse, leads, status):
    at_the_showdown(ilse, BIRD, leads)
    purse = ilse.hero.sheet.purse
    ilse.say(f"/try thievery {LOSE}")
    if leads:
        ilse.say(f"/try lore {WIN}", f"/try arcana {WIN}")
    else:
        again = told(ilse.say(f"/try thievery {LOSE}"))
        assert ("goes no better" in again, "brass wing" in again) == (True, False)
    ilse.say("/adventure on")
    adventure = the_adventure(ilse)
    assert adventure.status == status
    assert ilse.hero.sheet.purse - purse == (adventure.reward if leads else 0)


def test_being_ahead_of_the_plan_is_worth_one_more_try_at_the_same_check(ilse):
    at_the_showdown(ilse, BIRD)
    ilse.campaign.adventures.update(filled=the_adventure(ilse).outline.clock // 2)
    first = steps(ilse)[0]
    assert "one more try" in first.remark
    assert "one more try" in told(ilse.say(f"/try thievery {LOSE}"))
    assert (steps(ilse)[0].label, steps(ilse)[0].remark) == (first.label, "or all is lost")
    ilse.say(*(f"/try {skill} {WIN}" for skill in ("thievery", "lore", "arcana")), "/adventure on")
    assert the_adventure(ilse).status == "won"


def test_with_the_plan_over_half_full_one_failure_loses_and_the_ending_comes_before_a_rest(ilse):
    at_the_showdown(ilse, BIRD)
    ilse.campaign.adventures.update(filled=the_adventure(ilse).outline.clock // 2 + 1)
    assert steps(ilse)[0].remark == "or all is lost"
    ilse.say("/condition limping", f"/try thievery {LOSE}")
    assert [step.label for step in steps(ilse)] == ["See what has come of it", "Rest, and recover"]


def test_a_failed_showdown_comes_to_blows_where_a_knockout_loses(ilse):
    at_the_showdown(ilse, HOUND)
    assert "It comes to blows" in told(ilse.say(f"/try athletics {LOSE}"))
    ilse.say("/ko", "/adventure on")
    assert the_adventure(ilse).status == "lost"
    assert part(ilse, "opponent").fate == "alive"


def test_two_leads_give_advantage_and_felling_the_opponent_wins(ilse):
    at_the_showdown(ilse, HOUND, leads=2)
    ilse.say("/adventure fight")
    hound = part(ilse, "opponent")
    assert ilse.campaign.stage[str(hound.number)] == {str(ilse.hero.number): 1}
    ending = ilse.say("/ko salt hound", "/adventure on")
    assert "It gets its chin on to the whistle" in told(ending)
    assert (the_adventure(ilse).status, part(ilse, "opponent").fate) == ("won", "dead")


def test_once_it_comes_to_blows_the_opponent_cannot_be_slipped_past_and_is_whole_again_if_fled_from(
    ilse,
):
    at_the_showdown(ilse, HOUND)
    ilse.say("/adventure fight")
    whole = part(ilse, "opponent").sheet.endurance
    assert "Say what to try" in ilse.refused("/try sneak")
    ilse.say("/hit salt hound", f"/flee {WIN}", "/adventure fight")
    assert part(ilse, "opponent").sheet.endurance == whole


@pytest.mark.parametrize("line", [BIRD, "/case", "/town", "/site"])
def test_the_players_words_on_an_entry_of_the_game_masters_are_in_the_narrative(ilse, line):
    entry = ilse.say(line)
    ilse.act("edit", entry=entry.number, text="I should have stayed in bed.", edition=entry.edition)
    entry = ilse.campaign.entries.get(number=entry.number)
    assert entry.card().lines[0].text == "I should have stayed in bed."
    assert entry.narration().paragraphs[0].startswith("I should have stayed in bed.")


def test_under_traits_slipping_past_the_opponent_wins_the_showdown(maud):
    at_the_showdown(maud, HOUND)
    maud.say("/adventure fight", f"/try sneak {WIN}", "/adventure on")
    assert the_adventure(maud).status == "won"


@pytest.mark.parametrize("rules", ["skills", "traits"])
def test_an_opponent_is_made_ready_for_the_showdown_and_keeps_what_the_player_gave(
    ilse, maud, rules
):
    game = ilse if rules == "skills" else maud
    game.say(HOUND)
    whole = part(game, "opponent").sheet.endurance
    who = f"#{part(game, 'opponent').number}"
    game.say(f"/trait {who}: Knows my voice", f"/count {who}: grudges 2", f"/hit {who}")
    game.say("/item A red collar: It has my name on it", f"/give collar to {who}")
    before = part(game, "opponent").sheet
    game.campaign.sites.update(done=["prize"])
    game.campaign.adventures.update(stage=len(the_adventure(game).outline.stage) - 2)
    game.say("/adventure on", "/adventure fight")
    sheet = part(game, "opponent").sheet
    assert (sheet.endurance, sheet.count("Grudges")) == (whole, 2)
    assert sheet.traits == before.traits
    assert {"Knows my voice", "It has my name on it"} <= set(sheet.searchable())


def test_a_knockout_on_the_way_is_woken_from_robbed_captured_or_rescued(ilse):
    ilse.say(BIRD)
    prices = set()
    for seed in range(12):
        purse = ilse.hero.sheet.purse
        with seeded(seed):
            ilse.say("/ko")
        prices.add((the_adventure(ilse).filled, ilse.hero.sheet.purse < purse))
        ilse.say("/undo")
    assert prices == {(1, True), (2, False), (1, False)}


def test_waking_says_once_where_the_plan_stands(ilse):
    ilse.say(BIRD)
    for seed in range(12):
        with seeded(seed):
            aftermath = ilse.say("/ko").facts.aftermath
        stated = [each.numbers[0] for each in aftermath if each.key == "plan_moves"]
        assert stated == [the_adventure(ilse).filled]
        ilse.say("/undo")


def test_a_scene_opens_unasked_only_once_the_plan_has_moved(ilse):
    def events():
        with seeded(1):
            return sum(bool(ilse.say("/scene").facts.aftermath) for _ in range(8))

    ilse.say(BIRD)
    assert events() == 0
    ilse.campaign.adventures.update(filled=7)
    assert events() >= 4
    assert str(ilse.entries[-1].facts.aftermath[0])[:20] in text_of(ilse.get("play"))


def test_the_patron_brings_word_of_the_next_whose_thread_closes_with_it(ilse):
    at_the_showdown(ilse, BIRD, leads=3)
    ending = ilse.say(*(f"/try {s} {WIN}" for s in ("thievery", "lore", "arcana")), "/adventure on")
    patron, sequel = part(ilse, "patron"), the_adventure(ilse).sequel
    assert patron.name in ending.card().lines[-1].text
    thread = ilse.campaign.threads.get()
    ilse.say("/adventure")
    assert (the_adventure(ilse).name, part(ilse, "friend")) == (sequel, patron)
    ilse.campaign.adventures.filter(status="open").update(filled=8)
    ilse.say("/adventure on")
    assert ilse.campaign.threads.get(pk=thread.pk).status == "closed"


def test_under_traits_the_reward_is_a_keepsake(maud):
    at_the_showdown(maud, BIRD, leads=3)
    maud.say(*(f"/try {s} {WIN}" for s in ("thievery", "lore", "arcana")), "/adventure on")
    assert "A small brass key, on a thread" in maud.hero.sheet.carried()
    assert maud.entries[-1].card().detail == "Ended: won"


def test_under_marks_the_end_calls_one_milestone(ilse):
    Campaign.objects.filter(pk=ilse.id).update(options={"uses_marks": True})
    ilse.say(BIRD, "/try lore [2 3]", "/adventure abandon")
    assert steps(ilse)[0].line == "/milestone"
    ilse.say("/milestone", "/check lore 22 [3 3]")
    assert "/milestone" not in [step.line for step in steps(ilse)]


def test_what_was_missed_is_told_only_after_the_end_and_once(ilse):
    ilse.say(BIRD)
    assert "is under way" in ilse.refused("/adventure missed")
    missed = told(ilse.say("/adventure abandon", "/adventure missed"))
    assert "Paid in full" in missed
    assert the_site(ilse).whole.rooms[-1].name in missed
    assert "shown already" in ilse.refused("/adventure missed")
    ilse.say("/adventure close")
    assert not panel(ilse)


@pytest.mark.parametrize("seed", [1, 5])  # Each of the two outlines for it.
def test_a_player_gives_a_goal_and_an_opponent_whose_words_stay_text(ilse, seed):
    ilse.say("/npc Harl 3", "/scene", "/thread Find {site} <b>now</b>")
    sheet = ilse.character("Harl").values
    with seeded(seed):
        opening = ilse.say("/adventure Find {site} <b>now</b> vs harl")
    assert opening.card().title == "Find {site} <b>now</b>"
    assert "<b>now" not in ilse.get("play").text
    ilse.campaign.adventures.update(beat=2)
    ilse.say("/adventure on")
    assert "{" not in str(the_site(ilse).plan["prize"].values())
    ilse.campaign.sites.update(done=["prize"])
    ilse.campaign.adventures.update(stage=2)
    ilse.say("/adventure on")
    assert (part(ilse, "opponent").name, part(ilse, "opponent").values) == ("Harl", sheet)
    ilse.say("/adventure abandon")
    assert ilse.campaign.threads.get(name__startswith="Find").status == "abandoned"


def test_what_cannot_be_done_says_what_can(ilse):
    assert "No adventure is under way" in ilse.refused("/adventure on")
    assert "give a goal and an opponent" in ilse.refused("/adventure Find my sister")
    assert "Name an NPC" in ilse.refused("/adventure Find myself vs Ilse")
    ilse.say(BIRD)
    assert "not over" in ilse.refused("/adventure on")
    assert "Nobody is waiting" in ilse.refused("/adventure fight")
    assert "/adventure abandon" in ilse.refused("/adventure")


@pytest.mark.parametrize("role", ["patron", "opponent", "site", "town"])
def test_it_can_be_finished_after_any_of_its_parts_is_deleted(ilse, role):
    with seeded(3):
        ilse.say(BIRD)
    number = the_adventure(ilse).parts[role]
    for kind in (ilse.campaign.characters, ilse.campaign.pages, ilse.campaign.sites):
        kind.filter(number=number).update(trashed_at="2027-01-01T00:00Z")
    *_, last = play_adventure(ilse.campaign, Random(1))
    assert last.facts.closes_chapter()
    assert "Ended" in panel(ilse)


def test_undo_takes_back_a_whole_adventure_and_redo_brings_it_again(maud):
    before = maud.sheets()
    count = len(list(play_adventure(maud.campaign, Random(2))))
    after, maud.seen = maud.sheets(), maud.campaign.revision
    maud.say(*["/undo"] * count)
    assert (maud.sheets(), maud.campaign.whereabouts) == (before, {})
    maud.say(*["/redo"] * count)
    assert maud.sheets() == after


@pytest.mark.parametrize(
    ("setting", "name"),
    [(setting, each.name) for setting in SETTINGS for each in builtin_outlines(setting)],
)
def test_every_outline_is_played_to_an_end_by_its_first_step(maud, ilse, setting, name):
    game = in_setting(maud if len(name) % 2 else ilse, setting)
    with seeded(name):  # As if the adventure before had led to it.
        game.say("/adventure", "/adventure abandon")
    game.campaign.adventures.update(sequel=name)
    game.say("/adventure")
    entries = list(play_adventure(game.campaign, Random(name)))
    assert the_adventure(game).outline.name == name
    assert the_adventure(game).status in ("won", "lost")
    assert not [line for line in map(told, entries) if re.search(r"[{}]|the place'", line)]


@pytest.mark.parametrize("setting", SETTINGS)
def test_played_adventures_come_back_from_an_archive(player, ilse, setting):
    game, random = in_setting(ilse, setting), Random(setting)
    for _ in range(2):
        *_, ending = play_adventure(game.campaign, random)
    archive = exported(game.campaign)
    copy = imported(archive, player)
    assert timeless(exported(copy)) == timeless(archive)
    assert copy.entries.get(number=ending.number).card() == ending.card()


def demo(*options):
    out = io.StringIO()
    call_command("demo", *options, stdout=out)
    return Campaign.objects.get(pk=out.getvalue().split()[-1])


def test_the_demo_plays_adventures_alike_for_one_seed(player):
    first, second = (demo("--adventures", "1", "--pack", "space", "--seed", "5") for _ in range(2))
    assert (first.rules, first.builtin_packs) == ("skills", ["space"])
    assert first.adventures.exclude(status="open").count() == 1
    assert [e.card() for e in first.entries.on_page()] == [
        e.card() for e in second.entries.on_page()
    ]
    with pytest.raises(CommandError, match="go with --adventures"):
        demo("--seed", "5")


def test_the_manuals_outline_is_imported_and_played(maud):
    Pages(maud).bring(EXAMPLE, save=True)
    maud.say("/adventure cheese")
    *_, ending = play_adventure(maud.campaign, Random(1))
    assert ending.card().term == "The Great Cheese"


def test_namesakes_who_are_made_by_one_action_are_told_apart(maud):
    Pages(maud).bring(EXAMPLE.replace("Squire Curdle", "Goody Rennet"), save=True)
    maud.say("/adventure cheese")
    names = [part(maud, role).name for role in ("patron", "opponent")]
    assert names == ["Goody Rennet", "Goody Rennet 2"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"won": "{hero} is cheered."}, "{hero} stands for nothing there"),
        ({"hook": "{opponent} writes."}, "{opponent} stands for nothing there"),
        ({"prize": None}, "needs a prize"),
        *(
            ({"cast": {role: {"names": ["A"], "concept": "B"}}}, f"“{role}” cannot be a role")
            for role in ("town", "case", "thread", "next_thread", "go_between", "suspect_a")
        ),
        ({"twist": {"sign": "A", "reveal": "B", "unmasks": "cook"}}, "“cook” is not in its cast"),
        ({"stage": [{"kind": "town", "name": "Town"}]}, "A town stage needs beats"),
    ],
)
def test_an_outline_whose_parts_disagree_is_refused_on_import(maud, change, message):
    document = tomllib.loads(EXAMPLE)
    outline = document["adventure"][0] | change
    document["adventure"] = [{key: value for key, value in outline.items() if value}]
    refusal = text_of(Pages(maud).bring(tomli_w.dumps(document), save=True), status=422)
    assert message in refusal
    assert "The Great Cheese" in refusal


def travel_to(game, place):
    with days_of():
        game.say(f"/journey #{place.number} short")
        while game.campaign.regions.get().trip:
            game.say("/journey on")


def test_going_early_to_the_site_offers_the_way_back_and_the_way_in(maud):
    maud.say(BIRD)
    site, town = the_site(maud), the_adventure(maud).parts["town"]
    assert f"/site #{site.number}" not in [step.line for step in steps(maud)]
    travel_to(maud, site)
    back, way_in = steps(maud)[:2]
    assert (back.line, back.remark) == (f"/journey #{town}", "unfinished business")
    assert way_in.line == f"/site #{site.number}"


def test_an_adventure_whose_site_was_entered_early_can_be_played_to_its_end(maud):
    with seeded(3):
        maud.say(BIRD)
        travel_to(maud, the_site(maud))
        take_step(maud, steps(maud)[1])
        for _ in range(200):
            if not the_adventure(maud).is_open:
                break
            take_step(maud, steps(maud)[0])
    assert not the_adventure(maud).is_open


@pytest.mark.parametrize("has_left", [True, False])
def test_an_ending_says_so_if_it_takes_the_party_somewhere_else(maud, has_left):
    maud.say(BIRD)
    town = maud.campaign.regions.get().known().here.name
    if has_left:
        travel_to(maud, the_site(maud))
    maud.campaign.adventures.update(filled=12)
    assert (f"Later, at {town}." in told(maud.say("/adventure on"))) == has_left


def test_the_panel_says_when_the_plan_of_a_dead_opponent_has_stopped(maud):
    maud.say(BIRD)
    assert "has stopped" not in panel(maud)
    adventure = the_adventure(maud)
    twist = adventure.outline.twist
    maud.say(f"/fate #{adventure.parts[twist.unmasks or 'opponent']} dead")
    assert "plan has stopped" in panel(maud)


def test_a_site_that_was_cleared_early_is_not_journeyed_to_again(maud):
    maud.say(BIRD)
    stages = the_adventure(maud).outline.stage
    assert [stage.kind for stage in stages[:3]] == ["town", "journey", "site"]
    maud.campaign.sites.update(done=["prize"])
    maud.campaign.adventures.update(beat=len(stages[0].beats))
    label = steps(maud)[0].label
    assert maud.say("/adventure on").card().title == label
    assert the_adventure(maud).reached == 3


def test_the_towns_own_checks_can_be_made_while_the_adventures_wait(maud):
    maud.say(BIRD, "/town", "/town market")
    maud.say(f"/try haggle {WIN}")
    assert the_adventure(maud).beat == 0
    maud.campaign.adventures.update(beat=len(the_adventure(maud).outline.stage[0].beats))
    assert [step.line for step in steps(maud)[:2]] == ["/take find", "/adventure on"]


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("hero", ["maud", "ilse"])
def test_whichever_step_is_taken_it_is_not_refused(db, request, hero, setting):
    game, random = in_setting(request.getfixturevalue(hero), setting), Random(hero + setting)
    with seeded(random.random()):
        game.say("/adventure")
        for _ in range(150):
            offered = steps(game)
            whole = [step for step in offered if not step.begins and step.remark != "Locked"]
            step = random.choice(whole or offered)
            assert not outcome(take_step(game, step), "refusal"), step


def test_a_stage_that_opens_in_another_place_says_so(ilse):
    ilse.say(BIRD)
    home, stages = the_adventure(ilse).parts["town"], the_adventure(ilse).outline.stage
    town = in_a_sentence(ilse.campaign.pages.get(number=home).name)
    ilse.campaign.sites.update(done=["prize"])
    ilse.campaign.adventures.update(stage=len(stages) - 2)
    assert "Later, at" not in told(ilse.say("/adventure on"))
    ilse.say("/undo")
    ilse.campaign.regions.update(here=the_site(ilse).number)
    assert f"Later, at {town}." in told(ilse.say("/adventure on"))
