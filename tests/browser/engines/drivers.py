"""Starts the system's WebKit and Firefox, which Playwright cannot drive.

WebKit speaks WebDriver. Firefox speaks WebDriver BiDi, which needs no geckodriver; Debian packages none.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import httpx
import pytest
from websockets.sync.client import connect

from tests.databases import free_port

PATIENCE = 90
"""Seconds before a test gives up on a browser. A passing test never waits them out."""

# Remote control turns off updates and telemetry by itself.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.no_proxies_on": "127.0.0.1",
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    # No test is long enough to repay optimising WebAssembly, and few frames are enough to see that things move.
    "javascript.options.wasm_optimizingjit": False,
    "layout.frame_rate": 15,
}


def wait_for(find, what):
    """The first true value that `find` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return program


@contextmanager
def dead_proxy():
    """A port that refuses every connection. As a browser's proxy, it leaves only 127.0.0.1 within reach."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


@contextmanager
def listening(command, port, home):
    """Runs a program with a home folder of its own, and afterwards ends it and all that it started."""

    def answers():
        assert process.poll() is None, (home / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    with (
        (home / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True) as process,
    ):
        try:
            wait_for(answers, command[0])
            yield
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


class WebKit:
    def __init__(self, http, proxy_port):
        self._http = http
        # WebKit 2.50 now and then crashes as it reads the `noProxy` of WebDriver's own proxy settings.
        options = ["--automation", f"--proxy=http://127.0.0.1:{proxy_port}", "--ignore-host=127.0.0.1"]
        browser = {"webkitgtk:browserOptions": {"args": options}}
        self._session = "/session"
        self._session += "/" + self._call("", capabilities={"alwaysMatch": browser})["sessionId"]

    @classmethod
    @contextmanager
    def start(cls, home, proxy_port):
        port = free_port()
        screen = [installed("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        # With no GPU, Skia's GPU threads draw through Mesa's software driver, which now and then crashes under them.
        screen += ["env", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1"]
        screen += ["JSC_useOMGJIT=false", "WEBKIT_DISPLAY_REFRESH_THROTTLE_FPS=15"]  # As for Firefox.
        with (
            listening([*screen, installed("WebKitWebDriver"), f"--port={port}"], port, home),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as http,
        ):
            yield cls(http, proxy_port)

    def _call(self, path, **body):
        reply = self._http.request("POST" if body else "GET", self._session + path, json=body or None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def resize(self, width, height):
        """The window has a toolbar, and does not go below about 450 px in width."""
        self._call("/window/rect", width=width, height=height + self.evaluate("outerHeight - innerHeight"))

    def goto(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self._call("/actions", actions=[source])

    def screenshot(self):
        return self._call("/screenshot")


class Firefox:
    def __init__(self, websocket):
        self._websocket = websocket
        self._ids = count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    @classmethod
    @contextmanager
    def start(cls, home, proxy_port):
        port = free_port()
        preferences = FIREFOX_PREFERENCES | {"network.proxy.socks_port": proxy_port}
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
        (home / "user.js").write_text("".join(lines))
        options = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", str(port)]
        with listening([installed("firefox-esr"), *options], port, home):
            wait_for(lambda: "BiDi listening" in (home / "log").read_text(), "Firefox's remote control")
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None) as websocket:
                yield cls(websocket)

    def _call(self, method, **params):
        self._websocket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._websocket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def resize(self, width, height):
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = self._call("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])

    def screenshot(self):
        return self._call("browsingContext.captureScreenshot", context=self._tab)["data"]

    @contextmanager
    def hidden(self):
        """Brings another tab to the front. WebKit's and Chromium's drivers keep a page visible whatever covers it."""
        self._call("browsingContext.create", type="tab")
        yield
        self._call("browsingContext.activate", context=self._tab)
