"""A player's own packs."""

from functools import lru_cache
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models

from rolls.names import MAX_NAME
from rolls.tables.packfile import from_document, to_document
from rolls.tables.values import Pack


class OwnPack(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs")
    name = models.CharField(max_length=MAX_NAME)
    # The keys and values of its pack file, so that one format serves files, archives and storage.
    document = models.JSONField()
    # New whenever the document is, so that any process may keep the parsed pack in memory.
    stamp = models.UUIDField(default=uuid4)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_pack_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def pack(self) -> Pack:
        return _parsed(self.pk, self.stamp)

    def store(self, pack: Pack) -> None:
        document = to_document(pack)
        from_document(document)  # Refuse now whatever could not be read back later.
        self.name, self.document, self.stamp = pack.name, document, uuid4()
        self.save()


@lru_cache(maxsize=32)
def _parsed(pk: int, stamp: UUID) -> Pack:
    return from_document(OwnPack.objects.values_list("document", flat=True).get(pk=pk))
