import asyncio
import errno
import socket
import struct

from tests.serving import Server


class WindowsLoop(asyncio.SelectorEventLoop):
    """Accepts as Python's loop for Windows does: a client that has already aborted is an error of the listener's."""

    def __init__(self):
        super().__init__()
        self.aborted = 0

    async def sock_accept(self, listener):
        client, address = await super().sock_accept(listener)
        if address[1] == self.aborting_port:
            client.close()
            self.aborted += 1
            raise OSError(errno.EINVAL, "The specified network name is no longer available")
        return client, address


def abort(line, server):
    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    line.connect(("127.0.0.1", server.port))
    line.close()


def test_on_windows_a_client_that_aborts_as_it_connects_does_not_stop_the_server(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.serving.new_event_loop", WindowsLoop)
    with socket.socket() as line:
        line.bind(("127.0.0.1", 0))
        monkeypatch.setattr(WindowsLoop, "aborting_port", line.getsockname()[1], raising=False)
        with Server(tmp_path) as server:
            abort(line, server)
            assert server.connect(*server.create("Ava")).state["status"] == "lobby"
            assert server.request("GET", "preview.png").body.startswith(b"\x89PNG")
            assert server.clock.loop.aborted == 1


def test_nor_do_many_here_and_they_put_nothing_in_the_log(tmp_path, caplog):
    with Server(tmp_path) as server:
        for _ in range(50):
            abort(socket.socket(), server)
        assert server.request("GET", "healthz").status == 200
    assert caplog.messages == []
