"""The server of `cardlab teach`. It holds one page in memory, reads no file, and takes nothing from a learner."""

import errno
import hashlib
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qs, quote

from cardlab.basics.errors import BadValue

EVERYWHERE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}  # each with this computer's own address
CHUNK = 2**16

ASK_FOR_TOKEN = b"""<!doctype html>
<html lang="en-GB"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>cardlab</title><link rel="icon" href="data:,">
<body style="max-width: 24em; margin: 15vh auto; padding: 1em; font: 18px/1.5 system-ui, sans-serif">
<h1>Nearly there</h1>
<form><p><label for="token">Type the token: the part of your teacher's address after <b>token=</b></label></p>
<input id="token" name="token" autocapitalize="off" autocomplete="off" autofocus style="font: inherit">
<button style="font: inherit">Open</button></form>
"""


class _Visit(BaseHTTPRequestHandler):
    server: "ClassServer"
    timeout = 300  # seconds for one chunk, so a slow network is not cut off

    def do_GET(self) -> None:
        server, (path, _, query) = self.server, self.path.partition("?")
        if path != "/":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not self._has_token(query):
            self._send(HTTPStatus.FORBIDDEN, ASK_FOR_TOKEN, {})
        else:
            headers = {"ETag": server.version, "Cache-Control": "private, no-cache"}
            if server.token:
                headers["Set-Cookie"] = f"{server.cookie}; HttpOnly; SameSite=Lax"
            fresh = self.headers["If-None-Match"] == server.version
            self._send(HTTPStatus.NOT_MODIFIED if fresh else HTTPStatus.OK, server.page, headers)

    do_HEAD = do_GET

    def _has_token(self, query: str) -> bool:
        server = self.server
        offers = [(typed.strip(), server.token) for typed in parse_qs(query).get("token", ())]
        offers += [(cookie.strip(), server.cookie) for cookie in self.headers.get("Cookie", "").split(";")]
        return not server.token or any(secrets.compare_digest(one.encode(), other.encode()) for one, other in offers)

    def _send(self, status: HTTPStatus, page: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(page), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET" and status != HTTPStatus.NOT_MODIFIED:
            for start in range(0, len(page), CHUNK):
                self.wfile.write(memoryview(page)[start : start + CHUNK])

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page that was closed while it loaded
            super().handle()

    def log_message(self, *_: Any) -> None:
        """Nothing, so that the address stays on the teacher's screen."""


class ClassServer(ThreadingTCPServer):
    """Not an `HTTPServer`, which would look its own name up on the network."""

    allow_reuse_address = os.name == "posix"  # On Windows that would share a port that is in use.
    daemon_threads = True
    request_queue_size = socket.SOMAXCONN  # A class comes all at once.

    def __init__(self, ip: str, port: int, token: bool) -> None:
        self.ip, self.port = ip, port
        self.token = (os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(12)) if token else ""
        self.cookie = f"cardlab-{port}={quote(self.token)}"
        self.address_family = socket.AF_INET6 if ":" in ip else socket.AF_INET
        try:
            super().__init__((ip, port), _Visit)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise BadValue(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from None
            raise BadValue(f"Nothing can be served at {ip}, port {port}: {error.strerror}.") from None

    def _address(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}/" + (f"?token={quote(self.token)}" if self.token else "")

    def serve(self, page: bytes, browser: bool) -> None:
        """Say where the page is, and serve it until Ctrl-C."""
        self.page, self.version = page, f'"{hashlib.sha256(page).hexdigest()[:24]}"'
        address = self._address(EVERYWHERE.get(self.ip, self.ip))
        lines = [f"The lessons are at {address}"]
        if self.ip in EVERYWHERE:
            lines.append(
                f"Give the class {self._address(socket.gethostname())} or that with this computer's IP address."
            )
        print(*lines, "Ctrl-C stops the server. Pages that are open carry on.", sep="\n", file=sys.stderr, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # It may not return.
        self.serve_forever()
