"""Where the standalone program begins. A double click gives it no arguments."""

import os
import sys
import traceback
from contextlib import suppress

from veilroll import cli


def main() -> None:
    # PyInstaller points this at its own libraries, which would break the browser that we start.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    if sys.argv[1:]:
        cli.main()
    sys.argv.append("start")
    try:
        cli.main()
    except SystemExit as ending:
        if not ending.code:
            return
    except Exception:
        traceback.print_exc()
    # The window closes with the program, and would take the message with it.
    with suppress(EOFError, KeyboardInterrupt):
        input("Press Enter to close this window.")
    sys.exit(1)


if __name__ == "__main__":
    main()
