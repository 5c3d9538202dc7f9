"""An event's logo."""

from io import BytesIO
from zlib import crc32

from django.urls import reverse
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from tournaments.common import limits
from tournaments.common.exceptions import Refused, TooLarge
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Logo

# 300 dots an inch at the size that a diploma shows it.
_LOGO_PIXELS = 600
_MOST_MEGAPIXELS = 25
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def logo_of(event: Event) -> bytes | None:
    png = Logo.objects.filter(event=event).values_list("png", flat=True).first()
    return bytes(png) if png else None


def logo_address(event: Event, png: bytes) -> str:
    """Changes with the picture, so that no browser shows an old one."""
    return f"{reverse('logo', args=[event.slug])}?{crc32(png):x}"


def set_logo(event: Event, picture: bytes, *, by: Actor) -> None:
    # Decoding takes a while, so it is done before the event's lock is taken.
    _store_logo(event, as_logo(picture), by)


def as_logo(picture: bytes) -> bytes:
    """A PNG of modest size that holds the picture's pixels and nothing else from the file."""
    if len(picture) > limits.LOGO_BYTES:
        most = limits.LOGO_BYTES // limits.MB
        raise TooLarge(_("A logo can be at most %(limit)d MB.") % {"limit": most}, attr="logo")
    too_many_pixels = TooLarge(
        _("A logo can be at most %(limit)d megapixels.") % {"limit": _MOST_MEGAPIXELS}, attr="logo"
    )
    try:
        opened = Image.open(BytesIO(picture), formats=_FORMATS)
        if opened.width * opened.height > _MOST_MEGAPIXELS * 10**6:
            raise too_many_pixels
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(
            _("This is not a picture that can be read. Use a PNG or a JPEG."), attr="logo"
        ) from None
    image.thumbnail((_LOGO_PIXELS, _LOGO_PIXELS))
    image.info.clear()
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


@changes_event
def _store_logo(event: Event, png: bytes, by: Actor) -> None:
    Logo.objects.update_or_create(event=event, defaults={"png": png})
    history.add(event, by, Action.SET_LOGO)


@changes_event
def remove_logo(event: Event, *, by: Actor) -> None:
    if Logo.objects.filter(event=event).delete()[0]:
        history.add(event, by, Action.REMOVED_LOGO)
