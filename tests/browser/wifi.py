"""A school's network, between a browser and the test's own server: a proxy that can go bad."""

import asyncio
import threading
from contextlib import suppress


class Wifi:
    def __init__(self, server):
        self.blocks_websockets = False
        self.bytes_down = 0
        self._server_port = server.port
        self._lost = set()  # connections whose bytes vanish, while both ends believe them open
        self._open = set()
        self._is_down = False
        self._loses_answers = False

    def go_down(self):
        """Nothing gets through, and nobody is told."""
        self._is_down = True
        self._lost |= self._open

    def lose_answers(self):
        """The server still hears the browser, but not the other way round."""
        self._loses_answers = True

    def come_back(self):
        """New connections work. Sockets from before stay dead, and HTTP ones are reset."""
        self._lost |= self._open
        self._is_down = self._loses_answers = False
        for browser, is_socket in list(self._lost):
            if not is_socket:
                self._loop.call_soon_threadsafe(browser.transport.abort)

    async def _carry(self, from_browser, to_browser):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await from_browser.readuntil(b"\r\n\r\n")
            is_socket = b"upgrade: websocket" in head.lower()
            if is_socket and self.blocks_websockets:
                to_browser.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            elif not self._is_down:
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self._server_port
                )
                link = (to_browser, is_socket)
                self._open.add(link)
                to_server.write(head)
                await asyncio.gather(
                    self._pump(link, from_browser, to_server, down=False),
                    self._pump(link, from_server, to_browser, down=True),
                )
        to_browser.close()

    async def _pump(self, link, source, sink, *, down):
        with suppress(OSError):
            while data := await source.read(65536):
                if link not in self._lost and not (down and self._loses_answers):
                    self.bytes_down += len(data) * down
                    sink.write(data)
        if link not in self._lost or not down:
            sink.close()

    def __enter__(self):
        ready = threading.Event()

        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
            self.url = f"http://school.test:{listener.sockets[0].getsockname()[1]}"
            ready.set()
            await self._stop.wait()
            listener.close()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()))
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
