"""Views as Markdown or CSV. It is given only what the reader may see."""

import csv
import io
import re
from datetime import UTC, datetime

from veilroll.messages.views import Check, NarrativeCheck, OpenCheck, PlayerCheck, Post, TotalCheck
from veilroll.text import PLAIN_SIGNS, canonical

_COLUMNS = (
    "time", "who", "label", "status", "text", "dice", "total", "target", "outcome", "working",
    "disclosure", "note", "about",
)  # fmt: skip
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "\\`*_[]#|~!$@"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
)
# A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*[=+\-@])|^(?=[\t\r])")


def as_csv(views: list[PlayerCheck | Check | Post], heading: str | None) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    if heading:
        writer.writeheader()
    for view in views:
        writer.writerow({name: _inert(cell) for name, cell in _cells(view).items()})
    return text.getvalue()


def as_markdown(views: list[PlayerCheck | Check | Post], heading: str | None) -> str:
    lines = [f"# Veilroll {heading}\n"] if heading else []
    for view in views:
        cells = {name: _literal(cell) for name, cell in _cells(view).items() if cell != ""}
        time, who, label, text = (cells.pop(name, "") for name in ("time", "who", "label", "text"))
        if cells.get("status") == "rolled":
            del cells["status"]
        lines.append(f"- {time} **{who}**" + (label and f", {label}") + (text and f": {text}"))
        lines += [f"  - {name.capitalize()}: {cell}" for name, cell in cells.items()]
    return "".join(line + "\n" for line in lines)


def _inert(cell: str | int) -> str | int:
    if isinstance(cell, int):
        return cell
    starts = [found.start() for found in _FORMULA_START.finditer(cell.translate(PLAIN_SIGNS))]
    return "'".join(cell[a:b] for a, b in zip([0, *starts], [*starts, len(cell)], strict=True))


def _literal(cell: str | int) -> str:
    return " ".join(str(cell).split()).translate(_ESCAPES).replace("://", "\\://")


def _cells(view: PlayerCheck | Check | Post) -> dict[str, str | int]:
    time = datetime.fromtimestamp(view.at / 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
    cells: dict[str, str | int | None] = {"time": time, "who": view.name}
    if isinstance(view, Post):
        cells["who"] = f"{view.character} ({view.name})" if view.character else view.name
        secluded = "Whisper" if view.private else "To the GM"
        cells["label"] = secluded if view.audience == "gm" else None
        cells["text"] = "".join(map(str, view.parts))
    else:
        cells |= {"label": view.label, "status": view.status}
    if isinstance(view, NarrativeCheck | Check):
        cells["text"] = view.narration
    if isinstance(view, TotalCheck | Check):
        source = " (rolled by hand)" * view.by_hand + " (from a post)" * view.from_post
        dice = " ".join(map(str, view.dice)) + source
        cells |= {"dice": dice, "total": view.total}
    if isinstance(view, OpenCheck | Check):
        working = ", ".join(f"{line.label}: {line.value}" for line in view.working)
        cells |= {
            "target": view.target,
            "outcome": view.outcome_label or canonical(view.outcome or ""),
            "working": working,
        }
    if isinstance(view, Check):
        cells |= {"disclosure": f"{view.disclosure}, to the {view.audience}", "note": view.note}
        cells["about"] = view.about
    return {name: cell for name, cell in cells.items() if cell is not None}
