"""Spacing costs out over time."""

import math
from time import perf_counter

from veilroll import limits
from veilroll.errors import Refusal

# Overruns may take one part in this many of the time, so 99 replies in 100 elsewhere meet none.
_OVERRUN_WEIGHT = 200


class Pace:
    """Each cost moves `due` on. Time unused is saved up, as far as `burst`, and debt is capped."""

    __slots__ = ("_burst", "_most", "due")

    def __init__(self, burst: float, most: float = limits.LONGEST_WAIT_MILLISECONDS / 1000) -> None:
        self._burst, self._most = burst, most
        self.due = -math.inf

    def charge(self, now: float, seconds: float) -> None:
        due = (self.due if self.due > now - self._burst else now - self._burst) + seconds
        self.due = due if due < now + self._most else now + self._most

    def wait_until(self, then: float) -> None:
        self.due = max(self.due, then)

    def is_rested(self, now: float) -> bool:
        return self.due <= now - self._burst


class Overruns(Pace):
    """One table's long requests. They cannot be stopped midway, so they are made rare instead.

    While it is in debt, the sorts of request that ran long are refused, and the rest go on.
    """

    __slots__ = ("_long", "_sort")

    def __init__(self) -> None:
        burst = limits.OVERRUN_MILLISECONDS / 1000 * _OVERRUN_WEIGHT
        super().__init__(burst, limits.LONGEST_BAR_SECONDS)
        self._sort: object = None
        self._long: tuple[object, ...] = ()

    def begin(self, sort: object) -> None:
        """Raises `Refusal` if that sort must wait. `None` is work that is never refused."""
        self._sort = sort
        if sort and sort in self._long and (wait := self.due - perf_counter()) > 0:
            message = (
                f"Requests like that have taken over {limits.LONG_MILLISECONDS} ms each, and held "
                f"up other tables. Try again in {math.ceil(wait)} seconds."
            )
            raise Refusal("rate_limit", message)

    def note(self, now: float, seconds: float) -> None:
        """The request that was begun last took that long."""
        if (overrun := seconds - limits.LONG_MILLISECONDS / 1000) > 0:
            self._long = (self._sort,) if self.is_rested(now) else (*{*self._long, self._sort},)
            self.charge(now, overrun * _OVERRUN_WEIGHT)
