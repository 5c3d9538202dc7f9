from functools import cache

from django.urls import URLResolver, get_resolver


@cache
def patterns():
    """The name and address of every route that the site has."""

    def under(resolver, prefix, namespace):
        for entry in resolver.url_patterns:
            address = prefix + str(entry.pattern)
            if isinstance(entry, URLResolver):
                inner = f"{entry.namespace}:" if entry.namespace else ""
                yield from under(entry, address, namespace + inner)
            else:
                yield f"{namespace}{entry.name}", address

    return list(under(get_resolver(), "/", ""))
