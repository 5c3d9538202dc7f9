"""The server's application: event streams on the event loop, and Django on pools of threads."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application

from tournaments.site.request_bodies import with_plain_content_type, with_whole_body

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
_django: Any = with_plain_content_type(get_wsgi_application())

from tournaments.live.streams import with_streams  # noqa: E402  Needs Django set up.
from tournaments.printing.pdf_queue import with_pdf_queue  # noqa: E402
from tournaments.site.lanes import Lanes  # noqa: E402
from tournaments.site.static_files import with_kept_files  # noqa: E402

application = with_streams(with_kept_files(with_pdf_queue(with_whole_body(Lanes(_django)))))
