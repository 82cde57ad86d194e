"""What release 1.0 stored opens whole, reads as it did, and can be undone and redone."""

import gzip
import json
import os
import subprocess
import tomllib
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from benchmarks.server import Installation, Player
from tests.released.looking import Look

FROZEN = Path(__file__).parent / "1.0"
CAMPAIGNS = {"traits": 1, "skills": 2}
POSTGRESQL = os.environ.get("SOLORPG_DATABASE_URL", "")
# Where today's wording differs on purpose: {"as release 1.0 had it": "as it is now"}.
REWORDED = {
    # A felled foe's own change came last and unnamed, and so read as the hero's.
    f"out of the action · Ilse: {gains} · endurance {had} → 0": (
        f"out of the action · {foe}: endurance {had} → 0 · Ilse: {gains}"
    )
    for foe, had, gains in (
        ("Wolf", 1, "XP 0 → 1"),
        ("Ogre", 5, "XP 10 → 14"),
        ("Imp", 2, "endurance 3 → 4, full endurance 4 → 5, Level 2 → 3, XP 14 → 15"),
    )
} | {
    # Gear has a list of its own, and a shield is an item in it.
    "Gear and traits": "Traits",
    "takes up a shield": "gains “Shield”",
}

each_rule_set = pytest.mark.parametrize("rules", CAMPAIGNS)


def thawed(name):
    return gzip.decompress((FROZEN / f"{name}.gz").read_bytes())


def seen_in_1_0(rules):
    seen = (FROZEN / f"seen-{rules}.json").read_text("utf-8")
    for old, new in REWORDED.items():
        seen = seen.replace(old, new)
    return json.loads(seen)


def psql(url, sql):
    command = ["psql", "--quiet", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(command, input=sql, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture
def new():
    """An installation that has never been run, on the database that the suite runs on."""
    if not POSTGRESQL:
        with Installation() as installation:
            yield installation
        return
    name = f"released_{uuid4().hex}"
    psql(POSTGRESQL, f"CREATE DATABASE {name}".encode())
    with Installation(DATABASE_URL=urlsplit(POSTGRESQL)._replace(path=name).geturl()) as made:
        yield made
    psql(POSTGRESQL, f"DROP DATABASE {name} WITH (FORCE)".encode())


@pytest.fixture
def old(new):
    """An installation as release 1.0 left it."""
    if POSTGRESQL:
        psql(new.env["SOLORPG_DATABASE_URL"], thawed("postgresql.sql"))
    else:
        new.data.mkdir()
        new.database.write_bytes(thawed("solorpg.sqlite3"))
    return new


@contextmanager
def signed_in(installation):
    with installation.serving() as server:
        ada = Player(server)
        assert ada.sign_in("Ada").status == 302
        yield ada


def import_archive(installation, content):
    (installation.folder / "archive.json").write_bytes(content)
    return int(installation.run("import_campaign", "archive.json").split()[-1])


def assert_state(look, state):
    assert {key: look.panels() if key == "panels" else look.sheet(key) for key in state} == state


def assert_reads_as_it_did(look, seen):
    cards = look.cards()
    assert cards == seen["cards"]
    assert list(cards) == list(seen["cards"])
    assert_state(look, seen["state"])
    assert {number: look.subject(number) for number in seen["subjects"]} == seen["subjects"]
    assert look.trash() == seen["trash"]
    for number, was in seen["editors"].items():
        editor = look.editor(number)
        assert (editor["text"], editor["versions"]) == (was["text"], was["versions"])
        assert set(editor["buttons"]) >= set(was["buttons"]), f"entry {number}"
    for words, hits in seen["searches"].items():
        for kind, found in look.search(words).items():
            assert set(found) >= set(hits[kind]), f"{kind} with “{words}”"


def assert_redoes_to_the_end_and_undoes_to_the_start(look, seen):
    """Each step is frozen with only what it changed. The rest is compared at either end."""
    state = dict(seen["state"])
    for direction in ("/redo", "/undo"):
        for changed in (changed for line, changed in seen["steps"] if line == direction):
            assert look.step(direction)
            assert_state(look, changed)
            state |= changed
        assert not look.step(direction)
        assert_state(look, state)


@each_rule_set
def test_a_database_reads_as_it_did_and_undo_works_across_the_upgrade(old, rules):
    with signed_in(old) as ada:
        look, seen = Look(ada, CAMPAIGNS[rules]), seen_in_1_0(rules)
        assert_reads_as_it_did(look, seen)
        assert_redoes_to_the_end_and_undoes_to_the_start(look, seen)


def test_a_name_from_before_the_upgrade_is_still_taken(old):
    with signed_in(old) as ada:
        look = Look(ada, CAMPAIGNS["traits"])
        hero, _ = look.panels()["playing"]
        assert "already in the world" in ada.say(f"/place {hero.upper()}").text


@each_rule_set
def test_an_archive_reads_as_it_did_and_can_be_undone(new, rules):
    new.add_player("Ada")
    campaign = import_archive(new, thawed(f"{rules}.json"))
    with signed_in(new) as ada:
        look, seen = Look(ada, campaign), seen_in_1_0(rules)
        assert_reads_as_it_did(look, seen)
        assert_redoes_to_the_end_and_undoes_to_the_start(look, seen)


def test_a_backup_is_restored_and_reads_as_it_did():
    with Installation() as installation:
        (installation.folder / "old.backup").write_bytes(thawed("solorpg.backup"))
        installation.run("restore", "old.backup")
        with signed_in(installation) as ada:
            for rules, campaign in CAMPAIGNS.items():
                assert_reads_as_it_did(Look(ada, campaign), seen_in_1_0(rules))


@each_rule_set
def test_an_upgraded_campaign_comes_back_from_an_archive_of_today(old, rules):
    old.run("export_campaign", CAMPAIGNS[rules], "--format", "json", "-o", "today.json")
    campaign = import_archive(old, (old.folder / "today.json").read_bytes())
    with signed_in(old) as ada:
        assert_reads_as_it_did(Look(ada, campaign), seen_in_1_0(rules))


def test_the_share_link_the_pack_and_a_deleted_campaign_outlast_the_upgrade(old):
    links = json.loads((FROZEN / "share-links.json").read_text())
    with old.serving() as server:
        shared = Player(server).get(links["postgresql" if POSTGRESQL else "sqlite"] + "1/")
        assert shared.status == 200
        assert "The fog lifts." in shared.text

        ada = Player(server)
        ada.sign_in("Ada")
        assert "A deleted campaign" in ada.get("/trash/").text
        assert_has_the_pack(ada, 1)
        for campaign in CAMPAIGNS.values():
            ada.open(campaign)
            assert "A heron" in ada.say('/table "River country: Omens" [1 1]').text


def test_a_pack_file_is_imported_whole(new):
    new.add_player("Ada")
    campaign = new.demo()
    new.run("import_tables", FROZEN / "river-country.toml")
    with signed_in(new) as ada:
        assert_has_the_pack(ada, campaign)


def assert_has_the_pack(player, campaign):
    download = player.get(f"/campaigns/{campaign}/tables/download/?pack=River+country")
    assert download.status == 200
    pack = tomllib.loads((FROZEN / "river-country.toml").read_text("utf-8"))
    del pack["format"]
    assert set(leaves(tomllib.loads(download.text))) >= set(leaves(pack))


def leaves(value, path=()):
    """Each plain value with its path. A later format may add keys, and spell a row out in full."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, path if key == "text" else (*path, key))
    else:
        yield path, value
