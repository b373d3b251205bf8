"""A real nginx, set up as docs/hosting.md says."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.databases import free_port

MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"


@contextmanager
def nginx(folder, *upstreams):
    """Gives its port. With one upstream port it serves under /games/ktm/; with two it routes by table code."""
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    if not program and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    single, several = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[:2]
    port, ports = free_port(), dict(zip(("8642", "8643"), upstreams, strict=False))
    site = several if len(upstreams) > 1 else f"server {{ listen 443 ssl;\n{single} }}"
    site = re.sub("864[23]", lambda old: str(ports[old[0]]), site).replace("443 ssl", f"127.0.0.1:{port}")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice;\n"
        f"events {{ worker_connections 1000; }} http {{ access_log off; {temporary}\n{site} }}"
    )
    command = [program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            assert b"event method" in process.stderr.readline()  # Its first words once it is listening.
            yield port
        finally:
            process.terminate()
