"""Links that sign a browser in."""

import threading
from pathlib import Path

from veilroll.store import folder, hosting
from veilroll.store.store import Store
from veilroll.table.members import FIRST_GM
from veilroll.table.state import Who


def pairing_link(store: Store, address: str, table: str, who: Who = FIRST_GM) -> str:
    code = store.issue(table, who, single_use=True)
    store.commit()
    # In the fragment, which a browser never sends to a server or a proxy's log.
    return f"{address.rstrip('/')}/#pair={code}"


def host_link(store: Store, address: str) -> str:
    return f"{address.rstrip('/')}/host#code={hosting.host_code(store)}"


def open_in_browser(link: str) -> threading.Thread:
    """In a thread, since some ways of starting a browser wait for it to close."""
    import webbrowser

    thread = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    thread.start()
    return thread


def remember_address(data: Path, address: str) -> None:
    (data / folder.ADDRESS).write_text(address, encoding="utf-8")


def last_address(data: Path) -> str | None:
    path = data / folder.ADDRESS
    return path.read_text(encoding="utf-8") if path.exists() else None
