"""Whatever looks like dice, a modifier or a name is applied or refused, never made a label."""

import pytest

from tests.game import outcome


@pytest.mark.parametrize("line", ["/hit the trap springs", "/ko the", "/leave the", '/hit "the"'])
def test_nobody_is_named_by_the_word_the(maud, line):
    maud.say("/npc Odo the Miller")
    assert "There is no character called “the" in maud.refused(line)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("/hit the miller", ""),
        ("/hit the miller falls", "falls"),
        ("/hit odo the trap springs", "the trap springs"),
        ("/hit Odo the Miller: 2d6 bricks", "2d6 bricks"),
    ],
)
def test_a_word_that_does_identify_someone_still_names_them(maud, line, note):
    entry = maud.say("/npc Odo the Miller", line)
    assert (entry.facts.who.name, entry.text) == ("Odo the Miller", note)


def test_a_note_after_a_colon_is_about_the_active_character(maud):
    entry = maud.say("/npc Odo the Miller", "/hit: the trap springs")
    assert (entry.facts.who.name, entry.text) == ("Maud Tarrow", "the trap springs")


@pytest.mark.parametrize("line", ["/close the end", "/tick the bell", "/table the", "/lose a day"])
def test_no_thread_clock_table_or_trait_is_named_by_a_small_word(maud, line):
    maud.say("/thread Find the salt", "/clock 6 The tide")
    assert " called “" in maud.refused(line)


@pytest.mark.parametrize(
    ("amount", "count"),
    [("- 5", 15), ("+ 5", 25), ("−5", 15), ("+1,000", 1020), ("1,000", 1000), ("5", 5)],
)
def test_an_amount_keeps_its_sign_and_its_thousands(maud, amount, count):
    maud.say("/count coins 20", f"/count coins {amount}")
    assert maud.hero.sheet.counters == [{"name": "Coins", "value": count}]


@pytest.mark.parametrize("amount", ["5 + 3", "1 000", "1.5", "2d6", "+2d6", "* 2", "+- 5", "1,00"])
def test_an_amount_that_is_not_one_number_is_refused(maud, amount):
    maud.say("/count coins 20")
    assert maud.refused(f"/count coins {amount}")


def test_a_clock_is_wound_back_by_a_sign_that_stands_apart(maud):
    maud.say("/clock 6 The tide", "/tick +3", "/tick tide - 1", "/tick - 1")
    assert maud.campaign.clocks.get().filled == 1


def test_adding_a_counter_never_overwrites_one(maud):
    maud.say("/count coins 20")
    assert "already a counter called Coins, at 20" in maud.refused(
        form="counter", name="coins", count=0
    )


def test_part_of_a_counters_name_never_sets_it(maud):
    maud.say("/count Fire arrows 3")
    assert 'in quotes: "Arrows"' in maud.refused("/count arrows 20")
    maud.say("/count arrows -1", '/count "arrows" 20', "/count arrows +1")
    assert maud.hero.sheet.rows()[-2:] == [("Fire arrows", "2"), ("Arrows", "21")]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("/roll 1d20+2 vs 15", "1d20+2>=15"),
        ("/roll 2d6 adv", "2d20kh"),
        ("/roll 3d6+5 disadvantage", "2d20kl"),
        ("/roll 4d6 -L", "4d6dl1"),
        ("/roll 4d6 drop lowest two", "4d6dl1"),
        ("/roll 4d6 rr1", "rerolls"),
        ("/roll 5d6 > 5", ">= or <="),
        ("/roll 3d6 e6", "colon"),
        ("/roll 2d6 with advantage", "colon"),
        ("/roll 1d20 to hit +3", "colon"),
        ("/roll 1d20 to hit (adv)", "colon"),
        ("/roll 1d8 and 1d6", "colon"),
        ("/roll 1d20 DC 15", "colon"),
        ("/table npc reaction +2", "several tables"),
        ("/table loot - 1", "d66"),
        ("/table reaction +2 +1", "colon"),
        ("/table reaction +2d6", "colon"),
        ("/table reaction for the bribe +2", "colon"),
        ("/table reaction +5000", "up to 1,000"),
        ("/table loot x3", "colon"),
        ("/table loot 2d6", "colon"),
        ("/ask +2 Is it open?", "colon"),
        ("/ask ++ Is it open?", "colon"),
        ("/ask 75% Is it open?", "colon"),
        ("/check hard + smuggler", "Join"),
        ("/check hard - smuggler", "Join"),
        ("/check hard Cut the net -darkness", "colon"),
        ("/check 9 hard Jump", "colon"),
        ("/hit 2", "colon"),
        ("/heal maud +2", "colon"),
        ("/clock Room 101", "“/clock: Room 101”"),
        ("/npc Harl Level 5", "Give endurance"),
        ("/npc 2d4 bandits", "quotes"),
        ("/trait Hral: Limping", "no character or category called “Hral”"),
    ],
)
def test_what_cannot_be_applied_is_refused_with_a_hint(maud, line, hint):
    assert hint in maud.refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "/check thievery Pick the lock +2",
        "/check thievery Pick the lock DC 13",
        "/check thievery Sneak vs ghoul",
        "/check thievery hard Pick the lock",
        "/check thievery dex str Force it",
        "/check thievery adv",
        "/check thievery + 2",
        "/check thievery dc",
        "/attack ghoul +2",
        "/fight ghoul advantage",
        "/flee +1",
        "/again 13",
        "/foe Troll Level 5 hp 8",
        "/foe Troll Level 5 Level 6",
        "/foe Troll x30",
    ],
)
def test_skills_refuses_options_that_it_would_otherwise_miss(ilse, line):
    ilse.say("/foe Ghoul 2", "/check lore")
    assert ilse.refused(line)


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("/roll 1d20: adv", "adv"),
        ("/roll 2d6: Sword +1", "Sword +1"),
        ("/roll 2d6 - Bribe the guard", "- Bribe the guard"),
        ("/roll 2d6 Keep the door shut", "Keep the door shut"),
        ("/roll 2d6 Distract the one-eyed guard", "Distract the one-eyed guard"),
        ("/table reaction +2 The bribe", "The bribe"),
        ("/table reaction: +2 for the bribe", "+2 for the bribe"),
        ("/check hard Press the advantage home", "Press the advantage home"),
        ("/ask Are there 2d6 of them?", "Are there 2d6 of them?"),
    ],
)
def test_plain_words_and_anything_after_a_colon_stay_a_label(maud, line, label):
    assert maud.say(line).text == label


