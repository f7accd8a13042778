"""The loop at the bridge's centre: carry out what has arrived, commit it all, then send."""

import asyncio
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import structlog

from veilroll import limits
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.frames import Error
from veilroll.server.clerk import Clerk, Done
from veilroll.server.room import Room
from veilroll.server.session import Account, Session, encode, send
from veilroll.store.store import Store

log = structlog.get_logger()

# How long one user's queue is served before the others', so that a flood slows only its sender.
_SLICE_SECONDS = 0.002
# The indexes catch up in a pause, or when this many entries wait for them.
_PAUSE_SECONDS = 0.25
_MOST_UNSETTLED = 4096
_WORTH_SETTLING = 64


class Engine:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.lobby = Account(gm=False)
        self._store = store
        self._clerk = Clerk(store, dice)
        self._rooms: dict[int, Room] = defaultdict(Room)
        self._ready: dict[Account, None] = {}
        self._woken = asyncio.Event()
        self._disk = ThreadPoolExecutor(1, "veilroll-disk")
        self._stopping = False

    def submit(self, session: Session, frame: bytes) -> bool:
        if self._stopping:
            return False  # Unanswered, so the client sends it again when it reconnects.
        session.account.inbox.append((session, frame))
        self._ready[session.account] = None
        self._woken.set()
        return True

    def leave(self, session: Session) -> None:
        if room := self._rooms.get(session.table):
            room.leave(session)
            if room.idle:
                del self._rooms[session.table]
                self._clerk.tables.pop(session.table, None)

    def stop(self) -> None:
        """Have `run` return once it has answered all that has arrived."""
        self._stopping = True
        self._woken.set()

    async def run(self) -> None:
        with self._disk:
            while self._ready or not self._stopping:
                await (self._round() if self._ready else self._rest())

    async def _rest(self) -> None:
        self._woken.clear()
        if self._store.unsettled >= _WORTH_SETTLING:
            timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._woken.set)
            await self._woken.wait()
            timer.cancel()
            if self._ready or self._stopping:
                return
            await self._housekeep(self._store.settle)
            if self._ready or self._stopping:
                return
            self._woken.clear()
        await self._woken.wait()

    async def _round(self) -> None:
        batch: list[Done] = []
        try:
            self._work(batch)
            if wrote := any(done.wrote for done in batch):
                await self._on_disk(self._store.commit)
        except sqlite3.Error as error:
            self._abandon(batch, error)
            await asyncio.sleep(0)
            return
        for done in batch:
            self._deliver(done)
        if self._store.unsettled >= _MOST_UNSETTLED and wrote:
            await self._housekeep(self._store.settle)
        elif self._store.uncommitted:
            await self._housekeep(self._store.commit)
        elif self._ready and not wrote:
            await asyncio.sleep(0)

    def _work(self, batch: list[Done]) -> None:
        for account in list(self._ready):
            del self._ready[account]
            inbox, deadline = account.inbox, time.perf_counter() + _SLICE_SECONDS
            carry_out = self._clerk.sign_in if account is self.lobby else self._clerk.serve
            try:
                while inbox and time.perf_counter() < deadline:
                    session, frame = inbox.popleft()
                    if session.ended:
                        continue
                    try:
                        batch.append(done := carry_out(session, frame))
                    except sqlite3.Error:
                        batch.append(Done(session, frame, wrote=True))
                        raise
                    if done.turn and done.turn.revoked:
                        return  # Deliver now, before anything more is taken from that user.
            finally:
                if inbox:
                    self._ready[account] = None

    def _deliver(self, done: Done) -> None:
        session, turn = done.session, done.turn
        if done.hello and self._crowded(session):
            message = f"One user may have {limits.CONNECTIONS_A_USER} connections."
            done.turned_away = Refusal("limit", message)
        room = self._rooms.get(session.table) if turn else None
        if turn and room:
            for address, frame in turn.pushes:
                room.push(address, frame)
            if turn.posted_card:
                room.card_posted(turn.posted_card)
        if done.turned_away:
            session.end(done.turned_away)
        else:
            send([session], done.answer)
            if done.hello:
                self._rooms[session.table].join(session, foundry=done.hello.foundry)
        if turn and room and turn.revoked:
            room.revoke(turn.revoked, session.token_hash)
        if session.greeted:
            session.greeted.set_result(None)
            session.greeted = None

    def _crowded(self, session: Session) -> bool:
        room = self._rooms.get(session.table)
        account = room and room.accounts.get(session.who)
        return bool(account and len(account.sessions) >= limits.CONNECTIONS_A_USER)

    def _abandon(self, batch: list[Done], error: sqlite3.Error) -> None:
        """Refuse what changed something, and do the rest again, since it may have read that."""
        self._recover(error)
        message = (
            f"The bridge could not save that ({error}), so it did not happen. Is its disk full?"
        )
        refusal = Refusal("storage", message)
        for done in reversed(batch):
            if not done.wrote:
                done.session.account.inbox.appendleft((done.session, done.frame))
                self._ready[done.session.account] = None
        for session, frame in [(done.session, done.frame) for done in batch if done.wrote]:
            answer = encode(Error.of(decode.request_id(frame), refusal))
            self._deliver(
                Done(session, frame, answer, turned_away=refusal if session.greeted else None)
            )

    def _recover(self, error: sqlite3.Error) -> None:
        log.error("could not write to the database", cause=str(error))
        self._clerk.tables.clear()
        self._store.rollback()

    async def _housekeep(self, work: Callable[[], None]) -> None:
        try:
            await self._on_disk(work)
        except sqlite3.Error as error:
            self._recover(error)

    def _on_disk(self, work: Callable[[], None]) -> "asyncio.Future[None]":
        return asyncio.get_running_loop().run_in_executor(self._disk, work)
