"""A subject's notes, whose mentions are bound and whose earlier texts are kept on saving."""

from functools import partial
from hashlib import sha256

from django.utils.safestring import SafeString

from characters.models import Character
from journal.entries.linking import MAX_MENTIONS, link_prose, with_plain_link
from journal.models import Campaign, Page
from journal.text import prose
from journal.world.subjects import address
from rolls.refusal import Refusal

_RULE = "\n\n---\n\n"


def html(campaign: Campaign, subject: Character | Page) -> SafeString:
    return prose.html(subject.notes, subject.mentions, partial(address, campaign))


def edition(notes: str) -> str:
    """Tells a tab whether the notes are still those that it began from."""
    return sha256(notes.encode()).hexdigest()[:16]


def save(campaign: Campaign, subject: Character | Page, text: str, begun_from: str) -> bool:
    """False if another tab changed them first. Then both texts are kept, one below the other."""
    theirs = subject.notes
    clashed = begun_from != edition(theirs) and theirs not in ("", text)
    if not clashed:
        replace(campaign, subject, text, subject.mentions)
    elif text and not theirs.endswith(_RULE + text):
        subject.mentions |= _bind(campaign, text, theirs, subject.mentions)
        subject.notes = theirs + _RULE + text
        subject.save()
    return not clashed


def replace(
    campaign: Campaign, subject: Character | Page, text: str, linked: dict[str, int]
) -> None:
    """Names that are already `linked` keep their subjects."""
    mentions = _bind(campaign, text, subject.notes, linked)
    if text != subject.notes:
        keep_version(campaign, subject, subject.notes)
    subject.notes, subject.mentions = text, mentions
    subject.save()


def unlink(campaign: Campaign, subject: Character | Page, name: str) -> None:
    """For a name that linked by itself."""
    subject.mentions = with_plain_link(
        campaign, subject.notes, subject.mentions, name, linked=False
    )
    subject.save()


def keep_version(campaign: Campaign, subject: Character | Page, text: str) -> None:
    """A text that is kept already moves to the top, so that a retry does not double it."""
    if text:
        versions = campaign.subject_versions
        versions.filter(subject=subject.number, picture=None, notes=text).delete()
        versions.create(subject=subject.number, notes=text, mentions=subject.mentions)


def _bind(campaign: Campaign, text: str, was: str, linked: dict[str, int]) -> dict[str, int]:
    if len(prose.written_names(text)) > MAX_MENTIONS:
        raise Refusal(f"Notes can mention up to {MAX_MENTIONS} names. Move some to another page.")
    return link_prose(campaign, text, linked, was)
