"""The real command, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

COMMAND = [sys.executable, "-m", "veilroll"]


def veilroll(*arguments, command=COMMAND, **options):
    command = [*command, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, **options)


class BridgeProcess:
    def __init__(self, data, *options, port=0, command=COMMAND, **popen):
        self.data = data
        self.log = data.parent / f"{data.name}.log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--data", str(data), "--port", str(port), *options],
                stdout=subprocess.PIPE,
                encoding="utf-8",
                **{"stderr": log, **popen},
            )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.banner += line
        self.port = int(re.search(r"listening on http://[\d.]+:(\d+)", self.banner)[1])
        self.address = f"http://127.0.0.1:{self.port}"
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self.links = re.findall(r"http\S+#pair=\w+", self.banner)

    def token(self, table="main"):
        return veilroll("token", table, "--data", self.data).stdout.strip()

    def limit_files(self, size=None):
        """The kernel then fails the bridge's writes past that size, as on a full disk."""
        import resource  # Windows has none.

        unlimited = resource.RLIM_INFINITY
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (size or unlimited, unlimited))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def started(typed=""):
    """`veilroll start`, with a browser that does nothing. Yields what it prints as it starts."""
    browser = {"BROWSER": f'"{Path(sys.executable).as_posix()}" -c pass %s'}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        [*COMMAND, "start"], env=os.environ | browser, encoding="utf-8", **pipes
    ) as process:
        try:
            print(typed, file=process.stdin, flush=True)
            yield "".join(takewhile(lambda line: "Keep this window" not in line, process.stdout))
        finally:
            process.terminate()
