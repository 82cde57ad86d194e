"""Taking in a picture. It is always drawn afresh: upright, and with none of its metadata."""

import io
from typing import IO

from journal.models import Campaign, Picture
from rolls.refusal import Refusal

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 50_000_000
LONGEST_SIDE = 2400  # Enough for a printed page, and kind to a phone.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_TOO_LARGE = f"A picture can have up to {MAX_PIXELS // 10**6} megapixels. Scale it down first."


def redrawn(file: IO[bytes]) -> Picture:
    """An unsaved picture that belongs to no campaign yet."""
    from PIL import Image, ImageOps  # Only now: play never needs it, and it is slow to load.

    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Refusal(f"A picture can be up to {MAX_BYTES // 2**20} MB. Scale it down first.")
    file.seek(0)
    try:
        with Image.open(file, formats=_FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            # Maps and drawings keep their sharp lines; photographs stay small.
            lossless = source.has_transparency_data or source.format in ("PNG", "GIF", "BMP")
            source.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            image = ImageOps.exif_transpose(source)
            if image.mode.startswith("I;16"):
                image = image.convert("I").point(lambda level: level / 256)
            image = image.convert("RGBA" if source.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "That is not a picture that can be read. Use a whole JPEG, PNG, WebP, GIF or AVIF file."
        ) from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    content, kind = io.BytesIO(), "png" if lossless else "jpeg"
    image.save(content, kind, quality=88)
    return Picture(
        media_type=f"image/{kind}",
        width=image.width,
        height=image.height,
        content=content.getvalue(),
    )


def keep_picture(campaign: Campaign, picture: Picture) -> int:
    """Returns its number. The caller saves the campaign, which has given the number out."""
    picture.campaign, picture.number = campaign, campaign.next_subject()
    picture.save()
    return picture.number
