"""A real PostgreSQL of the tests' own, on a loopback port. Run as a module, it prints where its programs are."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from glob import glob
from itertools import count
from pathlib import Path

from sqlalchemy import NullPool, create_engine, text

_PLACES = ("/usr/lib/postgresql/*/bin", "/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin")


def programs():
    """The folder that holds `initdb`, or None."""
    folders = [os.environ["PATH"], *(folder for place in _PLACES for folder in glob(place))]
    found = shutil.which("initdb", path=os.pathsep.join(folders))
    return found and Path(found).resolve().parent


def sql(url, statement, **values):
    """Runs one statement on either kind of database, and returns any rows."""
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        result = connection.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    """Use it in a `with`. Unless `durable`, it does not wait for the disk, which only a power cut could show."""

    def __init__(self, *, durable=False):
        self.port = free_port()
        self._options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if durable else 'off'}"
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ktm-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=ktm", "--encoding=UTF8", "--no-locale")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={self._options}")

    def stop(self):
        """Without warning, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def crash(self):
        self.stop()
        self.start()

    def new_database(self):
        name, address = f"ktm_{next(self._numbers)}", f"postgresql://ktm@127.0.0.1:{self.port}"
        sql(f"{address}/postgres", f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    print(programs() or sys.exit(1))
