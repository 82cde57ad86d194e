import shutil
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from benchmarks.server import Player
from solorpg.backups import shelf
from tests.solorpg.players import refusal, sql

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations VALUES (999, 'journal', '9999_later', '2099-01-01')"
)
TEXTS = "SELECT text FROM journal_entry ORDER BY number"


def snapshots(installation, kind):
    return sorted((installation.data / "backups").glob(f"*-{kind}.sqlite3"))


def damage(file):
    """In the middle of the journal, so that the file still opens."""
    ((page,),) = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'journal_entry'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)


def test_backup_during_play_is_restored_and_what_it_replaces_is_set_aside(installation):
    backup = installation.folder / "St. Éloi's #1?.backup"
    with installation.serving() as server:
        player = Player(server)
        player.open(1)
        player.say("Before the backup.")
        installation.run("backup", "-o", backup)
        player.say("After the backup.")
        assert "Stop it first" in refusal(installation, "restore", backup)
        server.kill()  # Which leaves the newest entries in the write-ahead log.
    aside = installation.run("restore", backup).split()[-1]
    assert sql(installation.database, TEXTS)[-1] == ("Before the backup.",)
    installation.run("restore", aside)
    assert sql(installation.database, TEXTS)[-1] == ("After the backup.",)


def test_day_of_play_leaves_one_snapshot_however_often_the_server_starts(installation):
    with installation.serving() as server:
        assert "Not yet" in Player(server).get("/settings/").text
    assert not snapshots(installation, "daily")
    for line in ("First.", "Second."):
        with installation.serving() as server:
            player = Player(server)
            player.open(1)
            player.say(line)
    first, *later = snapshots(installation, "daily")
    assert sql(first, TEXTS)[-1] == ("First.",)
    assert all(other.name[:10] != first.name[:10] for other in later)  # Midnight may have passed.


def test_settings_page_says_where_the_data_is_and_backs_it_up(installation):
    with installation.serving() as server:
        player = Player(server)
        assert str(installation.database) in player.get("/settings/").text
        player.post("/settings/backup/", {})
        page = player.get("/settings/").text
    assert str(snapshots(installation, "manual")[0]) in page
    assert "Not yet" not in page


def test_failed_backup_is_shown_and_does_not_stop_play(installation):
    (installation.data / "backups").write_text("A file, where the folder should be.")
    with installation.serving() as server:
        player = Player(server)
        player.open(1)
        assert player.say("Still playing.").status == 200
        player.post("/settings/backup/", {})
        assert "The backup failed" in player.get("/settings/").text
    assert "Today's backup failed" in server.log.read_text()


def test_recent_days_and_the_first_of_recent_months_are_kept(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    sql(source := tmp_path / "source", "CREATE TABLE story (line)")
    (tmp_path / "backups").mkdir()
    (own := tmp_path / "backups" / "before-the-finale.sqlite3").touch()
    days = [datetime(2025, 1, 5, tzinfo=UTC) + timedelta(days=10 * n) for n in range(50)]
    for day in days:
        with (
            patch("django.utils.timezone.now", return_value=day),
            patch("solorpg.backups.shelf.live_database", return_value=source),
        ):
            shelf.take("daily")
    firsts = {day for day in days if day.day <= 10 and day >= datetime(2025, 6, 1, tzinfo=UTC)}
    assert len(firsts) == 12
    assert {snapshot.taken_at for snapshot in shelf.snapshots()} == firsts | set(days[-7:])
    assert own.exists()


@pytest.mark.parametrize("command", ["migrate", "demo"])
def test_snapshot_comes_before_a_migration_and_only_then(installation, command):
    installation.run(command)
    assert not snapshots(installation, "upgrade")
    sql(installation.database, "DROP TABLE django_session")
    sql(installation.database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    installation.run(command)
    (before,) = snapshots(installation, "upgrade")
    table = "SELECT name FROM sqlite_master WHERE name = 'django_session'"
    assert not sql(before, table)
    assert sql(installation.database, table)


def test_newer_database_is_refused_untouched_but_can_be_backed_up(installation):
    sql(installation.database, FROM_THE_FUTURE)
    sql(installation.database, "PRAGMA journal_mode=DELETE")
    before = installation.database.read_bytes()
    for command in (["migrate"], ["demo"], ["serve", "--no-browser", "--port", 0]):
        assert "newer solorpg" in refusal(installation, *command)
    installation.run("backup", "-o", "newer")
    assert "newer solorpg" in refusal(installation, "restore", "newer")
    assert installation.database.read_bytes() == before


def test_restore_checks_the_file_first(installation):
    folder, before = installation.folder, installation.database.read_bytes()
    (folder / "text").write_text("Not a database. " * 100)
    (folder / "empty").touch()
    (folder / "cut").write_bytes(before[: len(before) // 2])
    sql(folder / "other", "CREATE TABLE recipes (name)")
    shutil.copy(installation.database, folder / "damaged")
    damage(folder / "damaged")
    for name in ("text", "empty", "cut", "other", "damaged"):
        assert "Nothing was changed" in refusal(installation, "restore", name)
    assert "no file" in refusal(installation, "restore", "missing")
    assert installation.database.read_bytes() == before


def test_damaged_database_never_replaces_a_good_backup_and_can_be_restored_over(installation):
    texts, good = sql(installation.database, TEXTS), installation.folder / "good"
    installation.run("backup", "-o", good)
    damage(installation.database)
    assert "good.damaged" in refusal(installation, "backup", "-o", good)
    assert good.with_suffix(".damaged").read_bytes() == installation.database.read_bytes()
    installation.database.write_bytes(b"rubbish" * 1000)
    assert "solorpg restore" in refusal(installation, "demo")
    installation.run("restore", good)
    assert sql(installation.database, TEXTS) == texts


def test_backup_refuses_a_place_that_will_not_do(installation, empty):
    assert "database itself" in refusal(installation, "backup", "-o", installation.database)
    assert "is a folder" in refusal(installation, "backup", "-o", ".")
    assert "no folder" in refusal(installation, "backup", "-o", "nowhere/file")
    assert "nothing to back up" in refusal(empty, "backup", "-o", "file")
