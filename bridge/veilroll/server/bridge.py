"""Listening, watching over the connections, and stopping cleanly."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple

import structlog
from websockets.frames import CloseCode

from veilroll import limits
from veilroll.dice.source import Dice, fair_dice
from veilroll.errors import Refusal
from veilroll.server.engine import Engine
from veilroll.server.host import Host
from veilroll.server.session import Session
from veilroll.store import folder
from veilroll.store.store import Store

# The bridge drives the keep-alive, since a hidden browser tab's timers are slowed.
PING_SECONDS = 20
_GOODBYE_SECONDS = 0.5
_SPARE_CONNECTIONS = 512
_AT_A_TIME = 200


class Running(NamedTuple):
    port: int
    engine: asyncio.Task[None]
    """Ends before the bridge is stopped only if something has gone badly wrong."""
    quit: asyncio.Future[None]
    """Done once the host has asked for the bridge to be stopped."""


@asynccontextmanager
async def running(
    data: Path, host: str, port: int, dice: Dice = fair_dice
) -> AsyncIterator[Running]:
    """Serve until the block ends, then answer what is in flight and close."""
    with folder.exclusive(data), closing(_Listener(data, dice)) as listener:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: _Connection(listener), host, port, backlog=4096)
        working, watching = loop.create_task(listener.run()), loop.create_task(listener.watch())
        try:
            yield Running(server.sockets[0].getsockname()[1], working, listener.host.quit)
        finally:
            server.close()
            watching.cancel()
            await asyncio.gather(asyncio.wait([working]), listener.stop())
            await listener.close_all()
            working.result()


class _Listener:
    """The connections, and the engine that they go to. Its caller holds the data folder."""

    def __init__(self, data: Path, dice: Dice) -> None:
        folder.upgrade(data, structlog.get_logger().info)
        self._data, self._dice = data, dice
        self._store = Store(data, check_for_damage=True)
        self.host: Host = Host(data, self._stop_engine)
        self.engine = Engine(self._store, dice, self.host)
        self.connections: set[Session] = set()
        self.silent: dict[Session, asyncio.TimerHandle] = {}
        """Those that have sent no hello, oldest first, each with its deadline."""

    async def run(self) -> None:
        """An engine and its connections know one database, so a restore ends them all."""
        while True:
            await self.engine.run()
            self._store.close()
            if not await self.host.restore():
                return
            self._store = Store(self._data)
            self.engine = Engine(self._store, self._dice, self.host)
            await self._each(lambda connection: connection.close(CloseCode.SERVICE_RESTART))

    async def stop(self) -> None:
        self._stop_engine()
        await self.host.stop()

    def close(self) -> None:
        self._store.close()

    def add(self, connection: Session) -> None:
        if len(self.connections) >= limits.CONNECTIONS + _SPARE_CONNECTIONS:
            # Or strangers who say nothing could keep everyone out.
            self.remove(oldest := next(iter(self.silent), connection))
            oldest.abort()
        self.connections.add(connection)
        late = Refusal("limit", f"Send a `hello` within {limits.SIGN_IN_SECONDS} seconds.")
        loop = asyncio.get_running_loop()
        self.silent[connection] = loop.call_later(limits.SIGN_IN_SECONDS, connection.end, late)

    def hear(self, connection: Session) -> None:
        if deadline := self.silent.pop(connection, None):
            deadline.cancel()

    def remove(self, connection: Session) -> None:
        self.hear(connection)
        self.connections.discard(connection)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self._each(Session.keep_alive)

    async def close_all(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self._each(lambda connection: connection.close(CloseCode.GOING_AWAY))
                while self.connections:  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
        for connection in list(self.connections):
            connection.abort()
        await asyncio.sleep(0)

    def _stop_engine(self) -> None:
        self.engine.stop()

    async def _each(self, act: Callable[[Session], None]) -> None:
        for number, connection in enumerate(list(self.connections), 1):
            act(connection)
            if number % _AT_A_TIME == 0:
                await asyncio.sleep(0)


class _Connection(Session):
    __slots__ = ("_engine", "_listener")
    _engine: Engine

    def __init__(self, listener: _Listener) -> None:
        super().__init__(listener.engine.strangers)
        self._listener = listener

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._engine = self._listener.engine
        self._listener.add(self)

    def data_arrived(self, data: bytes) -> None:
        self._engine.read(self, data)

    def message_received(self, message: bytes) -> None:
        if not self.seated:
            self._listener.hear(self)
        self._engine.receive(self, message)

    def held_changed(self, just_written: int = 0) -> None:
        self._engine.buffers.note(self, just_written)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._listener.remove(self)
        self._engine.leave(self)
