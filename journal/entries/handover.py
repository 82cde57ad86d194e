"""A page that a link made turns out to be a character, who takes over the links to it."""

from journal.entries.events import Event
from journal.entries.names import those_called
from journal.models import Appearance, Campaign, Entry, Page
from rolls.names import fold


def page_made_by_link(campaign: Campaign, name: str) -> Page | None:
    """The page of this name, unless the player has said what kind of page it is."""
    numbers = [page.number for page in those_called(campaign, Page, name)]
    if not numbers:
        return None
    things = campaign.pages.filter(number__in=numbers, kind=Page.Kind.THING)
    declared = campaign.appearances.filter(
        subject__in=numbers, entry__kind=Event.kind, entry__data__event="new_thing"
    )
    return None if declared.exists() else things.first()


def handover_in(entry: Entry) -> tuple[int, int] | None:
    """The numbers of the page that the entry put away, and of the character who replaced it."""
    pages = [c for c in entry.ledger if (c.on, c.field, c.after) == ("page", "trashed", True)]
    for change in entry.ledger:
        for page in pages:
            is_new_character = (change.on, change.field) == ("character", "exists")
            if is_new_character and fold(change.name) == fold(page.name):
                return page.number, change.number
    return None


def move_links(campaign: Campaign, old: int, new: int) -> None:
    """Make whatever mentions one subject mention the other."""

    def moved(mentions: dict[str, int]) -> dict[str, int]:
        return {name: new if number == old else number for name, number in mentions.items()}

    appearing = campaign.appearances.filter(subject=old).values("entry")
    entries = list(Entry.objects.filter(pk__in=appearing).exclude(mentions={}))
    for entry in entries:
        entry.mentions = moved(entry.mentions)
    Entry.objects.bulk_update(entries, ["mentions"], batch_size=200)
    Appearance.objects.filter(entry__in=entries).delete()
    Appearance.objects.bulk_create(each for entry in entries for each in entry.new_appearances())

    for with_notes in (campaign.characters, campaign.pages, campaign.subject_versions):
        for key, mentions in list(with_notes.exclude(mentions={}).values_list("pk", "mentions")):
            if old in mentions.values():
                with_notes.filter(pk=key).update(mentions=moved(mentions))
