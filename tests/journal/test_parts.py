"""An answer holds only the parts of the play screen that the page does not have."""

import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from journal.campaigns.examples import fresh_campaign
from journal.play.redrawing import EVERY_PART
from tests.exploring import seeded, steps, take_step
from tests.game import Game, outcome
from tests.journal.adventure.test_journeys import days_of
from tests.journal.adventure.test_sites import enter_known_site
from tests.random_play import act_undoably, correction
from tests.released.markup import Element, parse


class Page:
    def __init__(self, game):
        self.game, self.drawn = game, ""

    def parts_after(self, line):
        response = self.game.act("write", text=line, drawn=self.drawn)
        self.drawn, self.answer = outcome(response, "drawn"), response.text
        return set(re.findall(r'data-draw="inside ([\w-]+)"', response.content.decode()))


def test_meeting_someone_does_not_send_the_sheet_again(ilse):
    page = Page(enter_known_site(ilse))
    assert {"sheet", "scene"} <= page.parts_after("/npc Odo") | page.parts_after("/trait Limps")
    sent = page.parts_after("/go east")
    assert {"on-stage", "targets", "map", "steps"} <= sent
    assert not sent & {"sheet", "scene", "rule-options", "company", "owed", "session-note"}


def test_a_step_sends_the_drawing_and_leaves_the_panel_around_it(ilse):
    page = Page(enter_known_site(ilse))
    page.parts_after("/go east")
    sent = page.parts_after("/undo")
    assert {"map-drawing", "map-rooms", "map-note"} <= sent
    assert "map" not in sent


def test_a_part_that_changes_and_changes_back_is_sent_both_times(maud):
    page = Page(maud)
    page.parts_after("/hit")
    for line in ("/hit", "/undo"):
        sent = page.parts_after(line)
        assert sent - {"lately"} == {"hero-bar", "vitals"}


def test_a_hit_sends_only_its_own_line_for_lately_and_undo_sends_them_all(maud):
    page = Page(maud)
    page.parts_after("/trait Limps")
    for _ in range(2):
        assert "lately" not in page.parts_after("/hit")
        assert page.answer.count("?at=") == 1
        assert "lately" in page.parts_after("/undo")


def test_a_purchase_sends_only_the_rows_that_it_changes(ilse):
    page = Page(ilse)
    for line in ("/town", "/purse +900", "/item Rope", "/town market"):
        page.parts_after(line)
    assert {"gear", "market"} <= page.parts_after("/buy rations")
    whole = [row for row in parse(page.answer).all("li") if row["id"] and row.children]
    assert len(whole) == 3  # The rations: on the sheet, for sale and to sell.
    assert "Rope" not in page.answer


def test_a_page_that_has_fallen_behind_gets_every_part(maud):
    page = Page(maud)
    page.parts_after("/hit")
    maud.seen = ""
    assert {"log", "sheet", "scene", "threads"} <= page.parts_after("I wait.")


def test_a_days_travel_moves_the_pin_and_leaves_the_map(maud):
    page, of_the_map = Page(maud), {"map", "map-places", "map-party", "map-words", "map-note"}
    with days_of():
        assert of_the_map & page.parts_after("/journey long") == {"map"}
        assert 'id="map-party"><svg' in " ".join(page.answer.split()).replace("> <", "><")
        sent = page.parts_after("/journey on")
    assert of_the_map & sent == {"map-party", "map-note"}


def test_choosing_a_route_draws_it_over_the_land_that_the_page_has(maud):
    page = Page(maud)
    page.parts_after("/town")
    assert {"map", "map-places"} & page.parts_after("/journey") == {"map-places"}


def queries_of(game, line):
    with CaptureQueriesContext(connection) as made:
        game.act("write", text=line)
    return [query["sql"] for query in made if not re.match("BEGIN|COMMIT|.*SAVEP", query["sql"])]


def test_a_roll_a_hit_and_a_step_make_few_queries(ilse):
    enter_known_site(ilse)
    assert len(queries_of(ilse, "/check athletics 7 [6 6]")) <= 13
    assert len(queries_of(ilse, "/hit")) <= 15
    meeting = queries_of(ilse, "/go east")
    assert len(meeting) <= 23
    assert not [sql for sql in meeting if sql.startswith("SELECT") and "journal_appearance" in sql]