def test_a_likelihood_may_be_spelt_out(maud):
    entry = maud.say("/ask unlikely Is it open?")
    assert (entry.facts.likelihood, entry.text) == (-1, "Is it open?")


@pytest.mark.parametrize(
    "line",
    [
        "/foe Troll Level 5 AC 8",
        "/foe Troll AC8 lvl 5",
        "/foe Troll, level 5, ac 8",
        "/foe Troll (Level 5) 8",
        "/foe Troll 5 AC 8",
        "/foe Troll: Level 5, AC 8",
    ],
)
def test_a_foes_numbers_may_be_labelled(ilse, line):
    ilse.say(line)
    troll = ilse.character("Troll").sheet
    assert (troll.level, troll.ac, troll.traits) == (5, 8, [])


def test_traits_and_counters_go_to_whoever_is_named_before_the_colon(maud):
    own = maud.hero.values
    maud.say("/npc Harl 3", "/trait Harl: Limping", "/trait harl: gear: A net")
    maud.say("/change harl: limping: Lame", "/lose Harl: net", "/count harl: coins +5")
    assert maud.character("Harl").sheet.rows()[1:] == [("Traits", "Lame"), ("Coins", "5")]
    assert maud.hero.values == own


def test_a_trait_in_quotes_may_have_a_colon(maud):
    maud.say('/trait "Motto: never again"')
    assert maud.hero.sheet.trait_texts[-1] == "Motto: never again"


def test_a_button_for_a_table_that_has_gone_rolls_no_other(maud):
    assert "no table called “Fantasy: setbacks”" in maud.refused('/table "Fantasy: setbacks"')
    assert maud.say('/table "fantasy: dungeon setbacks"').facts.result.name == "Dungeon setbacks"


@pytest.mark.parametrize("line", ["/thread who sold me out?", "/clock 6 Who sold me out?"])
def test_no_two_threads_or_clocks_share_a_name(maud, line):
    maud.say("/thread Who sold me out?", "/thread Find the salt")
    assert "already a thread called" in maud.refused(line)
    assert "already in the world" in maud.refused("/rename salt: Who sold me out?")
    maud.say("/close sold")
    assert "/reopen" in maud.refused(line)


def test_a_clock_that_was_put_away_starts_over_under_its_name(maud):
    maud.say("/clock 6 The tide", "/tick +6", "/close tide", "/clock 4 The tide")
    assert list(maud.campaign.clocks.values_list("status", "filled", "segments")) == [
        ("open", 0, 4)
    ]
    assert outcome(maud.act("write", text="/undo"), "notice") == "Undone: New clock: The tide"
    assert maud.campaign.clocks.get().filled == 6


@pytest.mark.parametrize("command", ["/enter", "/play", "/hit"])
def test_a_name_that_is_cut_short_is_refused_with_those_that_begin_so(maud, command):
    maud.say("/npc Odo", "/npc Harla Quinn", "/leave harla")
    refusal = maud.refused(f"{command} quin")
    assert "Try Harla Quinn." in refusal
    assert ("For a note" in refusal) == (command == "/hit")


def test_of_two_who_share_a_name_the_one_who_is_away_enters_and_the_one_here_is_hit(maud):
    maud.say("/npc Emeka Brandt", "/leave emeka", "/npc Zoë Brandt")
    assert maud.say("/hit brandt").card().title == "Zoë Brandt takes a hit"
    assert maud.say("/enter brandt").card().title == "Emeka Brandt enters the scene"


def test_turning_to_an_npc_is_told_in_plain_words(maud):
    card = maud.say("/npc Odo", "/play odo").card()
    assert (card.title, card.changes) == ("The story turns to Odo", ())
