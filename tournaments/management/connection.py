"""One phone's or browser's connection to the server."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tournaments.common import networks
from tournaments.common.addresses import THIS_COMPUTER


class Connection(HttpToolsProtocol):
    """uvicorn itself would wait for ever for the rest of a request."""

    # Wifi that dies closes nothing. A slow upload is not cut, since each piece starts this anew.
    silence_seconds = 30.0
    _is_whole = False
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_more(True)
        # This computer's own browser connects from the address that it connects to.
        if self.client and self.server and self.client[0] not in (self.server[0], THIS_COMPUTER):
            networks.note_reached(self.server[0].removeprefix("::ffff:"))

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._expect_more(not self._is_whole)

    def on_message_begin(self) -> None:
        self._is_whole = False
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._is_whole = True
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect_more(False)
        super().connection_lost(exc)

    def _expect_more(self, expected: bool) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        if expected:
            self._giving_up = self.loop.call_later(self.silence_seconds, self._give_up)

    def _give_up(self) -> None:
        if self.flow.read_paused:
            # The server has paused reading, so the silence is not the phone's.
            self._expect_more(True)
        else:
            self.transport.abort()

    def shutdown(self) -> None:
        """uvicorn waits for every reply to end, and a stream never does."""
        if self.cycle and self.cycle.response_started and not self.cycle.response_complete:
            self.transport.abort()
        else:
            super().shutdown()
