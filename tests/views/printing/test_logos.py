from io import BytesIO

from PIL import Image

from tests.support.building import new_event
from tests.support.printouts import picture
from tournaments.common import limits
from tournaments.models import Logo

PRINT = "/o/selbu-open/print/"


def upload(pages, content):
    file = BytesIO(content)
    file.name = "logo.png"
    return pages.post(PRINT, {"logo": file}, follow=True)


def test_a_logo_is_kept_as_a_small_png_until_it_is_removed(pages, visitor, organiser):
    new_event(organiser)
    padded = picture((2400, 1200), "JPEG") + b"\0" * limits.MB
    assert "The logo is saved." in upload(pages, padded).text
    logo = Image.open(BytesIO(visitor.get("/e/selbu-open/logo.png").content))
    assert (logo.format, logo.size) == ("PNG", (600, 300))
    pages.post(f"{PRINT}logo/remove/")
    assert visitor.get("/e/selbu-open/logo.png").status_code == 404


def test_what_is_no_usable_logo_is_refused(pages, organiser):
    new_event(organiser)
    Image.new("1", (6000, 6000)).save(huge := BytesIO(), "PNG")
    for content, reason in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (picture()[:60], "not a picture"),
        (picture().ljust(limits.LOGO_BYTES + 1), "A logo can be at most 2 MB"),
        (huge.getvalue(), "at most 25 megapixels"),
    ]:
        assert reason in upload(pages, content).text
    assert not Logo.objects.exists()
