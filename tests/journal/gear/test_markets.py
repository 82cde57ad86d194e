"""Buying, selling and haggling in a town, through HTTP."""

import pytest

from journal.adventure.region.markets import restock_markets
from journal.games.skills.gear.market import market_here
from journal.ledger.turn import Turn
from journal.models import Campaign
from journal.play.completion import preview
from journal.play.steps import folded
from rolls.tables.values import SETTINGS
from tests.exploring import seeded, steps, take_step
from tests.game import Game, text_of
from tests.journal.archive.files import exported, imported
from tests.journal.tables.pages import Pages
from tests.random_play import correction
from tests.released.markup import parse
from tests.rolls.readers.test_docs import examples
from tests.trading import gear, go_to_market, start_in

(EXAMPLE,) = examples("gear.md", "toml")


@pytest.fixture
def shopper(ilse):
    ilse.say("/purse 200")
    with seeded(1):
        go_to_market(ilse)
    return ilse


def stock(game):
    return {ware.name: ware.quantity for ware in market_here(Turn(game.campaign)).wares.values()}


def trade_by_the_first_step(game):
    labels = []
    while (turn := Turn(game.campaign)).game.ways_to_trade(turn):
        labels.append((step := steps(game)[0]).label)
        take_step(game, step)
        assert len(labels) < 25, labels
    return labels


def test_the_lists_are_put_away_on_calling_elsewhere_and_a_step_leads_back(shopper):
    assert "For sale" in text_of(shopper.get("play"))
    assert "/town market" not in [step.line for step in steps(shopper)]
    shopper.say("/town inn")
    assert "For sale" not in text_of(shopper.get("play"))
    (back,) = (step for step in steps(shopper) if step.line == "/town market")
    take_step(shopper, back)
    assert "For sale" in text_of(shopper.get("play"))


def test_a_ware_that_changes_no_roll_says_so(shopper):
    wares = market_here(Turn(shopper.campaign)).wares.values()
    thing = next(ware for ware in wares if ware.kind == "thing")
    assert f"{thing.name} For the story only" in text_of(shopper.get("play"))


def test_buying_takes_the_price_and_the_ware_and_puts_it_on(shopper):
    card = shopper.say("/buy medium armour").card()
    assert card.title == "Ilse buys “Ferryman's mail” for 140 crowns"
    assert (shopper.hero.sheet.purse, shopper.hero.sheet.ac) == (60, 7)
    assert "This market has nothing called" in shopper.refused("/buy ferryman's")
    shopper.say("/buy 3 rations", "/buy rations x2", "/buy ration")
    assert (gear(shopper)["Rations"].quantity, stock(shopper)["Rations"]) == (10, 24)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/buy mail", "costs 140 crowns, and Ilse has 30. Sell something, or come back with 110"),
        ("/buy 2 limewood", "has only 1"),
        ("/sell rope", "would fetch nothing"),
        ("/sell treasure", "no plain treasure"),
        ("/sell 2 bow", "has only 1"),
        ("/sell lantern", "carries nothing called"),
    ],
)
def test_a_deal_that_cannot_be_made_changes_nothing(shopper, line, message):
    shopper.say("/purse 30", "/item Rope")
    assert message in shopper.refused(line)


def test_it_buys_at_half_price_and_treasure_can_go_all_at_once(shopper):
    shopper.say(
        "/item Ruby (worth 51) x2", "/item Pearl (worth 20)", "/item Treasure map (worth 8)"
    )
    shopper.say("/sell treasure map")
    assert shopper.hero.sheet.purse == 204
    assert shopper.say("/sell treasure").card().title == (
        "Ilse sells “Ruby ×2” and “Pearl” for 60 crowns"
    )


@pytest.mark.parametrize(("dice", "paid", "fetched"), [("[6 6]", 40, 60), ("[1 1]", 50, 50)])
def test_one_haggle_sets_the_prices_for_the_visit(shopper, dice, paid, fetched):
    shopper.say("/item Ruby (worth 100)", f"/try haggle {dice}", "/buy limewood", "/sell ruby")
    assert shopper.hero.sheet.purse == 200 - paid + fetched
    shopper.post("write", text="/town market")
    shopper.refused("/try haggle")


