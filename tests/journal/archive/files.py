"""Archives for the tests to write, read and tamper with."""

import io
import json
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from journal.archive import read_archive, write_archive

# Written by the first release. Never edit these or write them afresh: players hold their like.
TRAITS = Path(__file__).with_name("version-1-traits.json")
SKILLS = Path(__file__).with_name("version-1-skills.json")


def exported(campaign):
    write_archive(campaign, file := io.BytesIO())
    return file.getvalue()


def timeless(content):
    return re.sub(rb'"exported_at": "[^"]*"', b"", content, count=1)


def as_bytes(archive):
    if isinstance(archive, Path):
        return archive.read_bytes()
    return archive if isinstance(archive, bytes) else json.dumps(archive).encode()


def imported(archive, owner):
    return read_archive(io.BytesIO(as_bytes(archive)), owner).campaign


def upload(client, archive):
    file = SimpleUploadedFile("campaign.json", as_bytes(archive))
    return client.post(reverse("import_campaign"), {"archive": file})


def document(path=TRAITS):
    return json.loads(path.read_bytes())


def changed(path, value, source=TRAITS):
    """A fixture with one value replaced. `path` is like "entries.4.facts"."""
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    holder = archive = document(source)
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return archive


def step_all(game, line):
    """Undo or redo as far as it goes, and count the steps."""
    steps = 0
    while (status := game.post("write", text=line).status_code) == 200:
        steps += 1
    assert status == 422
    return steps
