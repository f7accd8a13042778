"""Listening, and the life of one connection."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple

import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from veilroll import limits
from veilroll.dice.source import Dice, fair_dice
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.frames import Error
from veilroll.server import web
from veilroll.server.engine import Engine
from veilroll.server.session import Session, encode, send
from veilroll.store import folder
from veilroll.store.store import Store

log = structlog.get_logger()

# The library would log a traceback for every port scan and, when debugging, every frame.
_silent = logging.Logger("veilroll.websockets", logging.CRITICAL)  # noqa: LOG001


class Running(NamedTuple):
    port: int
    engine: "asyncio.Task[None]"
    """Ends before the bridge is stopped only if something has gone badly wrong."""


@asynccontextmanager
async def running(
    data: Path, host: str, port: int, dice: Dice = fair_dice
) -> AsyncIterator[Running]:
    """Serve until the block ends, then answer what is in flight and close."""
    with folder.exclusive(data), closing(Store(data, check_for_damage=True)) as store:
        engine = Engine(store, dice)
        async with serve(
            _Door(engine).handle,
            host,
            port,
            process_request=web.respond,
            compression=None,
            max_size=limits.FRAME_BYTES,
            open_timeout=limits.SIGN_IN_SECONDS,
            close_timeout=2,
            backlog=4096,
            server_header=None,
            logger=_silent,
        ) as server:
            task = asyncio.create_task(engine.run())
            try:
                yield Running(next(iter(server.sockets)).getsockname()[1], task)
            finally:
                engine.stop()
                await task


class _Door:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._open = 0

    async def handle(self, connection: ServerConnection) -> None:
        session = Session(connection, self._engine.lobby)
        self._open += 1
        try:
            await self._sign_in(session)
            if session.account is self._engine.lobby:
                await connection.wait_closed()
            else:
                await self._listen(session)
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("a connection failed")
        finally:
            self._open -= 1
            if session.account is not self._engine.lobby:
                self._engine.leave(session)
                log.info("left", role=session.who.role, user=session.who.user)

    async def _sign_in(self, session: Session) -> None:
        if self._open > limits.CONNECTIONS:
            session.end(Refusal("limit", f"This bridge has its {limits.CONNECTIONS} connections."))
            return
        try:
            async with asyncio.timeout(limits.SIGN_IN_SECONDS):
                frame = await session.connection.recv(decode=False)
        except TimeoutError:
            session.end(
                Refusal("limit", f"Send a `hello` within {limits.SIGN_IN_SECONDS} seconds.")
            )
            return
        session.greeted = greeted = asyncio.get_running_loop().create_future()
        if self._engine.submit(session, frame):
            await greeted
        if session.account is not self._engine.lobby:
            log.info("joined", role=session.who.role, user=session.who.user)

    async def _listen(self, session: Session) -> None:
        connection, account, submit = session.connection, session.account, self._engine.submit
        while True:
            frame = await connection.recv(decode=False)
            if account.admit():
                submit(session, frame)
            else:
                await _refuse_flood(session, frame)


async def _refuse_flood(session: Session, frame: bytes) -> None:
    account = session.account
    message = (
        f"Too fast: the limit is {account.rate} requests a second, in bursts of {account.burst}."
    )
    send([session], encode(Error(decode.request_id(frame), "rate_limit", message)))
    # All that one read holds is parsed in one go, so a flooder's reads are kept small.
    with suppress(OSError):
        sock = session.connection.transport.get_extra_info("socket")
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
    await asyncio.sleep(0)
