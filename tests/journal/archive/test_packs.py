from rolls.models import OwnPack
from rolls.tables.packfile import from_document
from tests.factories import UserFactory
from tests.game import Game, text_of
from tests.journal.archive.files import TRAITS, changed, document, exported, imported, upload


def pack(name, *rows, table="Mood"):
    tables = [{"name": table, "rows": list(rows)}]
    return {"format": 1, "name": name, "author": "", "licence": "", "table": tables}


def give(owner, keys):
    (own := OwnPack(owner=owner)).store(from_document(keys))
    return own


def names(owner):
    return sorted(owner.packs.values_list("name", flat=True))


def test_only_the_packs_that_the_campaign_uses_are_in_its_archive(maud, player):
    give(player, pack("Unused", "calm"))
    maud.campaign.own_packs.add(give(player, pack("Used", "calm", table='St. Éloi\'s 1/2 "Oath"')))
    friend = UserFactory()
    imported(exported(maud.campaign), friend)
    assert friend.packs.get().pack == player.packs.get(name="Used").pack


def test_a_pack_that_the_player_already_has_is_used_again(player):
    first, second = imported(TRAITS, player), imported(TRAITS, player)
    assert first.own_packs.get() == second.own_packs.get() == player.packs.get()


def test_another_players_pack_is_neither_used_nor_in_the_way(player):
    theirs = imported(TRAITS, UserFactory()).own_packs.get()
    mine = imported(TRAITS, player).own_packs.get()
    assert (mine.name, mine.owner) == (theirs.name, player)


def test_a_different_pack_of_the_same_name_is_left_alone_and_the_player_is_told(client, player):
    mine = give(player, pack("RIVER country", "calm"))
    assert "this campaign's is “River country (2)”" in text_of(
        client.get(upload(client, TRAITS).url)
    )
    assert OwnPack.objects.get(pk=mine.pk).pack.contents[0].rows[0].text == "calm"
    game = Game(client, player.campaigns.get())
    assert {pin["pack"] for pin in game.campaign.pins} == {"Core", "River country (2)"}
    assert "pike" in game.say('/table "River country (2): On the towpath"').card().lines[0].text


def test_a_pack_that_was_renamed_once_is_not_copied_again(player):
    give(player, pack("River country", "calm"))
    assert imported(TRAITS, player).own_packs.get() == imported(TRAITS, player).own_packs.get()
    assert names(player) == ["River country", "River country (2)"]


def test_calls_from_one_pack_to_another_follow_a_new_name(client, player):
    caller = pack("Caller", "{Weather: Mood}", table="Sky")
    give(player, caller), give(player, pack("Weather", "calm"))
    packs = [caller, pack("Weather", "stormy"), pack("Weather (2)", "foggy")]
    game = Game(client, imported(changed("packs", packs), player))
    assert names(player) == ["Caller", "Caller (2)", "Weather", "Weather (2)", "Weather (3)"]
    assert game.say("/table Sky").card().lines[0].text == "Stormy"


def test_a_pack_cannot_take_the_name_of_one_that_is_built_in(player):
    campaign = imported(changed("packs", [pack("Core", "calm")]), player)
    assert names(player) == ["Core (2)"]
    assert campaign.pins[0] == document()["campaign"]["pins"][0]


def test_a_name_of_full_length_still_has_room_for_its_number(player):
    give(player, pack("é" * 200, "calm"))
    name = imported(changed("packs", [pack("é" * 200, "wild")]), player).own_packs.get().name
    assert name.endswith(" (2)")
    assert len(name) <= 200
