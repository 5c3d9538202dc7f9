from io import StringIO

from django.core.management import call_command


def printed(command, *arguments):
    """What a command writes to standard output, run in the test's own process."""
    call_command(command, *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()
