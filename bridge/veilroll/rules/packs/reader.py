"""From a pack's text to a `Game`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import NamedTuple

from veilroll.dice import tree
from veilroll.dice.formulas import Name, Number
from veilroll.errors import Refusal
from veilroll.rules import reading
from veilroll.rules.kind import Game
from veilroll.rules.packs import file
from veilroll.rules.packs.binding import Binding
from veilroll.rules.packs.file import KindEntry, NumberEntry, Tables, entries, mistake
from veilroll.rules.packs.kinds import kind_of
from veilroll.rules.packs.offers import Offers
from veilroll.rules.packs.recipe import Recipe
from veilroll.rules.packs.scope import Misformula, Scope, SheetNumber, Written, require_small
from veilroll.rules.packs.terms import terms_of
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import alone
from veilroll.text import lookup, title

_STEPS_NAME = re.compile("[a-z_]{2,}")


class Pack(NamedTuple):
    game: Game
    recipes: list[Recipe]
    """In the order of the game's kinds."""
    sheet: Scope
    offers: Offers


@lru_cache(maxsize=16)
def read(text: str) -> Pack:
    """Raises `Refusal` naming the key at fault. Nothing in the text is ever run."""
    with pointing_into(text):
        whole = file.read(text)
        id = file.identifier(whole.id, "id")
        sheet = _sheet(whole.sheet, _steps(whole.steps))
        shared = terms_of(whole.terms, "terms", sheet.steps)
        listed = entries(whole.kinds, KindEntry, "kinds")
        kinds = [kind_of(id, name, entry, sheet, shared) for name, entry in listed.items()]
    game = Game(
        id=id,
        title=whole.title or title(id),
        about=whole.about,
        kinds=[kind for kind, _ in kinds],
        text=text,
        starts_on=False,
        sheet=tuple({name for path in sheet.paths for name in (path, path.partition(".")[0])}),
        numbers={name: number.label for name, number in sheet.numbers.items()},
        tries=(offers := Offers(sheet, kinds)),
        players_numbers=offers.numbers,
        unentered=partial(_unentered, sheet),
    )
    return Pack(game, [recipe for _, recipe in kinds], sheet, offers)


@contextmanager
def pointing_into(text: str) -> Iterator[None]:
    """Make a refusal that names a key one of the field `text`, with its place there."""
    try:
        yield
    except Misformula as fault:
        section = ".".join((fault.field or "").split(".")[:2])
        quoted = re.compile(f"[\"']{re.escape(fault.text)}[\"']")
        found, span = quoted.search(text, max(0, text.find(section))), None
        if found and fault.span:
            span = (found.start() + 1 + fault.span[0], found.start() + 1 + fault.span[1])
        raise Refusal(fault.code, fault.message, "text", span) from None
    except Refusal as refusal:
        span = None if refusal.field else refusal.span
        raise Refusal(refusal.code, refusal.message, "text", span) from None


def _steps(tables: Tables) -> dict[str, Callable[[Number], Number]]:
    steps: dict[str, Callable[[Number], Number]] = {}
    for name, table in entries(tables, dict[str, file.Whole], "steps").items():
        path = f"steps.{name}"
        if not _STEPS_NAME.fullmatch(name) or name in (*tree.OPERATIONS, "count", "df"):
            raise mistake(path, "Name it with two letters or more, and not as a function is named.")
        rows = {reading.whole(start, f"{path}.{start[:60]}"): n for start, n in table.items()}
        if not rows or len(rows) < len(table):
            raise mistake(path, "It needs at least one row, and no number twice.")
        steps[name] = partial(_step, sorted(rows), rows)
    return steps


def _step(starts: list[int], rows: dict[int, int], number: Number) -> int:
    return rows[starts[max(0, bisect_right(starts, number) - 1)]]


def _sheet(tables: Tables, steps: dict[str, Callable[[Number], Number]]) -> Scope:
    numbers = {}
    for id, entry in entries(tables, NumberEntry, "sheet", "label").items():
        path = f"sheet.{id}.default"
        default = None if entry.default is None else Written.read(path, entry.default, steps)
        numbers[id] = SheetNumber(entry.label or title(id), default, entry.sample)
    scope = Scope(numbers, steps)
    for id in numbers:
        require_small(f"sheet.{id}.default", scope.of_number(id).parts)
    return scope


def _unentered(scope: Scope, sheet: Sheet) -> dict[str, str]:
    binding, values = Binding(scope, {}, alone(sheet)), {}
    for id, number in scope.numbers.items():
        if lookup(sheet.numbers, id) is None:
            with suppress(Refusal):  # It has no default, or that needs what the sheet lacks.
                values[number.label] = str(binding.number(Name(f"@{id}", (0, 0))))
    return values
