"""A subject's notes. They hold only names, so their mentions are looked up when they are shown."""

import re
from functools import partial
from hashlib import sha256

from django.db.models import Q
from django.utils.safestring import SafeString

from characters.models import Character
from journal import prose
from journal.facts.events import Event
from journal.linking import MAX_MENTIONS, link_mentions, mentionable
from journal.mentions import AT_WORD, BRACKETED, mentioning
from journal.models import Campaign, Page
from journal.world.moments import changing
from journal.world.subjects import address
from rolls.names import fold, matching
from rolls.refusal import Refusal

_RULE = "\n\n---\n\n"
_MENTION = re.compile(f"{BRACKETED.pattern}|{AT_WORD.pattern}")
_Names = list[tuple[int, str]]


def html(campaign: Campaign, notes: str) -> SafeString:
    return prose.html(notes, mentions_in(campaign, notes), partial(address, campaign))


def edition(notes: str) -> str:
    """Tells a tab whether the notes are still those that it began from."""
    return sha256(notes.encode()).hexdigest()[:16]


def save(campaign: Campaign, subject: Character | Page, text: str, begun_from: str) -> bool:
    """False if another tab changed them first. Then both texts are kept, one below the other."""
    if len(_written(text)) > MAX_MENTIONS:
        raise Refusal(f"Notes can mention up to {MAX_MENTIONS} names. Move some to another page.")
    link_mentions(campaign, text, mentions_in(campaign, text))  # New names become pages.
    theirs = subject.notes
    clashed = begun_from != edition(theirs) and theirs not in ("", text)
    if not clashed:
        subject.notes = text
    elif text and not theirs.endswith(_RULE + text):
        subject.notes = theirs + _RULE + text
    subject.save()
    return not clashed


def mentions_in(campaign: Campaign, notes: str) -> dict[str, int]:
    """Subject numbers by folded name. A name that nothing has now may be one that it had."""
    written = set(sorted(_written(notes))[:MAX_MENTIONS])  # An archive's may have more.
    found = _linked(written, mentionable(campaign)) if written else {}
    if unknown := written - found.keys():
        found |= _linked(unknown, _former_names(campaign))
    return found


def follow_rename(campaign: Campaign, page: Page, name: str) -> None:
    """Call before renaming it. No entry records a page's old name, so the notes take the new."""
    known = mentionable(campaign)
    target = mentioning(name).removesuffix("]]")

    def pointed(names: set[str], mention: re.Match[str]) -> str:
        written = mention[1] or mention[3]
        return f"{target}|{mention[2] or written}]]" if fold(written) in names else mention[0]

    own, mentioning_anything = [(page.number, page.name)], Q(notes__regex=r"\[\[|@")
    for kind in (campaign.characters, campaign.pages):
        for subject in kind.filter(mentioning_anything):
            likely = set(_linked(_written(subject.notes), own))
            if names := {n for n, to in _linked(likely, known).items() if to == page.number}:
                subject.notes = _MENTION.sub(partial(pointed, names), subject.notes)
                subject.save()


def _written(notes: str) -> set[str]:
    return {fold(mention[1] or mention[3]) for mention in _MENTION.finditer(notes)} - {""}


def _linked(written: set[str], known: _Names) -> dict[str, int]:
    linked = {}
    for name in written:
        found = matching(name, known, lambda subject: subject[1])
        if len({number for number, _ in found}) == 1 or (found and fold(found[0][1]) == name):
            linked[name] = found[0][0]
    return linked


def _former_names(campaign: Campaign) -> _Names:
    """Those that characters have had, and those of whatever is in the trash or undone."""
    renames = changing(campaign.entries.filter(kind=Event.kind), "name").only("changes", "campaign")
    names = [
        (change.number, name)
        for entry in renames
        for change in entry.ledger
        if (change.on, change.field) == ("character", "name")
        for name in (change.before, change.after)
    ]
    for kind in (campaign.characters, campaign.pages):
        names += kind.exclude(exists=True, trashed_at=None).values_list("number", "name")
    return names
