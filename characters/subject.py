"""What characters have in common with a campaign's pages, threads and clocks."""

from typing import Any, Self

from django.db import models
from django.utils import timezone

from rolls.names import MAX_NAME, fold
from rolls.schema import Serial
from solorpg.saving import SavedQuickly

# What an archive may hold for a subject that has notes and a picture. Notes can be of any length:
# those taken from a table's result can outgrow a typed text.
NOTES_AND_PICTURE = {"notes": str, "mentions": dict[str, Serial], "picture": Serial | None}


def key_for(name: str) -> str:
    """The same for names that read alike. It is cut short, since folding can lengthen a name."""
    return fold(name)[:MAX_NAME]


class Trashable(SavedQuickly):
    trashed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def trashed(self) -> bool:
        """What the ledger follows. It has no need of the time."""
        return self.trashed_at is not None

    @trashed.setter
    def trashed(self, trashed: bool) -> None:
        self.trashed_at = (self.trashed_at or timezone.now()) if trashed else None


class SubjectQuerySet(models.QuerySet[Any]):
    def in_play(self) -> Self:
        return self.filter(exists=True, trashed_at=None)


class Subject(Trashable):
    """Something named that entries can mention or change.

    Entries refer to it by `number`, which is unique among all of its campaign's subjects. So an
    entry holds no database id, and means the same on any installation.
    """

    campaign = models.ForeignKey("journal.Campaign", models.CASCADE, related_name="%(class)ss")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    exists = models.BooleanField(default=True)  # False while the entry that made it is undone.
    folded = models.TextField(editable=False)
    name_key = models.CharField(max_length=MAX_NAME, editable=False)  # See `key_for`.

    objects = SubjectQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_%(class)s_a_number")
        ]
        indexes = [models.Index(fields=["campaign", "name_key"], name="%(class)s_by_name")]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.derive()
        super().save(**options)

    def derive(self) -> None:
        """Fills the columns by which it is found."""
        self.folded = fold(" ".join(self.searchable()))
        self.name_key = key_for(self.name)

    def searchable(self) -> list[str]:
        return [self.name]
