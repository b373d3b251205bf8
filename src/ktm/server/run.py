"""Running the app on a socket."""

from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from ktm.server.protocol import MAX_BYTES


def web_server(app: FastAPI, *, root_path: str = "", trusted_proxies: Sequence[str] = ()) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            root_path=root_path,
            forwarded_allow_ips=["127.0.0.1", "::1", *trusted_proxies],
            ws_max_size=16 * MAX_BYTES,  # Up to here, a long message gets a reason and not just a closed socket.
            ws_per_message_deflate=False,  # It costs about 50 KiB a socket.
            ws_ping_interval=10,
            ws_ping_timeout=10,
            timeout_graceful_shutdown=2,
            access_log=False,
            log_config=None,
            log_level="warning",
            server_header=False,
        )
    )
