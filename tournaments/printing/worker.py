"""The rendering process. It reads pickled documents, and ends when its input does.

It first writes whether WeasyPrint loads. For each document it then writes the number of pages
done, any number of times, and at last the PDF.
"""

import os
import pickle
import signal
import sys


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # WeasyPrint prints advice when Pango is missing, which must not get in among the replies.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def reply(value: object) -> None:
        pickle.dump(value, replies)
        replies.flush()

    try:
        from tournaments.printing.pdf_writer import write_pdf
    except (ImportError, OSError):
        return reply(False)
    reply(True)
    while True:
        try:
            reply(write_pdf(pickle.load(sys.stdin.buffer), reply))
        except (EOFError, BrokenPipeError):
            return None


if __name__ == "__main__":
    main()
