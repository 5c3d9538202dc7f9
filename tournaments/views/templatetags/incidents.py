from django import template

from tournaments.events.attention import attention
from tournaments.sheets.paper import doubtful_seats

register = template.Library()
register.simple_tag(attention, name="attention")
register.simple_tag(doubtful_seats, name="doubtful_seats")
