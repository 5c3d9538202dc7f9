"""What it costs the server when every host opens a sheet with an empty cache."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

from benchmarks import servers
from benchmarks.championship import SITTINGS
from benchmarks.figures import Figure
from benchmarks.phones import Phone
from tournaments.models import Event

_NAMED = re.compile(
    r"""(?:src=|href=|from |import |url\()"([^"]+\.(?:js|css|svg)(?:\?[^"]*)?)["]"""
)
_AT_ONCE = 10


def hosts(event: Event) -> list[Figure]:
    keys = event.tables.filter(sitting__number=SITTINGS).values_list("key", flat=True)
    pages = [f"/t/{key}/" for key in keys]
    with servers.site() as site, servers.plain_broadcast() as plain:
        files = asyncio.run(_copy_files(site.port, pages[0], plain.port))
        ours = _processor_time(site, ([page, *files] for page in pages))
        bare = _processor_time(site, ([page] for page in pages))
        bare += _processor_time(plain, ([f"/kept{file}" for file in files] for _page in pages))
    work = f"{len(pages)} hosts' first load, {len(files)} files each: processor time"
    return [Figure(work, ours, "s", bare, at_most=3)]


async def _copy_files(site: int, page: str, plain: int) -> list[str]:
    """Finds all that the page names, and all that those files name."""
    found = [page]
    with closing(Phone(site)) as phone, closing(Phone(plain)) as keeper:
        for address in found:
            reply = await phone.expect(address)
            await keeper.expect(f"/kept{address}", reply.body)
            named = dict.fromkeys(urljoin(address, name) for name in _NAMED.findall(reply.text))
            found += [file for file in named if file not in found]
    return found[1:]


def _processor_time(server: servers.Server, loads: Iterable[Sequence[str]]) -> float:
    def used() -> float:
        fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / 100

    async def load_some() -> None:
        for addresses in waiting:
            with closing(Phone(server.port)) as phone:
                for address in addresses:
                    await phone.expect(address)

    async def load_all() -> None:
        await asyncio.gather(*(load_some() for _ in range(_AT_ONCE)))

    waiting, before = iter(loads), used()
    asyncio.run(load_all())
    return used() - before
