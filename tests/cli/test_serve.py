import asyncio
import io
import os
import re
import signal
import socket
import sys
from contextlib import closing

import pytest
import segno

from ktm.store.sqlite import file_url
from ktm.store.store import Store
from tests.process import ON_LOOPBACK, running
from tests.server.parties import lobby


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


def qr_code(text):
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


@pytest.fixture
def start(command, monkeypatch, tmp_path):
    """Runs `ktm` in this process, as far as the point where it would serve."""
    for name in [name for name in os.environ if name.startswith("KTM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("ktm.server.run.run", lambda services, listener, before_exit: listener.close())
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("logging.Logger.setLevel", lambda *_: None)
    return lambda *arguments, **options: command("serve", *ON_LOOPBACK, *arguments, **options)


@pytest.fixture
def data(tmp_path, taken_port):
    """A data folder whose usual port is taken."""
    (folder := tmp_path / "king-thief-minister").mkdir()
    (folder / "port").write_text(str(taken_port))
    return folder


@pytest.fixture
def banner(start, command, monkeypatch):
    """What `ktm` alone prints on a computer with these addresses. It listens on nothing."""

    class Everywhere(socket.socket):
        def getsockname(self):
            return "0.0.0.0", 8642

    def run(addresses):
        monkeypatch.setattr("ktm.cli.ports._bind", lambda *_: Everywhere())
        monkeypatch.setattr("ktm.server.addresses.network_addresses", lambda: addresses)
        return command("--no-browser")[1]

    return run


def port_of(outcome):
    status, out, errors = outcome
    assert status == 0, errors
    return int(re.search(r"127\.0\.0\.1:(\d+)", out)[1])


def test_ktm_alone_prints_a_qr_code_of_its_likeliest_address_and_lists_the_others(banner):
    text = banner(["192.168.1.5", "10.0.0.7"])
    assert qr_code("http://192.168.1.5:8642") in text
    assert "If that fails:    http://10.0.0.7:8642\n  On this computer: http://localhost:8642\n" in text
    assert text.endswith("Games are kept, and go on at the next start.\n")


def test_on_no_network_it_says_so_and_draws_no_qr_code(banner):
    text = banner([])
    assert ("because this computer is on no network" in text, "█" in text) == (True, False)


def test_on_loopback_it_says_that_phones_cannot_reach_it_and_keeps_tables_in_the_data_folder(start, tmp_path):
    _, text, _ = start("--port", "0")
    assert "Phones cannot reach the game directly, because of --host 127.0.0.1." in text
    assert ("█" in text, "The next start has a new address" in text) == (False, True)
    assert (tmp_path / "king-thief-minister" / "tables.db").is_file()


def test_a_terminal_without_block_characters_still_gets_a_qr_code(start):
    assert "\x1b[7m" in start("--port", "0", "--public-url", "https://example.org", encoding="ascii")[1]


@pytest.mark.slow
def test_a_files_type_does_not_come_from_the_system(tmp_path):
    """On Windows, `mimetypes` reads the registry in this way, and some programs leave .js there as text/plain."""
    registry = "import mimetypes; [mimetypes.add_type('text/plain', kind) for kind in ('.js', '.css', '.svg')]"
    command = [sys.executable, "-c", f"{registry}; import ktm.__main__"]
    with running(tmp_path, "--port", "0", command=command) as server:
        files = re.findall(r'"\./(assets/.*?)"', server.request("GET", "").body.decode())
        types = {server.request("GET", file).headers["content-type"].partition("/")[2] for file in files}
    assert types == {"javascript", "css", "svg+xml"}


def test_with_no_tables_it_moves_from_a_port_that_is_taken_and_keeps_to_the_new_one(start, data, taken_port):
    moved = port_of(start())
    assert taken_port != moved == int((data / "port").read_text()) == port_of(start())


@pytest.mark.parametrize("name", ["tables.db", "other.db"])
def test_it_does_not_move_from_a_port_at_which_tables_wait(start, data, taken_port, name):
    with closing(Store(database := file_url(data / name))) as store:
        asyncio.run(store.create("481203", "{}", 0))
    status, out, errors = start("--database", database)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert f"port {taken_port}: Address already in use; tables wait at that port" in errors
    assert port_of(start("--database", database, "--port", "0")) != taken_port == int((data / "port").read_text())


def test_a_server_on_another_database_keeps_a_port_of_its_own(start, data, taken_port):
    moved = port_of(start("--database", "sqlite:///other.db"))
    assert [int(file.read_text()) for file in sorted(data.glob("port*"))] == [taken_port, moved]


def test_another_database_with_tables_keeps_the_port_that_it_shared_when_the_first_moves(start, data):
    shared = port_of(start())
    with closing(Store(database := file_url(data / "other.db"))) as store:
        asyncio.run(store.create("481203", "{}", 0))
    assert port_of(start("--database", database)) == shared
    with socket.create_server(("127.0.0.1", shared)):
        assert port_of(start()) != shared
    assert port_of(start("--database", database)) == shared


def test_a_second_server_on_one_database_is_refused_and_the_port_is_not_forgotten(start, data, taken_port):
    with closing(Store(file_url(data / "tables.db"))):
        status, _, errors = start()
    assert (status, errors.count("\n"), int((data / "port").read_text())) == (1, 1, taken_port)
    assert errors.startswith("ktm: another ktm is running on the database")


@pytest.mark.slow
def test_options_are_read_from_ktm_variables(tmp_path):
    variables = {
        "KTM_PORT": "0",
        "KTM_DATABASE": "sqlite:///elsewhere/party.db",
        "KTM_PUBLIC_URL": "https://example.org/games/ktm",
        "KTM_ROOT_PATH": "games/ktm/",
        "KTM_TRUSTED_PROXY": "10.0.0.0/8,192.0.2.1",
    }
    with running(tmp_path, **variables) as server:
        code, token = server.create("Ava")
        assert server.connect(code, token).state["invitation"] == f"https://example.org/games/ktm/?table={code}"
        assert qr_code("https://example.org/games/ktm") in server.banner
    assert (tmp_path / "elsewhere" / "party.db").is_file()
    assert not (tmp_path / "king-thief-minister").exists()


@pytest.mark.parametrize(
    ("arguments", "variables", "reason"),
    [
        ("--port TAKEN", {}, "already in use"),
        ("--port 70000", {}, "--port"),
        ("", {"KTM_PORT": "eighty"}, "KTM_PORT"),
        ("--port 0 --host a..b", {}, "not a host name"),
        ("--port 0 --colour red", {}, "See `ktm serve --help`."),
        ("--port 0 --database tables.db", {}, "sqlite:///"),
        ("--port 0 --database sqlite:///.", {}, "cannot open"),
        ("--port 0 --public-url example.org", {}, "https://example.org/"),
        ("--port 0 --root-path /بازی", {}, "/games/ktm"),
        ("--port 0 --share", {"PATH": ""}, "needs Cloudflare's free cloudflared; install it with"),
        ("--port 0 --share --public-url https://example.org", {"PATH": ""}, "leave out --public-url"),
        ("--port 0 --trusted-proxy nginx", {}, "10.0.0.0/8"),
    ],
)
def test_a_mistake_gets_one_line_and_no_traceback(start, monkeypatch, taken_port, arguments, variables, reason):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    status, out, errors = start(*arguments.replace("TAKEN", str(taken_port)).split())
    (line,) = errors.splitlines()
    assert (line.startswith("ktm: "), reason in line) == (True, True), line
    assert (status > 0, out) == (True, "")


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_in_the_middle_of_a_game(tmp_path, how):
    with running(tmp_path, "--port", "0") as server:
        _, ava, *_ = lobby(server)
        ava.do("start")
        server.process.send_signal(how)
        assert server.process.wait(5) == 0
        assert {line.split()[2] for line in server.process.stderr} == {"INFO"}


@pytest.mark.slow
def test_after_kill_9_everyone_is_back_at_their_seat_and_their_open_prompt(tmp_path, data):
    with running(tmp_path) as server:
        party, *clients = lobby(server, answer_seconds=None, turn_seconds=None, memory="relaxed")
        clients[0].do("start")
        party.play("look F", "look F", "look F", "thief")
        first, second = clients[0].look()["asking"]["seats"]
        clients[second].move("challenge")
        before = [client.look() for client in clients]
        server.process.kill()
    with running(tmp_path) as party.server:
        assert party.server.port == server.port
        for seat, (old, state) in enumerate(zip(clients, before, strict=True)):
            new = party.reconnect(seat)
            assert (new.state["seat"], new.prompt, new.events) == (seat, state["prompt"], old.events)
            assert new.state["version"] >= state["version"]
        party.clients[first].move("pass")
        assert [event["seat"] for event in party.clients[first].events if event["type"] == "challenged"] == [second]
        party.finish()
