"""What a table and each of its users have cost the bridge lately, and whose turn it is."""

import math
from collections import deque
from collections.abc import Callable
from time import perf_counter, thread_time
from typing import Generic, TypeVar

from veilroll import limits
from veilroll.table.state import Who

Job = TypeVar("Job")
Serve = Callable[[Job], int | None]
"""Does a job, and returns the bytes that it pushes, or `None` to end the round."""

SLICE_SECONDS = 0.002
"""How long one table is served before the others."""
_BURST_SECONDS = limits.BURST_MILLISECONDS / 1000
_LONGEST_REST_SECONDS = limits.LONGEST_REST_MILLISECONDS / 1000
_LONG_TURN_SECONDS = limits.LONG_TURN_MILLISECONDS / 1000
# Overruns may take a hundredth of the time, so that 99 replies in 100 elsewhere meet none.
_OVERRUN_WEIGHT = 100
_BREATHER_SECONDS = 0.01
_READING_WEIGHT, _READING_BURST_SECONDS = 3, 0.015
_WRITE_SECONDS = 10e-6
_JOB_BYTES = 150


class Pace:
    """Spaces costs out. Each moves `due` on, and time unused is saved up, as far as `burst`."""

    __slots__ = ("_burst", "due")

    def __init__(self, burst: float) -> None:
        self._burst = burst
        self.due = -math.inf

    def charge(self, now: float, seconds: float) -> None:
        due = (self.due if self.due > now - self._burst else now - self._burst) + seconds
        self.due = due if due < now + _LONGEST_REST_SECONDS else now + _LONGEST_REST_SECONDS

    def wait_until(self, then: float) -> None:
        self.due = max(self.due, then)

    def is_rested(self, now: float) -> bool:
        return self.due <= now - self._burst


class Account(Generic[Job]):
    """One user at one table. It outlives their connections, so reconnecting gains nothing."""

    __slots__ = ("_requests", "burst", "connections", "gm", "held", "inbox", "lane", "pace", "rate")

    def __init__(self, lane: "Lane[Job]", *, gm: bool) -> None:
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
                lane.output.charge(now, pushed / limits.TABLE_BYTES_A_SECOND)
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


class Lane(Generic[Job]):
    """One table's users, who share its turns. More users or connections gain it no more."""

    __slots__ = (
        "_overrun",
        "accounts",
        "connections",
        "output",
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
        self._overrun = Pace(limits.OVERRUN_MILLISECONDS / 1000 * _OVERRUN_WEIGHT)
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

    def add(self, account: Account[Job], job: Job, size: int, *, first: bool) -> None:
        if account.inbox is None:
            account.inbox = deque()
            self.waiting[account] = None
        size += _JOB_BYTES
        self.queued += size
        (account.inbox.appendleft if first else account.inbox.append)((job, size))

    def turn(self, serve: Serve[Job], round_began: float | None) -> bool:
        """Return whether the round goes on.

        `round_began` is the thread's CPU time then, or `None` if no other table is in use.
        """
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
        if now - began > _BREATHER_SECONDS and round_began is not None:
            # Time in which the machine did something else is not this table's doing.
            self._rest_after(min(now - began, thread_time() - round_began), now)
        return going_on

    def is_spent(self, now: float) -> bool:
        """It forgets its spent accounts first."""
        for who in [who for who, account in self.accounts.items() if account.is_spent(now)]:
            del self.accounts[who]
        return not self.accounts and self._overrun.is_rested(now) and self.output.is_rested(now)

    def _rest_after(self, seconds: float, now: float) -> None:
        """A request cannot be stopped midway, so long ones are made rare instead."""
        if seconds > _LONG_TURN_SECONDS:
            self._overrun.charge(now, (seconds - _LONG_TURN_SECONDS) * _OVERRUN_WEIGHT)
        self.rests_until = max(self.rests_until, self._overrun.due, now + _BREATHER_SECONDS)


class Schedule(Generic[Job]):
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
        began = thread_time() if len(self.lanes) > 1 else None
        for lane in list(self.busy):
            going_on = lane.turn(serve, began)
            del self.busy[lane]
            if lane.waiting:
                self.busy[lane] = None
            if not going_on:
                return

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
