"""The registry of tracked things, which undo, the archive, search, the trash, the World and the
exports loop over."""

import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django.db.models import Model, Q, QuerySet

from characters.fields import Field, Flag, Number, Text
from characters.subject import Subject, SubjectQuerySet
from solorpg.queries import first, prepared

if TYPE_CHECKING:
    from journal.interfaces.changes import Change
    from journal.interfaces.game import Game
    from journal.models import Campaign

M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Subject)


@prepared
def _numbered(model: type[M], campaign_id: int, number: int) -> QuerySet[M]:
    return model._default_manager.filter(campaign=campaign_id, number=number)


@prepared
def _among(model: type[S], campaign_id: int, numbers: tuple[int, ...]) -> QuerySet[S]:
    return model.objects.in_play().filter(campaign=campaign_id, number__in=numbers)


class Tracked(Generic[M]):
    """A kind of thing that entries change. Each `Field` in its body follows the model's attribute
    of the same name."""

    key: ClassVar[str]  # As entries and archives call it. Never change it.
    plural: ClassVar[str]  # The campaign's attribute that holds them.
    model: type[M]
    # Which part of the play screen is drawn again when one changes: “sheets”, “threads”, “map”,
    # another of those in `play/redrawing.py`, or none. The next steps are drawn again for any.
    panel: ClassVar[str] = "sheets"
    is_bookkeeping: ClassVar[bool] = False  # Then nothing at all is drawn again.
    fields: ClassVar[dict[str, Field[Any]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {key: value for key, value in vars(cls).items() if isinstance(value, Field)}
        cls.fields = cls.fields | own

    def of(self, campaign: "Campaign") -> QuerySet[M]:
        """All of them, even those that are undone or in the trash."""
        things: QuerySet[M] = getattr(campaign, self.plural).all()
        return things

    def find(self, campaign: "Campaign", number: int) -> M | None:
        return first(campaign.adopt(_numbered(self.model, campaign.pk, number)))

    def panel_for(self, change: "Change") -> str:
        return self.panel

    def number_of(self, thing: M) -> int:
        return int(thing.number)  # type: ignore[attr-defined]

    def name_of(self, thing: M) -> str:
        return str(thing)

    def ledger_fields(self, game: "Game") -> Mapping[str, Field[Any]]:
        return self.fields

    def read(self, thing: M, key: str) -> Any:
        return getattr(thing, key)

    def read_all(self, thing: M, game: "Game") -> dict[str, Any]:
        return {key: self.read(thing, key) for key in self.ledger_fields(game)}

    def write(self, thing: M, key: str, value: Any) -> None:
        setattr(thing, key, value)

    def snapshot(self, thing: M, game: "Game") -> bytes:
        """Its values, pickled: a deep copy that is quick to make, and that is seldom read."""
        return pickle.dumps(self.read_all(thing, game))

    def overfull(self, thing: M, game: "Game") -> list[tuple[Number, int]]:
        """Each number that is past the one that caps it, with that cap."""
        numbers = [f for f in self.ledger_fields(game).values() if isinstance(f, Number)]
        caps = [(field, self.read(thing, field.at_most)) for field in numbers if field.at_most]
        return [(field, cap) for field, cap in caps if self.read(thing, field.key) > cap]

    def follow_reversal(self, thing: M, changed: set[str], game: "Game") -> None:
        """Make its values agree again, after an old entry's changes to some were taken back."""
        for field, cap in self.overfull(thing, game):
            self.write(thing, field.key, cap)


@dataclass(frozen=True)
class Group:
    """A list on the World page."""

    slug: str
    title: str
    members: Q
    order: tuple[str, ...] = ("-number",)
    is_over: bool = False  # Folded away at first.


class SubjectKind(Tracked[S]):
    """A kind that has a name, and so a page in the World, and a place in search and the book."""

    # Whether `[[Name]]` can link to one. No two that can share a name, nor any two that cannot.
    mentionable: ClassVar[bool] = True
    deletable: ClassVar[bool] = True
    page_template: ClassVar[str] = ""  # What its page in the World shows, besides its name.
    # The columns that change without an entry, each with the type that an archive may hold.
    outside_ledger: ClassVar[dict[str, Any]] = {}

    exists = Flag("Exists", silent=True)
    trashed = Flag("In the trash", silent=True)
    name = Text("Name", required=True, called="name", in_history=True)

    def of(self, campaign: "Campaign") -> SubjectQuerySet:
        subjects: SubjectQuerySet = getattr(campaign, self.plural).all()
        return subjects

    def among(self, campaign: "Campaign", numbers: Iterable[int]) -> list[S]:
        """Those with these numbers that are in play."""
        return campaign.adopt(_among(self.model, campaign.pk, tuple(numbers)))

    def groups(self, game: "Game") -> Sequence[Group]:
        return [Group(self.plural, self.plural.capitalize(), Q())]

    def label(self, subject: S) -> str:
        """What it is, in a word or two."""
        return self.key.capitalize()

    def rows(self, subject: S) -> list[tuple[str, str]]:
        """Its values, for its page and the back of the book."""
        own = [f for key, f in self.fields.items() if key not in SubjectKind.fields]
        return [(f.label, f.show(self.read(subject, f.key))) for f in own if not f.silent]

    def summary(self, subject: S) -> str:
        return " · ".join(f"{label} {value}" for label, value in self.rows(subject))

    def drawing(self, subject: S) -> str:
        """A self-contained SVG for the back of the book, such as a map."""
        return ""

    def state(self, subject: S) -> str:
        """What stands before its name, where the book lists those that cannot be mentioned."""
        return self.summary(subject)

    def stored_types(self, game: "Game") -> dict[str, Any]:
        """What an archive may hold in each column, besides `number` and `trashed_at`."""
        types = {key: field.value_type for key, field in self.fields.items() if key != "trashed"}
        return types | self.outside_ledger

    def columns(self) -> set[str]:
        """Those of its model that it accounts for."""
        bookkeeping = {"id", "campaign", "number", "trashed_at", "folded", "name_key"}
        return bookkeeping | self.fields.keys() | self.outside_ledger.keys()


TRACKED: dict[str, Tracked[Any]] = {}
K = TypeVar("K", bound=type[Tracked[Any]])


def track(kind_class: K) -> K:
    """A class decorator that adds a kind to the registry."""
    kind = kind_class()
    if kind.key in TRACKED:
        raise ValueError(f"There is already a tracked kind called {kind.key}.")
    if isinstance(kind, SubjectKind):
        columns = {column.name for column in kind.model._meta.fields}
        if forgotten := columns - kind.columns():
            raise ValueError(
                f"Undo and the archive would lose {', '.join(sorted(forgotten))}. Declare each as "
                f"a field of {kind_class.__name__}, or in its outside_ledger."
            )
    TRACKED[kind.key] = kind
    return kind_class


def tracked_kind(key: str) -> Tracked[Any]:
    return TRACKED[key]


def kind_of(thing: Model) -> Tracked[Any]:
    for kind in TRACKED.values():
        if isinstance(thing, kind.model):
            return kind
    raise LookupError(f"{type(thing).__name__} is not tracked. Declare its kind with @track.")


def subject_kinds() -> list[SubjectKind[Any]]:
    return [kind for kind in TRACKED.values() if isinstance(kind, SubjectKind)]


def subject_kind_of(subject: Subject) -> SubjectKind[Any]:
    kind = kind_of(subject)
    assert isinstance(kind, SubjectKind)
    return kind