class Tab(Game):
    """Draws each answer into its page, as the browser would."""

    def load(self):
        self.page, self.drawn = parse(self.get("play").text), ""
        self.seen = self.campaign.revision

    def post(self, form, **values):
        response = super().post(form, drawn=self.drawn, **values)
        self.drawn = outcome(response, "drawn")
        for piece in parse(response.text).all("div"):
            way, _, name = piece["data-draw"].partition(" ")
            if way == "inside":
                had = by_id(self.page)
                for row in piece.all("li"):
                    if "data-kept" in row.attributes:
                        kept = had[row["id"]]
                        row.attributes, row.children = kept.attributes, kept.children
                had[name].children = piece.children
            elif way == "on-top":
                lines = by_id(self.page)[name]
                lines.children = [*piece.all("li"), *lines.all("li")][: int(lines["data-most"])]
        return response

    def check(self):
        pages = by_id(self.page), by_id(parse(self.get("play").text))
        for name in sorted(EVERY_PART - {"targets"}):
            drawn, loaded = (outline(page[name]) for page in pages)
            assert drawn == loaded, f"{name}, after {self.entries[-1:]}"


def by_id(page):
    return {element["id"]: element for element in page.all()}


def outline(node):
    if not isinstance(node, Element):
        return node.split()
    if "data-kept" in node.attributes:
        return [node["id"]]
    return [node.tag, node.attributes, *(each for c in node.children for each in outline(c))]


def open_tab(client, player, rules, setting="fantasy"):
    tab = Tab(client, fresh_campaign(player, rules, setting))
    Game(client, tab.campaign).say("It begins.")
    tab.load()
    return tab


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["traits", "skills", "2d6 moves"])
def test_whatever_is_done_or_undone_no_part_is_left_stale(client, player, rules):
    tab, random = open_tab(client, player, rules), Random(rules)
    with seeded(1):
        for _ in range(50):
            act_undoably(tab, random)  # Some of it on other pages, as if in a second tab.
            if str(tab.seen) != str(tab.campaign.revision) or random.random() < 0.2:
                tab.post("write", text=random.choice(["/undo", "/undo", "/redo", "/hit"]))
            tab.check()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "setting"), [("skills", "fantasy"), ("traits", "mystery")])
def test_no_part_is_left_stale_in_an_adventure(client, player, rules, setting):
    tab = open_tab(client, player, rules, setting)
    with seeded(2):
        tab.say("/adventure")
        for count in range(45):
            take_step(tab, steps(tab)[0])
            tab.check()
            if count % 6 == 0:
                for line in ("/undo", "/redo"):
                    tab.say(line)
                    tab.check()
            if count % 20 == 0:
                for npc in tab.campaign.characters.in_play().exclude(role="player")[:2]:
                    tab.act("correct", **correction(tab, npc, name=f"Odo {npc.number} {count}"))
                    tab.check()


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("skills", ["/town", "/town market", "/purse +50", "/buy 2 rations", "/purse -9", "/undo"]),
        ("skills", ["/town", "/town market", "/foe Rat 1", "/undo", "/drop rations", "/undo"]),
        ("skills", ["/item Rope", "/drop rope", "/undo", "/npc Odo", "/play odo", "/play #1"]),
        (
            "skills",
            ["/foe Ogre 9", "/attack [1 6]", "/undo", "/hit ogre", "/ko ogre", "/leave ogre"],
        ),
        ("traits", ["/npc Odo", "/ko", "/consequence", "/undo", "/undo", "/hit odo"]),
        (
            "traits",
            ["/npc Odo", "/play odo", "/hit #1", "/ko #1", "/undo", "/session Two", "/undo"],
        ),
        ("traits", ["/adventure Find my sister vs Harl", "/fate harl dead", "/undo"]),
        ("2d6 moves", ["/roll 2d6", "/define 2d6+1: Forage", "/move forage"]),
    ],
)
def test_no_part_is_left_stale_by_a_change_that_redraws_only_a_few(client, player, rules, lines):
    tab = open_tab(client, player, rules)
    for line in lines:
        tab.say(line)
        tab.check()


def test_a_blow_that_fells_the_hero_works_out_neither_the_sheet_nor_the_gear(ilse):
    ilse.say("/foe Ogre 9")
    sent = Page(ilse).parts_after("/attack [1 6]")  # A new page gets all that is worked out.
    assert ilse.hero.sheet.knocked_out
    assert {"vitals", "scene", "targets"} <= sent
    assert not sent & {"sheet", "gear", "company", "rule-options"}


def test_a_change_of_money_does_not_send_the_gear_again(ilse):
    page = Page(ilse)
    assert "gear" in page.parts_after("/purse +5")
    assert page.parts_after("/purse +5") & {"sheet", "gear", "purse"} == {"purse"}


def test_the_map_in_words_has_the_nearest_places_and_a_link_to_the_rest(maud):
    maud.say("/town")
    for number in range(15):
        maud.say(f"/place Farm {number}")
        maud.say(f"/journey Farm {number}")
    page, places = parse(maud.get("play").text), maud.campaign.regions.get().known().places
    (listed,) = (each for each in page.all("ul") if each["class"] == "region-places")
    assert len(list(listed.all("li"))) == 13 < len(places)
    assert f"All {len(places)} places" in maud.get("play").text
