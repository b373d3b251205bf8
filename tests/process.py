"""`ktm` as a user runs it: a process of its own."""

import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

from tests.serving import Address

KTM = [sys.executable, "-m", "ktm"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-browser"]
START_SECONDS = 60


def environment(folder, **variables):
    """The user's own options and data folder stay out of it."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("KTM_", "PYTHON"))}
    return inherited | {"XDG_DATA_HOME": str(folder), "PYTHONIOENCODING": "utf-8"} | variables


class Running(Address):
    def __init__(self, process, banner):
        super().__init__(int(re.search(r"On this computer: http://127\.0\.0\.1:(\d+)", banner)[1]))
        self.process = process
        self.banner = banner


@contextmanager
def running(folder, *arguments, command=KTM, **variables):
    """Yields once the server has printed its address."""
    with subprocess.Popen(
        [*command, *arguments, *ON_LOOPBACK],
        cwd=folder,
        env=environment(folder, **variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        watchdog = threading.Timer(START_SECONDS, process.kill)
        watchdog.start()
        try:
            banner = ""
            while "Ctrl-C" not in banner:
                line = process.stdout.readline()
                assert line, process.stderr.read()
                banner += line
            watchdog.cancel()
            server = Running(process, banner)
            try:
                yield server
            finally:
                server.hang_up()
        finally:
            watchdog.cancel()
            process.kill()
