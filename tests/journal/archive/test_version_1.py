import json
import re

import pytest

from characters.models import Character
from journal.archive import records
from journal.interfaces.facts import KINDS
from journal.interfaces.game import GAMES
from journal.interfaces.tracked import TRACKED, subject_kinds
from journal.models import Campaign, Clock, Entry, Page, Picture, Session, Thread, Version
from tests.game import Game, text_of
from tests.journal.archive.files import (
    SKILLS,
    TRAITS,
    document,
    exported,
    imported,
    step_all,
)


def record_of(kind):
    return records.subject_record(TRACKED[kind], GAMES["skills"])


@pytest.fixture
def salt(client, player):
    return Game(client, imported(TRAITS, player))


@pytest.fixture
def barrow(client, player):
    return Game(client, imported(SKILLS, player))


def test_the_fixtures_hold_every_kind_of_entry_and_every_part_of_the_format():
    entries = document(TRAITS)["entries"] + document(SKILLS)["entries"]
    changes = [change for entry in entries for change in entry["changes"]]
    kinds = {entry["kind"] for entry in entries}
    assert len(kinds) == 15  # As many as that release had.
    assert kinds <= set(KINDS)
    assert {entry["effect"] for entry in entries} == set(Entry.Effect.values)
    assert {c["on"] for c in changes} == {"campaign", "session", "character", "thread", "clock"}
    assert all(document(TRAITS).values())
    keys = records.EntryRecord.model_fields.keys() - {"starred"}  # That release had no stars.
    assert all(any(entry[key] for entry in entries) for key in keys)


@pytest.mark.parametrize(
    ("model", "record", "elsewhere"),
    [
        (Campaign, records.CampaignRecord, "owner revision rulebook_stamp share_token trashed_at"),
        (Session, records.SessionRecord, "campaign"),
        (Character, record_of("character"), "campaign folded name_key"),
        (Page, record_of("page"), "campaign folded name_key"),
        (Thread, record_of("thread"), "campaign folded name_key"),
        (Clock, record_of("clock"), "campaign folded name_key"),
        (Picture, records.PictureRecord, "campaign media_type width height"),
        (Version, records.VersionRecord, "entry"),
        (
            Entry,
            records.EntryRecord,
            "campaign data has_changes folded words is_roll d6_faces chance succeeded",
        ),
    ],
)
def test_no_field_of_a_model_is_left_out_of_the_archive_unawares(model, record, elsewhere):
    fields = {field.name for field in model._meta.concrete_fields}
    assert fields - set(record.model_fields) == {"id", *elsewhere.split()}


@pytest.mark.parametrize("fixture", [TRAITS, SKILLS])
def test_a_version_1_archive_is_exported_again_with_all_that_it_held(fixture, player):
    old, again = document(fixture), json.loads(exported(imported(fixture, player)))
    assert again["version"] == 2
    for key in ("sessions", "pictures"):
        assert again[key] == old[key]
    assert again["threads"] == [t | {"track": "", "rank": "", "ticks": 0} for t in old["threads"]]
    for was, now in zip(old["entries"], again["entries"], strict=True):
        reshaped = {"facts": None, "changes": None}  # tests/released holds these to their words.
        assert now | reshaped == was | reshaped | {"starred": False}
    for was, now in zip(old["characters"], again["characters"], strict=True):
        flat = now | now.pop("values")
        assert len(flat.keys() & was.keys()) >= 16
        assert all(flat[key] == was[key] for key in flat.keys() & was.keys())


def test_the_traits_archive_opens_with_its_story_world_and_trash(salt):
    campaign = salt.campaign
    page = text_of(salt.get("play")) + text_of(salt.get("older", salt.entries[-1].number))
    for words in ("Is Odo inside?", "Yes, but…", "שלום, 竜, 🐐", "11 against Hard 9", "Downriver"):
        assert words in page
    for words in ("A false start", "A paragraph for the trash", "The estuary", "Harl"):
        assert words not in page
    assert [entry.number for entry in salt.entries[3:6]] == [4, 28, 5]
    assert [v.text for v in campaign.entries.get(number=4).versions.all()] == [
        "The wheel has stoped."
    ]
    assert (salt.hero.name, salt.hero.notes) == ("Odo", "Owes everyone.")
    assert salt.character("Maud Tarrow").sheet.count("Coins") == 12
    assert campaign.pages.get().notes == "Oak, and older than the mill."
    assert salt.get("picture", salt.hero.picture)["Content-Type"] == "image/jpeg"
    assert salt.say("/table Bargee").card().lines[0].text == "Old Sedge"


def test_the_traits_archive_can_be_redone_to_its_end_and_undone_to_its_start(salt):
    assert step_all(salt, "/redo") == 2
    assert salt.campaign.current_session().title == "The estuary"
    end = salt.sheets()
    assert step_all(salt, "/undo") == 28
    hero = salt.hero
    assert (hero.name, hero.sheet.endurance, hero.sheet.counters, len(hero.sheet.traits)) == (
        "Maud Tarrow",
        3,
        [],
        4,
    )
    assert not salt.entries
    assert not salt.campaign.threads.in_play()
    assert step_all(salt, "/redo") == 28
    assert salt.sheets() == end


def test_the_skills_archive_opens_in_its_fight_and_can_be_undone_to_its_start(barrow):
    hero = barrow.hero
    assert (
        hero.sheet.level,
        hero.sheet.xp,
        hero.sheet.ac,
        hero.sheet.endurance,
        hero.sheet.rank("lore"),
    ) == (2, 5, 8, 2, 1)
    assert hero.sheet.marks == ["athletics failure", "thievery failure"]
    assert barrow.campaign.stage[str(barrow.character("Ghoul").number)] == {"1": -1}
    assert "Victory" in text_of(barrow.get("play"))
    assert step_all(barrow, "/undo") == 12
    hero = barrow.hero
    assert (
        hero.sheet.level,
        hero.sheet.xp,
        hero.sheet.ac,
        hero.sheet.endurance,
        hero.sheet.marks,
    ) == (1, 0, 6, 3, [])
    assert (hero.sheet.stat("str"), hero.sheet.rank("thievery"), hero.sheet.rank("lore")) == (
        1,
        2,
        0,
    )


def test_the_manual_names_every_key_and_its_example_can_be_imported(player):
    manual = (TRAITS.parents[3] / "docs/archive.md").read_text(encoding="utf-8")
    schemas = [value for name, value in vars(records).items() if name.endswith("Record")]
    schemas += [records.outline_record(), *(record_of(kind.key) for kind in subject_kinds())]
    keys = {key for schema in (*schemas, *KINDS.values()) for key in schema.model_fields}
    keys |= GAMES["skills"].sheet.fields.keys()
    assert {key for key in (*keys, *KINDS) if not re.search(f'[`"]{key}[`"]', manual)} == set()
    example = json.loads(manual.split("```json")[1].split("```")[0])
    today = json.loads(exported(imported(TRAITS, player)))
    today["entries"][17] = example
    entry = imported(today, player).entries.get(number=18)
    assert entry.card().gist == "Maud Tarrow takes a hit · endurance 3 → 2"
