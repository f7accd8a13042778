"""Seating connections at their tables, and sending what has been committed."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

import structlog

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages.frames import Frame
from veilroll.server.accounts import Schedule
from veilroll.server.dispatcher import Reply
from veilroll.server.host import Host
from veilroll.server.room import Room
from veilroll.server.session import Chore, Job, Session

log = structlog.get_logger()
_table_of = attrgetter("session.table")


class Rooms:
    """Give it only replies whose changes are on disk."""

    def __init__(
        self, schedule: Schedule[Job], host: Host, receive: Callable[[Session, bytes], None]
    ) -> None:
        self._host = host
        self._schedule = schedule
        self._receive = receive
        self.by_table: dict[int, Room] = {}
        self.sending: dict[Room, None] = {}
        """Those with frames to write."""
        self.vacancies: set[int] = set()
        """Tables that may need a steward, who is appointed once all is committed."""
        self._seated = 0

    def of(self, table: int) -> Room:
        if (room := self.by_table.get(table)) is None:
            room = self.by_table[table] = Room(self._schedule.lane(table))
        return room

    def deliver(self, batch: list[Reply]) -> None:
        """It never raises: a table that cannot be told is made to reconnect, and catches up."""
        for table, group in groupby(batch, _table_of):
            room, replies = self.of(table), list(group)
            try:
                for reply in replies:
                    self._deliver(room, reply)
            except Exception:
                log.exception("could not tell a table")
                room.abort(reply.session for reply in replies)
            if room.outbox.flush():
                self.sending[room] = None

    def _deliver(self, room: Room, reply: Reply) -> None:
        session = reply.session
        if reply.turned_away:
            session.end(reply.turned_away)
            return
        for address, frame in reply.pushes:
            room.push(address, frame)
        if not (session.seated or reply.rest):
            self._seat(room, session, reply.answer)
        elif reply.answer:
            room.outbox.add((session,), reply.answer)
        elif reply.for_host:
            self._host.ask(session, reply.for_host)
        if reply.rest:
            self._schedule.add(session.account, (session, reply.rest), first=True)
        if reply.restated:
            for reader in room.one_of_each(reply.restated):
                inbox, job = reader.account.inbox, (reader, Chore.RESTATE)
                if not (inbox and inbox[0][0] == job):
                    self._schedule.add(reader.account, job, first=True)
        if reply.dismissal:
            self.dismiss(session.table, reply.dismissal.reason)

    def dismiss(self, table: int, reason: Callable[[Session], Refusal | None]) -> None:
        self.of(table).dismiss(reason)
        self.vacancies.add(table)

    def leave(self, session: Session) -> None:
        if session.seated:
            log.info("left", role=session.who.role, user=session.who.user)
            self._seated -= 1
            if room := self.by_table.get(session.table):
                room.leave(session)
                if room.needs_steward:
                    self.vacancies.add(session.table)

    def appoint_stewards(self, owed: Callable[[int], list[Frame]]) -> None:
        while self.vacancies:
            room = self.by_table.get(table := self.vacancies.pop())
            if room and room.needs_steward:
                room.appoint(owed(table))
                self.sending[room] = None

    def flush(self) -> None:
        """Each room writes for one slice of time."""
        for room in list(self.sending):
            room.lane.sending = room.outbox.flush()
            if not room.lane.sending:
                del self.sending[room]

    def _seat(self, room: Room, session: Session, welcome: bytes) -> None:
        for count, most, holder in (
            (session.account.connections, limits.CONNECTIONS_A_USER, "A user"),
            (room.lane.connections, limits.CONNECTIONS_A_TABLE, "A table"),
            (self._seated, limits.CONNECTIONS, "This bridge"),
        ):
            if count >= most:
                session.end(Refusal("limit", f"{holder} may have {most} connections."))
                return
        if not session.open:
            return
        early, session.early, session.seated = session.early, None, True
        self._seated += 1
        room.join(session)
        room.outbox.add((session,), welcome)
        log.info("joined", role=session.who.role, user=session.who.user)
        if room.needs_steward:
            self.vacancies.add(session.table)
        if early:
            room.outbox.send([session])
            for frame in early:
                self._receive(session, frame)
