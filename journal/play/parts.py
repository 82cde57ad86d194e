"""Which parts of the play screen a page already has, so that an answer can leave them out."""

from hashlib import blake2b

_MOST_PARTS = 50


class DrawnParts:
    """A fingerprint of each part, by its id. Each answer lists them, and the page sends them back.

    A page that has just loaded has none, so its first action gets every part that it may affect.
    """

    def __init__(self, listed: str) -> None:
        pairs = (pair.partition(":") for pair in listed.split(maxsplit=_MOST_PARTS)[:_MOST_PARTS])
        self._fingerprints = {part: fingerprint for part, _, fingerprint in pairs}
        self._inner: dict[str, str] = {}
        self._rows: dict[str, str] = {}

    def __str__(self) -> str:
        return " ".join(f"{part}:{each}" for part, each in self._fingerprints.items())

    def forget(self, part: str) -> None:
        """For one that the page is about to change by other means."""
        self._fingerprints.pop(part, None)

    def set_aside(self, part: str, markup: str) -> str:
        """An inner part. Returns what stands for it until the part around it is complete."""
        self._inner[part] = markup
        return _stand_in(part)

    def set_row_aside(self, markup: str) -> str:
        """The same for a row of a long list, which must not be within an inner part."""
        fingerprint = _fingerprint(markup)
        self._rows[fingerprint] = markup
        return _kept_row(fingerprint)

    def to_send(self, part: str, markup: str) -> dict[str, str]:
        """The whole part if it has changed, and otherwise any of its inner parts that have."""
        inner, self._inner = self._inner, {}
        changed = {name: each for name, each in inner.items() if self._draw(name, each)}
        new_rows = self._draw_rows(part)
        if not self._draw(part, markup):
            return changed
        for fingerprint, each in new_rows.items():
            markup = markup.replace(_kept_row(fingerprint), whole_row(each))
        for name, each in inner.items():
            markup = markup.replace(_stand_in(name), each)
        return {part: markup}

    def _draw(self, part: str, markup: str) -> bool:
        """Whether this differs from what the page has there. From now on, the page has it."""
        before = self._fingerprints.get(part)
        self._fingerprints[part] = _fingerprint(markup)
        return self._fingerprints[part] != before

    def _draw_rows(self, part: str) -> dict[str, str]:
        """Those that the page does not have in this part. From now on, it has these and no more."""
        rows, self._rows = self._rows, {}
        had = set(self._fingerprints.pop(f"{part}-rows", "").split(","))
        if rows:
            self._fingerprints[f"{part}-rows"] = ",".join(rows)
        return {fingerprint: each for fingerprint, each in rows.items() if fingerprint not in had}


def whole_row(markup: str) -> str:
    return f'<li id="row-{_fingerprint(markup)}">{markup}</li>'


def _kept_row(fingerprint: str) -> str:
    """In place of this, the page keeps the row that it has."""
    return f'<li id="row-{fingerprint}" data-kept></li>'


def _fingerprint(markup: str) -> str:
    return blake2b(markup.strip().encode(), digest_size=6).hexdigest()


def _stand_in(part: str) -> str:
    """A player's own words are escaped, so they cannot hold one."""
    return f"<!--{part}-->"
