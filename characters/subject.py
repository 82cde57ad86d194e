"""What characters have in common with a campaign's pages, threads and clocks."""

from typing import Any, ClassVar, Self

from django.db import models

from rolls.names import MAX_NAME, fold


class SubjectQuerySet(models.QuerySet[Any]):
    def in_play(self) -> Self:
        return self.filter(exists=True, trashed_at=None)


class Subject(models.Model):
    """Something named that entries can mention or change.

    Entries refer to it by `number`, which is unique among all of its campaign's subjects. So an
    entry holds no database id, and means the same on any installation.
    """

    # The fields that change only through an entry, and so can be undone.
    LEDGER_FIELDS: ClassVar[tuple[str, ...]] = ()

    campaign = models.ForeignKey("journal.Campaign", models.CASCADE, related_name="%(class)ss")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    exists = models.BooleanField(default=True)  # False while the entry that made it is undone.
    trashed_at = models.DateTimeField(null=True, blank=True)
    folded = models.TextField(editable=False)

    objects = SubjectQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_%(class)s_a_number")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.folded = fold(" ".join(self.searchable()))
        super().save(**options)

    def searchable(self) -> list[str]:
        return [self.name]
