"""Voila, for a class: only so many pages at once, and a closed page's kernel is freed."""

import asyncio
from typing import Any

import tornado.web
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

GRACE = 30  # seconds in which a page that lost its connection may come back

FULL = """<!doctype html>
<html lang="en-GB"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="10"><title>The class is full</title>
<body style="max-width: 32em; margin: 15vh auto; padding: 1em; font: 18px/1.5 system-ui, sans-serif">
<h1>The class is full</h1>
<p>Sorry, every place is taken: there is room for {places}. Keep this page open, and you will get the next one.</p>
<p style="font-size: .8em">For the teacher: <code>--learners</code> makes more places, and <code>cardlab course</code>
writes one file for a class of any size.</p>
"""

# On a busy machine ipywidgets can stop waiting for a widget just as it comes, and never shows it. And a tablet that
# slept may wake to find its kernel gone.
# The learner's place is in the browser, so a reload mends both and loses nothing.
WATCH = """<script>{
const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const watch = setInterval(async () => {
  if (document.hidden) return;
  const shown = document.querySelector(".cl");
  const lost = !shown && /Error displaying widget|javascript error/.test(document.body.innerText);
  if (shown) sessionStorage.tries = 0;
  if (lost || (await fetch(`${baseUrl}api/kernels/${kernelId}`).catch(() => null))?.status === 404) {
    clearInterval(watch);
    sessionStorage.tries = Number(sessionStorage.tries ?? 0) + 1;
    if (sessionStorage.tries <= 3) location.reload();
  }
}, 3000);
}</script>"""


class Kernels(AsyncMappingKernelManager):
    """Stops the kernel of a page that went without a word, as a phone's does."""

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        IOLoop.current().call_later(GRACE, self._stop_if_alone, kernel_id)

    async def _stop_if_alone(self, kernel_id: str) -> None:
        if kernel_id in self and not self.kernel_model(kernel_id)["connections"]:  # type: ignore[no-untyped-call]
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(self, places: int, door: asyncio.Lock, **more: Any) -> None:
        super().initialize(**more)
        self._places, self._door = places, door

    @tornado.web.authenticated
    async def get(self, path: str | None = None) -> None:
        if path:  # a file, such as an icon
            await super().get(path)
            return
        _ = self.xsrf_token  # This sets the cookie without which a closing page may not stop its kernel.
        page = self.get_generator()
        async with self._door:  # One at a time, so that pages which come together are counted.
            if len(self.kernel_manager) >= self._places:
                self.set_status(503)
                self.write(FULL.format(places=self._places))
                return
            self.write(await anext(page))  # The kernel exists by then.
        async for html in page:
            self.write(html)
            self.flush()
        self.write(WATCH)


class ClassServer(Voila):  # type: ignore[misc]
    places: int

    def init_handlers(self) -> list[Any]:
        seating = {"places": self.places, "door": asyncio.Lock()}
        return [
            (route[0], _Page, route[2] | seating) if route[1] is TornadoVoilaHandler else route
            for route in super().init_handlers()
        ]
