import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from journal.archive import write_archive
from tests.journal.archive.files import exported, timeless

pytestmark = pytest.mark.django_db(transaction=True)


def test_play_goes_on_during_an_export_and_none_of_it_gets_into_the_file(maud):
    maud.say("/npc Odo 2", "The wheel has stopped.")
    before, played = exported(maud.campaign), []

    def play():
        try:
            return maud.say("/hit", "/npc Harl 3", "/session")
        finally:
            connections.close_all()

    class Interrupted(io.BytesIO):
        def write(self, content):
            if b'": [' in content:  # At the start of each list.
                played.append(other_tab.submit(play).result(timeout=20))
            return super().write(content)

    with ThreadPoolExecutor(1) as other_tab:
        write_archive(maud.campaign, file := Interrupted())
    assert len(played) >= 8
    assert timeless(file.getvalue()) == timeless(before)
    assert b"Harl" in exported(maud.campaign)


def test_play_goes_on_after_an_export_that_failed_halfway(maud):
    class Full(io.BytesIO):
        def write(self, content):
            if b"wheel" in content:
                raise OSError("No space left on device")

    maud.say("The wheel has stopped.")
    with pytest.raises(OSError, match="No space"):
        write_archive(maud.campaign, Full())
    assert maud.say("/hit").number == 2
