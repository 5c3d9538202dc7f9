"""The incidents page, used as an organiser uses it."""

import re

INCIDENTS = "/o/selbu-open/incidents/"


def report(pages, incident, address=INCIDENTS, **values):
    data = {f"{incident}-{name}": value for name, value in values.items()}
    return pages.post(address, data | {"incident": incident}, follow=True)


def say_yes(pages, reply):
    """Sends the form that asks, with its button."""
    action, form = re.search(
        r'(?s)id="question".*?action="([^"]*)"(.*?)</form>', reply.text
    ).groups()
    return pages.post(
        action, dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form)), follow=True
    )


def undo_addresses(reply):
    return re.findall(r'action="([^"]*/undo/[^"]*)"', reply.text)
