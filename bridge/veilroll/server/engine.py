"""The loop at the bridge's centre: carry out what has arrived, commit it all, then send."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from time import perf_counter

import structlog

from veilroll import limits
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.frames import Error, Ok
from veilroll.server.accounts import Account, Lane, Schedule
from veilroll.server.buffers import Buffers
from veilroll.server.dispatcher import Dispatcher, Reply, failed, refused
from veilroll.server.host import Host
from veilroll.server.rooms import Rooms
from veilroll.server.session import NO_TABLE, Chore, Job, Session
from veilroll.server.upkeep import Upkeep
from veilroll.server.workshop import Begun
from veilroll.store import failures
from veilroll.store.entries import STEP_LENGTH
from veilroll.store.store import Store

log = structlog.get_logger()

# The indexes catch up in a pause, if this many entries wait for them.
_PAUSE_SECONDS, _WORTH_SETTLING = 0.25, 64
_MOST_QUEUED_BYTES = 1024 * 1024
_REVIEW_SECONDS = 1
_RETRY_SECONDS = 0.005
_RECOVERY_SECONDS = 0.05
_FINISHING_SECONDS = 1
_WORKSHOP_WEIGHT = 4
"""A GM may keep the workshop busy for one part in this many of the time."""
_INDEX_STEP_SECONDS = 0.1


class Engine:
    """Nothing is sent until it is on disk. One round runs at a time, and tables take turns in it.

    Only `stop` ends it. A job that fails is refused, and the rest of its round is done again.
    """

    def __init__(self, store: Store, dice: Dice, host: Host) -> None:
        store.never_wait()
        store.answers.fill_sieve()
        self._store = store
        self._dispatcher = Dispatcher(store, dice, host.tokens)
        self._schedule = Schedule[Job]()
        self._rooms = Rooms(self._schedule, host, self.receive)
        self._upkeep = Upkeep(store, self._dispatcher, self._schedule, self._rooms, host)
        self.buffers = Buffers()
        self.strangers = Account(Lane[Job](), gm=True)
        self._batch: list[Reply] = []
        """Carried out in this round, and not yet committed."""
        self._singly = 0
        """The next this many changes get a commit each, to find which of them cannot be saved."""
        self._locked_since = self._locked_at = -math.inf
        self._review_at = self._settle_at = self._worked_at = -math.inf
        self._stop_at = math.inf
        self._woken = asyncio.Event()
        self._disk = ThreadPoolExecutor(1, "veilroll-disk")

    def read(self, session: Session, data: bytes) -> None:
        """Parse what has arrived, or have that wait for its user's turn."""
        lane, now = session.account.lane, perf_counter()
        has_room = session.early is None and lane.queued < _MOST_QUEUED_BYTES
        if has_room and lane.reading.due <= now:
            session.parse(data)
            lane.have_read(now)
        else:
            session.postpone(data)
            self._add((session, Chore.READ), first=has_room)

    def receive(self, session: Session, frame: bytes) -> None:
        """Queue a frame, or refuse it at once. The caller passes each session's in order."""
        account = session.account
        if session.ended or self._stop_at < math.inf:
            return  # Unanswered, so the client sends it again when it reconnects.
        if session.early is not None:
            session.early.append(frame)
            if len(session.early) > limits.EARLY_REQUESTS:
                session.end(Refusal("rate_limit", "Wait for the `welcome` before sending more."))
        elif not session.seated:
            session.early = []
            self._add((session, frame))
        elif account.admit():
            self._add((session, frame))
        else:
            limit = f"{account.rate} requests a second, in bursts of {account.burst}"
            refusal = Refusal("rate_limit", f"Too fast: the limit is {limit}.")
            session.refuse(decode.request_id(frame), refusal)

    def leave(self, session: Session) -> None:
        self.buffers.put(session, 0)
        self._rooms.leave(session)
        if self._rooms.vacancies:
            self._woken.set()

    def stop(self) -> None:
        """Have `run` return once it has answered what has arrived, or has tried for a second."""
        self._stop_at = perf_counter() + _FINISHING_SECONDS
        self._woken.set()

    async def run(self) -> None:
        with self._disk, closing(self._dispatcher.workshop):
            while self._is_needed():
                try:
                    await self._step()
                except Exception:
                    log.exception("a round failed")
                    await self._start_afresh()

    def _is_needed(self) -> bool:
        unfinished = bool(self._schedule.busy or self._rooms.sending)
        return self._stop_at == math.inf or (unfinished and perf_counter() < self._stop_at)

    def _add(self, job: Job, *, first: bool = False) -> None:
        session, work = job
        size = len(work) if isinstance(work, bytes) else 0
        self._schedule.add(session.account, job, size, first=first)
        self._woken.set()

    async def _step(self) -> None:
        store, now = self._store, perf_counter()
        if now >= self._review_at:
            self._review_at = now + _REVIEW_SECONDS
            self._upkeep.review()
        wait = self._schedule.wait()
        if wait <= 0 or self._rooms.sending or self._rooms.vacancies:
            await self._round()
            self._worked_at, wait = perf_counter(), 0
        paused = now >= self._worked_at + _PAUSE_SECONDS and store.unsettled >= _WORTH_SETTLING
        if (paused or store.behind) and now >= self._settle_at:
            await self._housekeep(store.settle)
        elif store.uncommitted:
            await self._housekeep(store.commit)
        elif wait > 0:
            await self._rest(min(wait, _PAUSE_SECONDS if store.unsettled else _REVIEW_SECONDS))
        elif self._schedule.busy or self._rooms.sending:
            await asyncio.sleep(0)  # Let the sockets be read, so that the next round is fuller.

    async def _rest(self, seconds: float) -> None:
        self._woken.clear()
        timer = asyncio.get_running_loop().call_later(max(seconds, 0.001), self._woken.set)
        await self._woken.wait()
        timer.cancel()

    async def _round(self) -> None:
        self._schedule.round(self._serve)
        if any(reply.wrote for reply in self._batch):
            try:
                self._store.flush()  # The disk's thread would wait for Python's lock at each row.
                await self._on_disk(self._store.commit)
                self._upkeep.changed, self._locked_at = True, -math.inf
            except Exception as error:
                self._commit_failed(error)
        batch, self._batch = self._batch, []
        self._rooms.deliver(batch)
        self._rooms.appoint_stewards(self._dispatcher.owed)
        self._rooms.flush()

    def _serve(self, job: Job) -> int | None:
        session, work = job
        try:
            if work is Chore.READ:
                session.account.lane.overruns.begin(None)
                session.catch_up()
                return 0
            if (session.ended and not callable(work)) or not (session.open or session.seated):
                self._dispatcher.workshop.forget(session)
                return 0
            if session.table == NO_TABLE and isinstance(work, bytes):
                self._identify(session, work)
                return 0
            unindexed = self._store.entries.unindexed_length
            reply = self._dispatcher.serve(session, work)
        except Begun as begun:
            self._serve_after(job, begun.future)
            return None
        except Exception as error:
            return self._job_failed(job, error)
        self._batch.append(reply)
        if (steps := (self._store.entries.unindexed_length - unindexed) // STEP_LENGTH) > 0:
            # Or the sender's next search would index it all in one go, while other tables wait.
            session.account.pace.wait_until(perf_counter() + steps * _INDEX_STEP_SECONDS)
        if self._singly and reply.wrote:
            self._singly -= 1
            return None
        if reply.rest or reply.dismissal:  # Nothing more may be taken from that user as yet.
            session.account.lane.have_pushed(perf_counter(), reply.pushed)
            return None
        return reply.pushed

    def _serve_after(self, job: Job, future: Future[Ok | Error]) -> None:
        session, loop, began = job[0], asyncio.get_running_loop(), perf_counter()

        def resume() -> None:
            session.account.pace.charge(began, (perf_counter() - began) * _WORKSHOP_WEIGHT)
            session.account.lane.rests_until = -math.inf
            self._woken.set()

        self._add(job, first=True)
        session.account.lane.rests_until = math.inf
        future.add_done_callback(lambda _: loop.call_soon_threadsafe(resume))

    def _identify(self, session: Session, hello: bytes) -> None:
        """The welcome is then made in its user's own turn, and at their cost."""
        try:
            table, who = self._dispatcher.identify(hello)
        except Refusal as refusal:
            session.end(refusal)
            return
        self.buffers.put(session, 0)
        session.table, session.account = table, self._schedule.account(table, who)
        self._add((session, hello))

    def _job_failed(self, job: Job, error: Exception) -> int | None:
        session, work = job
        if work is Chore.READ:
            log.error("dropped a connection that could not be read", exc_info=error)
            session.abort()
            return 0
        now = perf_counter()
        if locked := failures.is_lock(error):  # So nothing has been written in this round.
            if now - self._locked_at > 1:
                self._locked_since = now
            self._locked_at = now
            if now - self._locked_since < limits.LOCK_MILLISECONDS / 1000:
                self._add(job, first=True)
                session.account.pace.wait_until(now + _RETRY_SECONDS)
                return 0
        refusal = failed(error)
        if not locked:
            session.account.lane.rests_until = now + _RECOVERY_SECONDS
            self._roll_back(session.table)
        self._batch.append(refused(session, work, refusal))
        return 0 if locked else None

    def _commit_failed(self, error: Exception) -> None:
        refusal, changes = failed(error), [reply for reply in self._batch if reply.wrote]
        if len(changes) > 1:
            self._singly = len(changes)
            self._roll_back()
            return
        (reply,) = changes
        self._roll_back(but=reply)
        self._batch.append(refused(reply.session, reply.work, refusal))

    def _roll_back(self, *tables: int, but: Reply | None = None) -> None:
        """Have the round's jobs done again, if any of them may have read what is now undone."""
        changed = {reply.session.table for reply in self._batch if reply.wrote}
        self._dispatcher.roll_back(changed.union(tables))
        if changed:
            for reply in reversed(self._batch):
                if reply is not but:
                    self._add((reply.session, reply.work), first=True)
            self._batch = []

    async def _housekeep(self, work: Callable[[], None]) -> None:
        try:
            await self._on_disk(work)
        except Exception as error:
            if not failures.is_lock(error):
                failed(error)
            self._settle_at = perf_counter() + _PAUSE_SECONDS
            self._roll_back()

    async def _start_afresh(self) -> None:
        """After a fault that no one job answers for. A client resends what it has not heard of."""
        await asyncio.sleep(_RECOVERY_SECONDS)
        batch, self._batch = self._batch, []
        for reply in batch:
            reply.session.abort()
        try:
            self._dispatcher.roll_back(set(self._dispatcher.tables))
        except Exception as error:
            failed(error)

    def _on_disk(self, work: Callable[[], None]) -> asyncio.Future[None]:
        return asyncio.get_running_loop().run_in_executor(self._disk, work)
