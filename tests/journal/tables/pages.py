"""Using the Tables pages through HTTP."""

import json
from html.parser import HTMLParser
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlencode

from rolls.models import OwnPack
from rolls.names import fold

MINE = "My tables"
OATH = 'St. Éloi\'s 1/2 "Oath"'


class Fields(HTMLParser):
    """What a browser would send for the page's named fields."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and "name" in given:
            self.values[given["name"]] = given.get("value", "")
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        self.select = given.get("name") if tag == "select" else getattr(self, "select", None)
        self.open = given.get("name") if tag == "textarea" else None

    def handle_data(self, data):
        if self.open:
            self.values[self.open], self.open = data.removeprefix("\n"), None


class Editor:
    """One tab with the editor open."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.values = Fields(client.get(url)).values

    def save(self, **changes):
        response = self.client.post(self.url, self.values | changes)
        if response.status_code == 422:
            self.values = Fields(response).values
        return response


class Pages:
    def __init__(self, game):
        self.game, self.client = game, game.client

    def url(self, view, name, pack=MINE):
        return f"{self.game.url(view)}?{urlencode({'pack': pack, 'name': name})}"

    def new(self):
        return Editor(self.client, self.game.url("edit_table"))

    def edit(self, name, pack=MINE, view="edit_table"):
        return Editor(self.client, self.url(view, name, pack))

    def make(self, name, lines, **values):
        assert self.new().save(name=name, lines=lines, **values).status_code == 302

    def roll(self, name, pack=MINE, **values):
        values = {"pack": pack, "name": name, "key": uuid4().hex} | values
        return self.client.post(self.game.url("roll_table"), values)

    def pin(self, name, pack=MINE, pinned="yes"):
        values = {"pack": pack, "name": name, "pinned": pinned}
        return self.client.post(self.game.url("pin_table"), values)

    def switch(self, pack, on):
        return self.client.post(self.game.url("switch_pack"), {"pack": pack, "on": on})

    def bring(self, text="", files=None, *, save=False, **choices):
        values = {
            "text": text,
            "files": [SimpleUploadedFile(name, data) for name, data in (files or {}).items()],
            "choices": json.dumps(choices),
        }
        return self.client.post(
            self.game.url("import_tables"), values | ({"save": 1} if save else {})
        )

    def stored(self, name, pack=MINE):
        return OwnPack.objects.get(name=pack).pack.by_name[fold(name)]

    @property
    def pins(self):
        return [(pin["pack"], pin["name"]) for pin in self.game.campaign.pins]

    @property
    def result(self):
        return self.game.entries[-1].facts.result