def test_the_stock_keeps_for_the_next_visit_and_the_haggle_does_not(shopper):
    shopper.say("/try haggle [6 6]", "/buy limewood")
    left = stock(shopper)
    shopper.campaign.regions.update(day=3, called_at=[])
    assert "not at a market" in shopper.refused("/buy rations")
    shopper.say("/town market")
    assert stock(shopper) == left
    assert "for 15 crowns" in shopper.say("/buy red moss").card().title


@pytest.mark.parametrize("why", ["an adventure ends", "three weeks pass"])
def test_the_stock_is_renewed(shopper, why):
    shopper.say("/buy limewood")
    if why == "an adventure ends":
        restock_markets(turn := Turn(shopper.campaign))
        turn.record_event("purse", turn.hero)
        turn.campaign.save()
    else:
        shopper.campaign.regions.update(day=21, called_at=[])
    shopper.say("/town market")
    assert stock(shopper)["Limewood shield"] == 1


@pytest.mark.parametrize("away", ["/journey short", "/foe Thief"])
def test_there_is_no_trade_on_the_road_or_in_a_fight(shopper, away):
    shopper.say(away)
    assert "not at a market" in shopper.refused("/buy rations")
    assert "Yours to sell" not in text_of(shopper.get("play"))


@pytest.mark.parametrize("line", ["/buy limewood", "/sell bow", "/try haggle [6 6]"])
def test_undo_gives_back_the_coins_the_stock_and_the_haggle(shopper, line):
    before = shopper.sheets()
    shopper.say(line)
    assert shopper.sheets() != before
    shopper.say("/undo")
    assert shopper.sheets() == before


def test_the_first_step_haggles_sells_treasure_and_buys_what_is_needed(shopper):
    shopper.say("/item Ruby (worth 60)", "/item Keepsake (worth 60)", "/drop all rations")
    with seeded(1):
        haggle, *rest = trade_by_the_first_step(shopper)
    assert haggle.startswith("Haggle")
    assert rest[:4] == [
        "Sell: Ruby",
        "Buy: Rations ×10",
        "Buy: Ferryman's mail",
        "Buy: Limewood shield",
    ]
    assert "Keepsake" in gear(shopper)


def test_the_first_step_buys_no_charm_while_there_is_armour_to_save_for(ilse):
    ilse.act("correct", **correction(ilse, ilse.hero, level=3, purse=470))
    ilse.say("/raise dex", "/item Mail (medium armour)", "/item Shield", "/item Salve")
    with seeded(1):
        go_to_market(ilse)
        ilse.say("/try haggle [1 1]")
        assert trade_by_the_first_step(ilse) == ["Buy: Rations ×6"]
    ilse.say("/purse 480")
    assert trade_by_the_first_step(ilse) == ["Buy: Plate of a disbanded order"]


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("purse", [0, 3, 100_000])
def test_the_first_step_comes_to_an_end_whatever_the_purse(client, player, setting, purse):
    game = start_in(client, setting)
    game.say(f"/purse {purse}", "/drop all ration", "/drop ranged")
    with seeded(purse):
        go_to_market(game)
        bought = trade_by_the_first_step(game)
    assert bool(bought) == bool(purse)
    assert any(item.kind == "ranged" for item in gear(game).values()) == (purse > 3)


def test_gear_and_stock_come_back_from_an_archive_and_can_still_be_undone(shopper):
    before = shopper.sheets()
    shopper.say("/buy limewood")
    copy = Game(shopper.client, imported(exported(shopper.campaign), shopper.campaign.owner))
    assert copy.sheets() == shopper.sheets()
    copy.say("/undo")
    assert copy.sheets() == before


def test_the_manuals_market_gives_its_money_wares_and_finds(ilse):
    pages = Pages(ilse)
    assert "1 market found" in text_of(pages.bring(EXAMPLE))
    pages.bring(EXAMPLE, save=True)
    go_to_market(ilse)
    assert ilse.say("/buy 2 eel").card().title == "Ilse buys “Smoked eel ×2” for 2 marks"
    ilse.say("/item Rusty gaff")
    assert gear(ilse)["Rusty gaff"].kind == "close"

    Campaign.objects.get(pk=ilse.id).own_packs.clear()
    assert "Smoked eel" not in stock(ilse)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('kind = "ration"', 'kind = "draught"', "A draught restores"),
        (', against = "beast"', "", "Give both or neither"),
        ('name = "Boathook"', 'name = "Cork vest"', "is there twice"),
    ],
)
def test_a_ware_that_makes_no_sense_is_refused(ilse, old, new, message):
    assert message in text_of(Pages(ilse).bring(EXAMPLE.replace(old, new), save=True), status=422)


