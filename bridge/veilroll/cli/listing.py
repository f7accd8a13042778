"""`veilroll tables`."""

import time

from veilroll.messages.host import TableSummary

_HEADINGS = ("Last played", "People", "Characters", "Table")


def table_lines(tables: list[TableSummary]) -> list[str]:
    """The name is last, since its width on a terminal cannot be known."""
    rows = [(_day(t.last_played), str(t.people), str(t.characters), _inert(t.name)) for t in tables]
    return ["{:<11}  {:>6}  {:>10}  {}".format(*row) for row in (_HEADINGS, *rows)]


def _day(at: int | None) -> str:
    return "never" if at is None else time.strftime("%Y-%m-%d", time.localtime(at / 1000))


def _inert(name: str) -> str:
    return "".join(sign if sign.isprintable() else " " for sign in name)
