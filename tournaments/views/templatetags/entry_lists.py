"""What the import form needs, so that any page can include it."""

from django import template

from tournaments.common import limits

register = template.Library()


@register.simple_tag
def entry_list_bytes() -> str:
    return str(limits.ENTRY_LIST_BYTES)
