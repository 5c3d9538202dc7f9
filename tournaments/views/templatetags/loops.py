"""Django's `for` tag, with a stop at each turn, so that a long page gives way to a save."""

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token

from tournaments.core.saves_first import give_way

register = Library()


class _GiveWay(Node):
    def render(self, context: Context) -> str:
        give_way()
        return ""


@register.tag("for")
def loop(parser: Parser, token: Token) -> Node:
    node = defaulttags.do_for(parser, token)
    node.nodelist_loop.append(_GiveWay())  # type: ignore[arg-type]
    return node
