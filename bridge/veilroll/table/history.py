"""Reading the record, a page at a time."""

import msgspec
from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Check, PlayerCheck, Post
from veilroll.table import disclosure, export
from veilroll.table.state import Query, Table, Who
from veilroll.table.transaction import Transaction

_FILTERS = ("character", "kind", "outcome", "disclosure", "status")


def history(tx: Transaction, request: requests.History) -> frames.Page:
    filters = {name: value for name in _FILTERS if (value := getattr(request, name))}
    if tx.who.role != "gm" and (filters or request.search):
        field = next(iter(filters), "search")
        raise Refusal("forbidden", f"Only a GM may use `{field}`.", field)
    query = Query(
        wanted=request.limit,
        past=request.before,
        posts=request.posts,
        words=request.search,
        filters=filters,
    )
    views, next_id = _page(tx.table, tx.who, query, "before")
    checks = [view for view in views if not isinstance(view, Post)]
    return frames.Page(request.id, checks, [v for v in views if isinstance(v, Post)], next_id)


def look(tx: Transaction, request: requests.Look) -> frames.Page:
    if request.call and tx.who.role != "gm":
        raise Refusal("forbidden", "Only a GM may use `call`.", "call")
    check = disclosure.find_check(tx, request.check, must_own=False)
    reader = disclosure.BYSTANDER if request.scope == "recap" else tx.who
    records = tx.table.archive.call_of(check) if request.call else [check]
    views = [disclosure.check_view(tx.table, reader, record) for record in records]
    return frames.Page(request.id, [view for view in views if view])


def exported(tx: Transaction, request: requests.Export) -> frames.Exported:
    reader = tx.who
    if reader.role != "gm" and request.scope == "record":
        raise Refusal("forbidden", "Only a GM may export the `scope` “record”.", "scope")
    if reader.role == "gm" and request.scope == "recap":
        reader = disclosure.BYSTANDER
    query = Query(wanted=limits.PAGE, oldest_first=True, past=request.after, posts=True)
    views, next_id = _page(tx.table, reader, query, "after")
    write = export.as_csv if request.format == "csv" else export.as_markdown
    heading = request.scope if request.after is None else None
    return frames.Exported(request.id, write(views, heading), next_id)


def _page(
    table: Table, who: Who, query: Query, field: str
) -> tuple[list[PlayerCheck | Check | Post], str | None]:
    if query.past is not None:
        mark = table.archive.find(query.past)
        if mark is None or disclosure.entry_view(table, who, mark) is None:
            raise disclosure.no_such_check(field)
    wanted, room = query.wanted, limits.PAGE_BYTES
    query = replace(query, wanted=wanted + 1)
    if who.role == "player":
        query = replace(query, viewer=who, owned=list(table.owned_by(who.user)))
    views: list[PlayerCheck | Check | Post] = []
    for entry in table.archive.walk(query):
        if view := disclosure.entry_view(table, who, entry):
            # By the view and not the record, or a page's length would tell of what is hidden.
            room -= len(msgspec.json.encode(view))
            if len(views) == wanted or (views and room < 0):
                return views, views[-1].id
            views.append(view)
    return views, None
