"""The one exception that every layer raises to say no."""

from collections.abc import Sequence
from typing import Literal

Code = Literal[
    "malformed",
    "invalid",
    "protocol",
    "unauthorized",
    "forbidden",
    "not_found",
    "incomplete_sheet",
    "refused",
    "limit",
    "rate_limit",
    "storage",
    "internal",
]


class Refusal(Exception):
    """A request that changed nothing, with a message fit to show to whoever made it."""

    def __init__(
        self,
        code: Code,
        message: str,
        field: str | None = None,
        span: tuple[int, int] | None = None,
        unable: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.field = field
        self.span = span
        self.unable = list(unable)
        """The characters of a call who cannot try, if the others can."""
