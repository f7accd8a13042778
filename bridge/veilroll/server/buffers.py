"""The memory that connections hold, for each user and for the whole bridge."""

from collections import Counter

import structlog

from veilroll import limits
from veilroll.server.session import Session

log = structlog.get_logger()

# Dropping down to this share of a limit, and not just below it, keeps the counting rare.
_KEPT = 0.75


class Buffers:
    """Each account's `held` is the sum over its sessions here. Past a limit, the largest go."""

    def __init__(self) -> None:
        self._held: dict[Session, int] = {}
        self._total = 0

    def note(self, session: Session, just_written: int = 0) -> None:
        """The last write is not held against it, so that a state of any size can be sent."""
        self.put(session, session.held)
        account = session.account
        most = limits.GM_UNREAD_BYTES if account.gm else limits.PLAYER_UNREAD_BYTES
        if account.held - just_written > most:
            theirs = self._recounted([s for s in self._held if s.account is account])
            self._drop(theirs, account.held - just_written, most)
        if self._total - just_written > limits.UNREAD_BYTES:
            everyone, by_table = self._recounted(list(self._held)), Counter[object]()
            for each in everyone:
                by_table[each.account.lane] += self._held[each]
            everyone.sort(key=lambda each: by_table[each.account.lane], reverse=True)
            self._drop(everyone, self._total - just_written, limits.UNREAD_BYTES)

    def put(self, session: Session, size: int) -> None:
        change = size - self._held.pop(session, 0)
        if size:
            self._held[session] = size
        self._total += change
        session.account.held += change

    def _recounted(self, sessions: list[Session]) -> list[Session]:
        """Those that still hold something, the largest first."""
        for session in sessions:
            self.put(session, session.held)
        return sorted(filter(self._held.get, sessions), key=self._held.__getitem__, reverse=True)

    def _drop(self, sessions: list[Session], held: int, most: int) -> None:
        if held <= most:
            return
        log.warning("dropped connections that fell too far behind", limit=most)
        for session in sessions:
            if held <= most * _KEPT:
                break
            held -= self._held[session]
            self.put(session, 0)
            session.abort()