@pytest.mark.parametrize("line", examples("gear.md", "text")[0].splitlines())
def test_the_manuals_lines_work(ilse, line):
    assert ilse.say(line).card().title.startswith("Ilse gains")


def test_the_haggle_is_offered_once_whether_or_not_anything_is_worth_buying(shopper):
    assert text_of(shopper.get("play")).count("Haggle ·") == 1
    shopper.say("/purse 0")
    assert not [step for step in steps(shopper) if step.label.startswith("Haggle")]
    assert text_of(shopper.get("play")).count("Haggle ·") == 1


def test_a_case_puts_the_lists_away_until_the_next_call(shopper):
    with seeded(1):
        shopper.say("/case")
    assert "Yours to sell" not in text_of(shopper.get("play"))
    shopper.say("/town market")
    assert "Yours to sell" in text_of(shopper.get("play"))


def test_a_phone_shows_a_teachers_spells_even_with_shopping_still_to_do(shopper):
    shopper.say("/town teacher")
    offered = steps(shopper)
    in_sight = [step.line for step in offered if step not in folded(offered, 4)]
    assert len([line for line in in_sight if line.startswith("/learn")]) == 3
    assert offered[0].line == "/try lesson"


def test_a_draught_that_is_drunk_is_named_once(shopper):
    card = shopper.say("/buy red moss", "/hit", "/use red moss").card()
    assert (card.title, card.changes) == ("Ilse uses “Draught of red moss”", ("endurance 2 → 3",))


def buy_list(game):
    (listed,) = (ul for ul in parse(game.get("play").text).all("ul") if ul["id"] == "buy-list")
    return list(listed.all("li"))


def test_a_purchase_leaves_every_ware_in_its_place(shopper):
    shopper.say("/purse +9000")
    wares = market_here(Turn(shopper.campaign)).wares
    for place, ware in wares.items():
        shopper.say(f"/buy {ware.quantity} #{place}")
        rows = buy_list(shopper)
        assert all(
            row.text.startswith(each.name) for row, each in zip(rows, wares.values(), strict=True)
        )
        sold_out = ["disabled" in button.attributes for row in rows for button in row.all("button")]
        assert sold_out == [each <= place for each in wares]


def test_a_ware_says_when_it_is_no_better_than_the_buyers_own(shopper):
    shopper.say("/purse +9000")
    wares = market_here(Turn(shopper.campaign)).wares
    place, armour = max(
        ((place, ware) for place, ware in wares.items() if ware.slot == "armour"),
        key=lambda pair: pair[1].merit,
    )
    assert "no better" not in buy_list(shopper)[place - 1].text
    shopper.say(f"/buy #{place}")
    assert buy_list(shopper)[place - 1].text.startswith(armour.name)
    assert "no better than yours" in buy_list(shopper)[place - 1].text


@pytest.mark.parametrize("name", ["Rope", "10 crowns", "All", "The “Old” key"])
def test_give_begins_a_line_that_names_the_item_and_no_other(ilse, name):
    ilse.say("/npc Odo", "/item Rope to Odo and back")
    ilse.act("item", name=name, quantity=1)
    begun = [each["data-begins"] for each in parse(ilse.get("play").text).all("button")]
    (line,) = (
        each
        for each in begun
        if each.startswith("/give") and name[:3] in each and "back" not in each
    )
    before = {item.name for item in ilse.hero.sheet.gear.values()}
    ilse.say(f"{line}Odo")
    assert before - {item.name for item in ilse.hero.sheet.gear.values()} == {name}


@pytest.mark.parametrize("hero", ["maud", "ilse"])
def test_give_completes_who_gets_it_with_those_in_the_scene_first(db, request, hero):
    game = request.getfixturevalue(hero)
    game.say("/npc Odo", "/npc Old Harl", "/leave odo", "/item Road to ruin")

    def completed(line):
        return [each.insert for each in preview(Turn(game.campaign), line, line).completions]

    assert completed('/give "Road to ruin" to ') == ['"Old Harl" ', "Odo "]
    assert completed("/give road to ha") == ['"Old Harl" ']
    assert completed('/give "Road to r') == ['"Road to ruin" ']
