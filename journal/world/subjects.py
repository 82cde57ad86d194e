"""Finding any subject by its number, and the few words that tell what it is."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.http import Http404
from django.urls import reverse

from characters.models import Character
from characters.subject import Subject, SubjectQuerySet
from journal.interfaces.cards import OPENING_READ, Card
from journal.interfaces.tracked import SubjectKind, subject_kind_of, subject_kinds
from journal.models import Campaign, Page
from rolls.refusal import Refusal


def every_kind(campaign: Campaign) -> list[SubjectQuerySet]:
    return [kind.of(campaign).defer("folded") for kind in subject_kinds()]


def numbered(campaign: Campaign, number: int) -> Subject | None:
    """Even if it is in the trash or undone. None if it has been destroyed."""
    if not 1 <= number <= campaign.last_subject:
        raise Http404
    found = (kind.find(campaign, number) for kind in subject_kinds())
    return next(filter(None, found), None)


def in_play(campaign: Campaign, number: int) -> Subject:
    subject = numbered(campaign, number)
    if subject is None or subject.trashed_at or not subject.exists:
        raise Refusal("That has been deleted or undone, so nothing was changed. Look in the trash.")
    return subject


def with_a_page(campaign: Campaign, number: int) -> Character | Page:
    subject = in_play(campaign, number)
    if not isinstance(subject, Character | Page):
        raise Refusal("That has no notes or picture. Make a page for it in the world.")
    return subject


def address(campaign: Campaign, number: int) -> str:
    return reverse("subject", args=[campaign.pk, number])


@dataclass(frozen=True)
class Listing:
    """A subject as a list, a preview or a search shows it."""

    campaign: Campaign
    subject: Subject

    @property
    def url(self) -> str:
        return address(self.campaign, self.subject.number)

    @property
    def kind(self) -> SubjectKind[Any]:
        return subject_kind_of(self.subject)

    @property
    def form(self) -> str:
        return self.kind.key

    @property
    def is_gone(self) -> bool:
        return self.subject.trashed or not self.subject.exists

    @property
    def on_stage(self) -> bool:
        return str(self.subject.number) in self.campaign.stage

    @property
    def label(self) -> str:
        return self.kind.label(self.subject)

    @cached_property
    def summary(self) -> str:
        return self.kind.summary(self.subject)

    @cached_property
    def notes(self) -> str:
        return _excerpt(getattr(self.subject, "notes", "")[:OPENING_READ])

    @property
    def initial(self) -> str:
        """Stands in for a picture. A title's article says nothing, so it is passed over."""
        first, _, rest = self.subject.name.partition(" ")
        name = rest if rest and first.lower() in ("the", "a", "an") else first
        return next(filter(str.isalnum, name), name[0]).upper()


@lru_cache(maxsize=1024)
def _excerpt(notes: str) -> str:
    """Reading the Markdown of each tile's notes would be a third of the World page's work."""
    return Card("prose", notes).excerpt
