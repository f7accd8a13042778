"""A connection, and the user's queue and allowance that all of their connections share."""

import asyncio
import time
from collections import deque

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages.frames import Error
from veilroll.table.state import Who

log = structlog.get_logger()
encode = msgspec.json.Encoder().encode
_closing: set[asyncio.Task[None]] = set()


class Account:
    __slots__ = ("_allowance", "_counted_at", "burst", "inbox", "rate", "sessions")

    def __init__(self, *, gm: bool) -> None:
        self.rate = limits.GM_RATE if gm else limits.PLAYER_RATE
        self.burst = limits.GM_BURST if gm else limits.PLAYER_BURST
        self.inbox: deque[tuple[Session, bytes]] = deque()
        self.sessions: list[Session] = []
        self._allowance = float(self.burst)
        self._counted_at = time.monotonic()

    def admit(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self.burst, self._allowance + (now - self._counted_at) * self.rate)
        self._counted_at = now
        if self._allowance < 1 or len(self.inbox) >= self.burst:
            return False
        self._allowance -= 1
        return True


class Session:
    __slots__ = (
        "account",
        "connection",
        "ended",
        "greeted",
        "relayed_by",
        "table",
        "token_hash",
        "unread",
        "who",
    )

    table: int
    who: Who
    token_hash: bytes
    relayed_by: Who | None

    def __init__(self, connection: ServerConnection, lobby: Account) -> None:
        self.connection = connection
        self.account = lobby
        self.greeted: asyncio.Future[None] | None = None
        self.ended = False
        self.unread = limits.PLAYER_UNREAD_BYTES

    def end(self, refusal: Refusal) -> None:
        """Say why, then close. Nothing more is read from or sent to this session."""
        send([self], encode(Error.of(None, refusal)))
        self.ended = True
        task = asyncio.create_task(self.connection.close(CloseCode.POLICY_VIOLATION, refusal.code))
        _closing.add(task)
        task.add_done_callback(_closing.discard)


def send(sessions: list[Session], frame: bytes) -> None:
    """Never waits. `broadcast` would buffer without end for a reader that has stalled."""
    reading = []
    for session in sessions:
        transport = session.connection.transport
        if transport.get_write_buffer_size() <= session.unread:
            reading.append(session.connection)
        elif not transport.is_closing():
            log.warning("dropped a connection that stopped reading", limit=session.unread)
            transport.abort()
    broadcast(reading, frame, text=True)
