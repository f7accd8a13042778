"""What a table and each of its users have cost the bridge lately, and whose turn it is."""

import gc
import math
from collections import deque
from collections.abc import Callable
from time import perf_counter, thread_time

from veilroll import limits
from veilroll.server.pace import Overruns, Pace
from veilroll.table.state import Who

type Serve[Job] = Callable[[Job], int | None]
"""Does a job, and returns the bytes that it pushes, or `None` to end the round."""

SLICE_SECONDS = 0.002
"""How long one table is served before the others."""
_BURST_SECONDS = limits.BURST_MILLISECONDS / 1000
_BREATHER_SECONDS = 0.01
_IN_USE_SECONDS = 5
_READING_WEIGHT, _READING_BURST_SECONDS = 3, 0.015
_WRITE_SECONDS = 10e-6
_JOB_BYTES = 150


class Account[Job]:
    """One user at one table. It outlives their connections, so reconnecting gains nothing."""

    __slots__ = ("_requests", "burst", "connections", "gm", "held", "inbox", "lane", "pace", "rate")

    def __init__(self, lane: Lane[Job], *, gm: bool) -> None:
        self.lane = lane
        self.gm = gm
        self.rate = limits.GM_RATE if gm else limits.PLAYER_RATE
        self.burst = limits.GM_BURST if gm else limits.PLAYER_BURST
        self.connections = self.held = 0
        self.inbox: deque[tuple[Job, int]] | None = None
        """Each job with its size. There is none while nothing waits."""
        self.pace = Pace(_BURST_SECONDS)
        self._requests = Pace(self.burst / self.rate)

    def admit(self) -> bool:
        """Whether one more request is within the rate, and the queue has room for it."""
        now = perf_counter()
        if self._requests.due > now or (self.inbox and len(self.inbox) >= self.burst):
            return False
        self._requests.charge(now, 1 / self.rate)
        return True

    def serve(self, serve: Serve[Job], now: float, deadline: float) -> tuple[float, bool]:
        """Return the time, and whether the round goes on."""
        lane, gm = self.lane, self.gm
        weight = 100 / (limits.GM_TIME_PERCENT if gm else limits.PLAYER_TIME_PERCENT)
        while self.inbox and self.pace.due <= now <= deadline and lane.output.due <= now:
            job, size = self.inbox.popleft()
            lane.queued -= size
            pushed, began, now = serve(job), now, perf_counter()
            cost = (now - began) * weight
            if pushed:
                lane.have_pushed(now, pushed)
                if not gm:  # Or a player could send more than the others can read.
                    cost += lane.connections * _WRITE_SECONDS * weight
                    cost += pushed / limits.PLAYER_BYTES_A_SECOND
            self.pace.charge(now, cost)
            if pushed is None:
                return now, False
        return now, True

    def is_spent(self, now: float) -> bool:
        """Whether a new account would be just like it."""
        rested = self.pace.is_rested(now) and self._requests.is_rested(now)
        return rested and not (self.connections or self.inbox)


