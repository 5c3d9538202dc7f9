"""The rendering process. It reads pickled documents, and ends when its input does.

It uses the browser that its argument names, else WeasyPrint, and first writes whether that loads.
For each document it then writes the number of pages done, any number of times, and at last the PDF.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tournaments.printing.document import Document

# Homebrew's on ARM and on Intel, and the system's, which setting the variable would leave out.
_MACOS_LIBRARIES = ("/opt/homebrew/lib", "/usr/local/lib", "/usr/lib")


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # WeasyPrint prints advice when Pango is missing, which must not get in among the replies.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def reply(value: object) -> None:
        pickle.dump(value, replies)
        replies.flush()

    try:
        write_pdf = _writer(*sys.argv[1:])
    except (ImportError, OSError):
        return reply(False)
    reply(True)
    while True:
        reply(write_pdf(pickle.load(sys.stdin.buffer), reply))


def _writer(browser: str = "") -> Callable[[Document, Callable[[int], None]], bytes]:
    if browser:
        from tournaments.printing import browser_writer

        return partial(browser_writer.write_pdf, browser)
    if sys.platform == "darwin":
        look_in_homebrew()
    from tournaments.printing import pdf_writer

    return pdf_writer.write_pdf


def look_in_homebrew() -> None:
    """WeasyPrint finds Pango through ctypes, which reads this variable at each search."""
    name = "DYLD_FALLBACK_LIBRARY_PATH"
    os.environ[name] = ":".join(filter(None, [os.environ.get(name), *_MACOS_LIBRARIES]))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
