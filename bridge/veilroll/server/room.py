"""The connections of one table, and which of them each push goes to."""

from collections.abc import Callable, Iterable

from veilroll.errors import Refusal
from veilroll.messages.frames import Frame
from veilroll.server.accounts import Lane
from veilroll.server.outbox import Outbox
from veilroll.server.session import Job, Session, encode
from veilroll.table.transaction import Address, Only


class Room:
    """A session is in it from its welcome until it leaves or is dismissed."""

    __slots__ = ("_candidates", "_gms", "_players", "_steward", "lane", "outbox")

    def __init__(self, lane: Lane[Job]) -> None:
        self.lane = lane
        self.outbox = Outbox()
        self._gms: dict[Session, None] = {}
        self._players: dict[Session, None] = {}
        self._candidates: dict[Session, None] = {}
        """For steward, in order of arrival."""
        self._steward: dict[Session, None] = {}
        """One session, or none."""

    @property
    def needs_steward(self) -> bool:
        return bool(self._candidates) and not self._steward

    def one_of_each(self, users: Iterable[str]) -> Iterable[Session]:
        """A connection for each of those players who has any."""
        wanted = set(users)
        return {s.who.user: s for s in self._players if s.who.user in wanted}.values()

    def join(self, session: Session) -> None:
        session.account.connections += 1
        self.lane.connections += 1
        (self._gms if session.who.role == "gm" else self._players)[session] = None
        if session.who.role == "gm":
            session.take_adventures()
        if session.foundry:
            self._candidates[session] = None

    def leave(self, session: Session) -> None:
        if session in self._gms or session in self._players:
            session.account.connections -= 1
            self.lane.connections -= 1
        for group in (self._gms, self._players, self._candidates, self._steward):
            group.pop(session, None)

    def dismiss(self, reason: Callable[[Session], Refusal | None]) -> None:
        """End each connection for which there is a reason, and drop what it has waiting."""
        for session in (*self._gms, *self._players):
            if refusal := reason(session):
                self.outbox.send([session])
                session.end(refusal)
                self.leave(session)
        # A connection that has closed may still have requests waiting.
        for account in self.lane.accounts.values():
            for (session, _), _ in account.inbox or ():
                if session.seated and reason(session):
                    session.ended = True

    def abort(self, unseated: Iterable[Session]) -> None:
        for session in (*self._gms, *self._players, *unseated):
            session.abort()

    def push(self, address: Address, frame: bytes) -> None:
        sessions: Iterable[Session]
        if address == "gms":
            sessions = self._gms
        elif address == "players":
            sessions = self._players
        elif address == "steward":
            sessions = self._steward
        else:
            wanted, users = isinstance(address, Only), set(address.users)
            sessions = [s for s in self._players if (s.who.user in users) == wanted]
        if sessions:
            self.outbox.add(sessions, frame)

    def appoint(self, owed: list[Frame]) -> None:
        self._steward = {next(iter(self._candidates)): None}
        for frame in owed:
            self.outbox.add(self._steward, encode(frame))
