"""One table's frames, gathered so that each connection takes one write however many it is sent."""

import math
from collections.abc import Iterable
from time import perf_counter

import structlog

from veilroll.server.accounts import SLICE_SECONDS
from veilroll.server.session import Session
from veilroll.server.socket import framed

log = structlog.get_logger()


class Outbox:
    __slots__ = ("_queued",)

    def __init__(self) -> None:
        self._queued: dict[Session, list[bytes]] = {}

    def add(self, sessions: Iterable[Session], text: bytes) -> None:
        frame, queued = framed(text), self._queued
        for session in sessions:
            if session in queued:
                queued[session].append(frame)
            else:
                queued[session] = [frame]

    def send(self, sessions: Iterable[Session], deadline: float = math.inf) -> None:
        """It never raises: a connection that cannot be written to is dropped, and catches up."""
        queued = self._queued
        for session in sessions:
            try:
                frames = queued.pop(session, ())
                if session.open:
                    session.write(b"".join(frames))
            except Exception:
                log.exception("dropped a connection that could not be written to")
                session.abort()
            if perf_counter() > deadline:
                return

    def flush(self) -> bool:
        """Write for one slice of time, and return whether any are left."""
        self.send(list(self._queued), perf_counter() + SLICE_SECONDS)
        return bool(self._queued)
