"""Changing the page after the fact. None of this touches a die or a sheet."""

from django.db.models import F

from journal.entries.linking import link_mentions, link_prose, with_plain_link
from journal.entries.story import Prose, SceneStart, SessionStart
from journal.ledger.turn import Turn
from journal.models import Campaign, Entry, Session
from journal.models.entry import PAGE_ORDER, SPACING, beside
from journal.play.actions.story import optional_title, write
from journal.text.line import checked_text
from rolls.refusal import Refusal
from solorpg.saving import save_new


def edit(campaign: Campaign, entry: Entry, text: str, edition: int) -> bool:
    """False if another tab edited it first. Either way, both texts are kept."""
    if entry.kind in (SceneStart.kind, SessionStart.kind):
        text = optional_title(text)
    if entry.kind == Prose.kind and not text.strip():
        raise Refusal("There is nothing left of this entry. To remove it, choose Delete.")
    if checked_text(text) == entry.text:
        return True
    if edition != entry.edition:
        entry.versions.create(text=text)
        return False
    entry.versions.create(text=entry.text)
    if entry.kind == Prose.kind:
        mentions = link_prose(campaign, text, entry.mentions, was=entry.text)
    else:
        mentions = link_mentions(campaign, text, entry.mentions)
    entry.text, entry.edition = text, entry.edition + 1
    entry.derive()
    _save_with_mentions(entry, mentions)
    if entry.kind == SessionStart.kind and entry.session:
        entry.session.title = text
        entry.session.save()
    return True


def set_plain_link(campaign: Campaign, entry: Entry, name: str, *, linked: bool) -> None:
    mentions = with_plain_link(campaign, entry.text, entry.mentions, name, linked=linked)
    _save_with_mentions(entry, mentions)


def _save_with_mentions(entry: Entry, mentions: dict[str, int]) -> None:
    entry.mentions = mentions
    entry.save()
    entry.appearances.all().delete()
    save_new(entry.new_appearances())


def rename_session(campaign: Campaign, session: Session, title: str) -> None:
    session.title = optional_title(title)
    session.save()
    if opening := session.entries.filter(kind=SessionStart.kind).first():
        edit(campaign, opening, title, opening.edition)


def insert(turn: Turn, neighbour: Entry, text: str, *, after: bool) -> Entry:
    if not after and neighbour.kind == SessionStart.kind:
        raise Refusal("Nothing comes before a session's start. Write after the entry above it.")
    entry = write(turn, text)
    neighbour.refresh_from_db()
    _place(turn.campaign, entry, neighbour, after=after)
    return entry


def move(campaign: Campaign, entry: Entry, *, down: bool) -> Entry:
    """Past its neighbour on the page, which is returned. It may cross into another session."""
    if entry.kind == SessionStart.kind:
        raise Refusal("A session's start stays where it is. Move the entries around it instead.")
    page = campaign.entries.on_page()
    neighbour = page.after(entry).first() if down else page.before(entry).last()
    if neighbour is None:
        raise Refusal(f"It is already the {'last' if down else 'first'} entry.")
    if down or neighbour.kind != SessionStart.kind:
        _place(campaign, entry, neighbour, after=down)
        return neighbour
    sessions = campaign.sessions.filter(trashed_at=None, pk__lt=neighbour.session_id or 0)
    if (earlier := sessions.last()) is None:
        raise Refusal("It is already at the start of the first session.")
    last = earlier.entries.order_by(*PAGE_ORDER).last()
    if last:
        _place(campaign, entry, last, after=True)
    else:
        campaign.entries.filter(pk=entry.pk).update(session=earlier)
    return neighbour


def set_aside(entry: Entry, *, aside: bool) -> None:
    entry.aside = aside
    entry.save(update_fields=["aside"])


def star(entry: Entry, *, starred: bool) -> None:
    entry.starred = starred
    entry.save(update_fields=["starred"])


def _place(campaign: Campaign, entry: Entry, neighbour: Entry, *, after: bool) -> None:
    # Entries in the trash keep their places too, for when they are restored.
    others = campaign.entries.filter(session=neighbour.session_id).exclude(pk=entry.pk)
    others = others.order_by(*PAGE_ORDER)
    above = neighbour if after else others.filter(beside(neighbour, "lt")).last()
    below = others.filter(beside(neighbour, "gt")).first() if after else neighbour
    high = below.position if below else (campaign.last_entry + 1) * SPACING
    low = above.position if above else high - 2 * SPACING
    if above and high - low < 2:
        up_to = others.filter(beside(below, "lt")) if below else others
        up_to.update(position=F("position") - SPACING)
        low -= SPACING
    entry.session_id, entry.position = neighbour.session_id, (low + high) // 2
    entry.save(update_fields=["session", "position"])
