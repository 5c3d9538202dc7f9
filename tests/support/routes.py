from functools import cache

from scripts.interfaces import routes


@cache
def patterns():
    """The name and address of every route that the site has."""
    return list(routes())
