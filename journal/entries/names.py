"""Keeping names apart, so that a typed one means one thing."""

from collections.abc import Iterable
from itertools import count, islice
from typing import Any, NamedTuple

from django.db.models import QuerySet

from characters.subject import Subject, key_for
from journal.interfaces.tracked import subject_kind_of, subject_kinds
from journal.models import Campaign
from rolls.names import MAX_NAME, fold
from rolls.refusal import Refusal
from solorpg.queries import prepared_rows

_TRIED_AT_ONCE = 20


class Named(NamedTuple):
    """Enough of a subject to find it by name. A thousand whole ones are slow to load."""

    number: int
    name: str

    def __str__(self) -> str:
        return self.name


def names_in_play(campaign: Campaign) -> list[tuple[int, str]]:
    """The number and name of each subject that can be mentioned."""
    kinds = [kind for kind in subject_kinds() if kind.mentionable]
    return [pair for kind in kinds for pair in _names(kind.model, campaign.pk)]


def every_named(campaign: Campaign, model: type[Subject]) -> list[Named]:
    """Those of one kind that are in play."""
    return list(map(Named._make, _names(model, campaign.pk)))


@prepared_rows
def _names(model: type[Subject], campaign_id: int) -> QuerySet[Subject, Any]:
    return model.objects.in_play().filter(campaign=campaign_id).values_list("number", "name")


def those_called(campaign: Campaign, model: type[Subject], name: str) -> list[Named]:
    """Those of one kind that have this whole name. The others are not read."""
    return _only_called(name, _with_keys(campaign.pk, (key_for(name),), models=(model,)))


def numbers_called(campaign: Campaign, name: str, *, mentionable: bool = True) -> list[int]:
    """Of the subjects in play that have this name."""
    found = _found_by_name(campaign, [name], mentionable=mentionable)
    return [each.number for each in _only_called(name, found)]


def _only_called(name: str, found: list[tuple[int, str]]) -> list[Named]:
    return [Named._make(each) for each in sorted(found) if fold(each[1]) == fold(name)]


def is_taken(campaign: Campaign, name: str, unsaved: Iterable[Subject]) -> bool:
    """By anything that can be mentioned, or by one of those that are yet to be saved."""
    return any(fold(each.name) == fold(name) for each in unsaved) or bool(
        numbers_called(campaign, name)
    )


def refuse_taken_name(campaign: Campaign, subject: Subject) -> None:
    if free_name(campaign, subject) != subject.name:
        raise Refusal(f"“{subject.name}” is already in the world. Choose another name.")


def free_name(campaign: Campaign, subject: Subject, unsaved: Iterable[Subject] = ()) -> str:
    """Its own name or, if that is taken, one with a number: a second Ghoul is “Ghoul 2”."""
    mentionable = subject_kind_of(subject).mentionable
    rivals = (other for other in unsaved if subject_kind_of(other).mentionable == mentionable)
    taken = {fold(other.name) for other in rivals}
    numbered = (f"{subject.name[: MAX_NAME - 8]} {number}" for number in count(2))
    names = [subject.name]
    while True:
        found = _found_by_name(campaign, names, mentionable=mentionable)
        taken.update(fold(name) for number, name in found if number != subject.number)
        for name in names:
            if fold(name) not in taken:
                return name
        names = list(islice(numbered, _TRIED_AT_ONCE))


def _found_by_name(
    campaign: Campaign, names: list[str], *, mentionable: bool
) -> list[tuple[int, str]]:
    """It may find others too, whose very long names only begin alike."""
    models = tuple(kind.model for kind in subject_kinds() if kind.mentionable == mentionable)
    return _with_keys(campaign.pk, tuple(map(key_for, names)), models=models)


@prepared_rows
def _with_keys(
    campaign_id: int, keys: tuple[str, ...], *, models: tuple[type[Subject], ...]
) -> QuerySet[Subject, Any]:
    in_play = (model.objects.in_play().filter(campaign=campaign_id).order_by() for model in models)
    first, *others = (q.filter(name_key__in=keys).values_list("number", "name") for q in in_play)
    found: QuerySet[Subject, Any] = first.union(*others, all=True)
    return found
