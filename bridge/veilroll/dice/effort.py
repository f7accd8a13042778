"""A bound on the work of one request's odds."""

from collections.abc import Callable, Hashable
from typing import Any, cast

from veilroll import limits
from veilroll.errors import Refusal


class Effort:
    """It counts steps and not time, so the same request is always allowed or always refused."""

    def __init__(self) -> None:
        self._left = limits.ODDS_STEPS
        self._done: dict[Hashable, Any] = {}

    def spend(self, steps: int) -> None:
        """Call it before the work."""
        self._left -= steps
        if self._left < 0:
            message = (
                f"These odds take more than {limits.ODDS_STEPS:,} steps to work out. "
                "Use fewer or smaller dice, or fewer characters."
            )
            raise Refusal("limit", message)

    def once[T](self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._done:
            self._done[key] = work()
        return cast("T", self._done[key])
