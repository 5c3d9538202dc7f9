"""The line from a home to a follower: a relay on loopback that keeps count, and can fail."""

import http.client
import json
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from benchmarks.crashes.server import Server


@dataclass(frozen=True)
class Passage:
    """A sending that the follower took. `size` has the headers and the answer too."""

    body: bytes
    size: int
    answered: float
    wants_whole: bool


@dataclass
class Line:
    port: int = 0
    is_cut: bool = False
    # The follower gets the sending, but the home does not hear so.
    loses_answers: bool = False
    # Seconds, on the way there.
    delay: float = 0.0
    passed: list[Passage] = field(default_factory=list)

    def carrying(self, link: str) -> str:
        return urlsplit(link)._replace(netloc=f"127.0.0.1:{self.port}").geturl()

    def mend(self) -> None:
        self.is_cut, self.loses_answers, self.delay = False, False, 0.0


@contextmanager
def line_to(server: Server) -> Iterator[Line]:
    line = Line()

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            with suppress(OSError, http.client.HTTPException):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if not line.is_cut:
                    time.sleep(line.delay)
                    self._pass_on(body)

        def _pass_on(self, body: bytes) -> None:
            headers = dict(self.headers) | {"Content-Length": str(len(body))}
            with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as onward:
                onward.request("POST", self.path, body, headers)
                reply = onward.getresponse()
                head = "".join(f"{name}: {value}\r\n" for name, value in reply.getheaders())
                answer = f"HTTP/1.1 {reply.status} \r\n{head}\r\n".encode() + reply.read()
            if reply.status == 200:
                size = len(self.requestline) + len(bytes(self.headers)) + len(body) + len(answer)
                wants_whole = json.loads(answer.partition(b"\r\n\r\n")[2])["wants_whole"]
                line.passed.append(Passage(body, size, time.perf_counter(), wants_whole))
            if not (line.is_cut or line.loses_answers):
                self.wfile.write(answer)

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        line.port = relay.server_port
        threading.Thread(target=relay.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield line
        finally:
            relay.shutdown()
