"""Everything that a player owns, as one zip of files that can each be imported again."""

from typing import IO, BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.utils.text import slugify

from journal.models import Campaign
from rolls.models import OwnPack
from rolls.tables.packfile import write_pack


def write_everything(player: User, file: IO[bytes]) -> None:
    from journal.archive import write_archive

    with ZipFile(file, "w", ZIP_DEFLATED) as bundle:
        for campaign in Campaign.objects.filter(owner=player).order_by("pk"):
            folder = "trash" if campaign.trashed_at else "campaigns"
            with bundle.open(f"{folder}/{_stem(campaign)}.json", "w", force_zip64=True) as member:
                write_archive(campaign, cast(BinaryIO, member))
        for own in OwnPack.objects.filter(owner=player).defer("document"):
            bundle.writestr(f"packs/{_stem(own)}.toml", write_pack(own.pack))


def _stem(thing: Campaign | OwnPack) -> str:
    """The id keeps apart two things with one name."""
    return f"{thing.pk}-{slugify(thing.name, allow_unicode=True)[:50]}".rstrip("-")