class Lane[Job]:
    """One table's users, who share its turns. More users or connections gain it no more."""

    __slots__ = (
        "accounts",
        "began",
        "connections",
        "ended",
        "output",
        "overruns",
        "queued",
        "reading",
        "rests_until",
        "sending",
        "waiting",
    )

    def __init__(self) -> None:
        self.accounts: dict[Who, Account[Job]] = {}
        self.waiting: dict[Account[Job], None] = {}
        self.connections = self.queued = 0
        self.output = Pace(_BURST_SECONDS)
        self.reading = Pace(_READING_BURST_SECONDS)
        self.overruns = Overruns()
        self.began = self.ended = -math.inf
        """Its last turn."""
        self.rests_until = -math.inf
        self.sending = False
        """It has no turn until its last turn's frames have all been written."""

    @property
    def due(self) -> float:
        """When it can next be served."""
        first = min(account.pace.due for account in self.waiting)
        return max(first, self.rests_until, self.output.due)

    def have_read(self, began: float) -> None:
        now = perf_counter()
        self.reading.charge(now, (now - began) * _READING_WEIGHT)

    def have_pushed(self, now: float, size: int) -> None:
        self.output.charge(now, size / limits.TABLE_BYTES_A_SECOND)

    def add(self, account: Account[Job], job: Job, size: int, *, first: bool) -> None:
        if account.inbox is None:
            account.inbox = deque()
            self.waiting[account] = None
        size += _JOB_BYTES
        self.queued += size
        (account.inbox.appendleft if first else account.inbox.append)((job, size))

    def serve(self, serve: Serve[Job]) -> bool:
        """Return whether the round goes on."""
        began = now = perf_counter()
        if self.sending or self.rests_until > now:
            return True
        going_on, deadline = True, began + SLICE_SECONDS
        for account in list(self.waiting):
            if account.pace.due > now:
                continue
            now, going_on = account.serve(serve, now, deadline)
            del self.waiting[account]
            if account.inbox:
                self.waiting[account] = None
            else:
                account.inbox = None
            if now > deadline or not going_on:
                break
        self.began, self.ended = began, now
        return going_on

    def is_spent(self, now: float) -> bool:
        """It forgets its spent accounts first."""
        for who in [who for who, account in self.accounts.items() if account.is_spent(now)]:
            del self.accounts[who]
        return not self.accounts and self.overruns.is_rested(now) and self.output.is_rested(now)


class Schedule[Job]:
    """Tables take turns, and so do the users of each."""

    def __init__(self) -> None:
        self.lanes: dict[int, Lane[Job]] = {}
        self.busy: dict[Lane[Job], None] = {}
        """Those with jobs waiting, in the order of their next turns."""

    def lane(self, table: int) -> Lane[Job]:
        if (lane := self.lanes.get(table)) is None:
            lane = self.lanes[table] = Lane()
        return lane

    def account(self, table: int, who: Who) -> Account[Job]:
        lane = self.lane(table)
        if (account := lane.accounts.get(who)) is None:
            account = lane.accounts[who] = Account(lane, gm=who.role == "gm")
        return account

    def add(self, account: Account[Job], job: Job, size: int = 0, *, first: bool = False) -> None:
        account.lane.add(account, job, size, first=first)
        self.busy[account.lane] = None

    def round(self, serve: Serve[Job]) -> None:
        began, collections = thread_time(), _full_collections()
        for lane in list(self.busy):
            going_on = lane.serve(serve)
            # Time that the machine or Python's collector took is not this table's doing.
            if lane.ended - lane.began > _BREATHER_SECONDS and collections == _full_collections():
                self._make_way(lane, min(lane.ended - lane.began, thread_time() - began))
            del self.busy[lane]
            if lane.waiting:
                self.busy[lane] = None
            if not going_on:
                return

    def _make_way(self, slow: Lane[Job], seconds: float) -> None:
        """After a long turn, unless no other table is playing, and so none would gain."""
        now = slow.began = slow.ended
        if any(
            lane.ended > now - _IN_USE_SECONDS for lane in self.lanes.values() if lane is not slow
        ):
            slow.overruns.note(now, seconds)
            slow.rests_until = max(slow.rests_until, now + _BREATHER_SECONDS)

    def wait(self) -> float:
        """The seconds until some job can be served."""
        soonest = math.inf
        now = perf_counter()
        for lane in self.busy:
            if (soonest := min(soonest, lane.due)) <= now:
                break
        return soonest - now

    def sweep(self) -> list[int]:
        """Forget the tables that no one has used lately, and return them."""
        now = perf_counter()
        spent = [table for table, lane in self.lanes.items() if lane.is_spent(now)]
        for table in spent:
            del self.lanes[table]
        return spent


def _full_collections() -> int:
    return int(gc.get_stats()[-1]["collections"])
