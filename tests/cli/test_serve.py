import io
import re
import signal
import socket
import subprocess
import sys

import pytest
import segno

from tests.process import KTM, ON_LOOPBACK, START_SECONDS, environment, running
from tests.server.parties import lobby

pytestmark = pytest.mark.slow


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


def qr_code(text):
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


def banner(command, monkeypatch, tmp_path, addresses):
    """What `ktm` alone prints on a computer with these addresses. It listens on nothing."""

    class Everywhere(socket.socket):
        def getsockname(self):
            return "0.0.0.0", 8642

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("ktm.cli.ports._bind", lambda *_: Everywhere())
    monkeypatch.setattr("ktm.server.addresses.network_addresses", lambda: addresses)
    monkeypatch.setattr("ktm.server.run.run", lambda services, listener, before_exit: listener.close())
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("logging.Logger.setLevel", lambda *_: None)
    return command("--no-browser")[1]


def test_ktm_alone_prints_a_qr_code_of_its_likeliest_address_and_lists_the_others(command, monkeypatch, tmp_path):
    text = banner(command, monkeypatch, tmp_path, ["192.168.1.5", "10.0.0.7"])
    assert qr_code("http://192.168.1.5:8642") in text
    assert "If that fails:    http://10.0.0.7:8642\n  On this computer: http://localhost:8642\n" in text


def test_on_no_network_it_says_so_and_draws_no_qr_code(command, monkeypatch, tmp_path):
    text = banner(command, monkeypatch, tmp_path, [])
    assert ("because this computer is on no network" in text, "█" in text) == (True, False)


def test_on_loopback_it_says_that_phones_cannot_reach_it_and_keeps_tables_in_the_data_folder(tmp_path):
    with running(tmp_path, "--port", "0") as server:
        assert "Phones cannot reach the game directly, because of --host 127.0.0.1." in server.banner
        assert "█" not in server.banner
        assert server.request("GET", "").status == 200
        assert (tmp_path / "king-thief-minister" / "tables.db").is_file()


def test_a_terminal_without_block_characters_still_gets_a_qr_code(tmp_path):
    with running(
        tmp_path, "serve", "--port", "0", "--public-url", "https://example.org", PYTHONIOENCODING="ascii"
    ) as server:
        assert "\x1b[7m" in server.banner


def test_a_files_type_does_not_come_from_the_system(tmp_path):
    """On Windows, `mimetypes` reads the registry in this way, and some programs leave .js there as text/plain."""
    registry = "import mimetypes; [mimetypes.add_type('text/plain', kind) for kind in ('.js', '.css', '.svg')]"
    command = [sys.executable, "-c", f"{registry}; import ktm.__main__"]
    with running(tmp_path, "--port", "0", command=command) as server:
        files = re.findall(r'"\./(assets/.*?)"', server.request("GET", "").body.decode())
        types = {server.request("GET", file).headers["content-type"].partition("/")[2] for file in files}
    assert types == {"javascript", "css", "svg+xml"}


def test_when_its_port_is_taken_it_finds_another_and_keeps_to_that_one(tmp_path):
    (tmp_path / "king-thief-minister").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        usual = other_program.getsockname()[1]
        (tmp_path / "king-thief-minister" / "port").write_text(str(usual))
        with running(tmp_path) as first:
            assert first.port != usual
    with running(tmp_path) as second:
        assert second.port == first.port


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
def test_a_mistake_gets_one_line_and_no_traceback(tmp_path, taken_port, arguments, variables, reason):
    command = [*KTM, "serve", *ON_LOOPBACK, *arguments.replace("TAKEN", str(taken_port)).split()]
    env = environment(tmp_path, **variables)
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=START_SECONDS)
    (line,) = result.stderr.splitlines()
    assert (line.startswith("ktm: "), reason in line) == (True, True), line
    assert (result.returncode > 0, result.stdout) == (True, "")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_in_the_middle_of_a_game(tmp_path, how):
    with running(tmp_path, "--port", "0") as server:
        _, ava, *_ = lobby(server)
        ava.do("start")
        server.process.send_signal(how)
        assert server.process.wait(5) == 0
        assert {line.split()[2] for line in server.process.stderr} == {"INFO"}


def test_after_kill_9_everyone_is_back_at_their_seat_and_their_open_prompt(tmp_path):
    with running(tmp_path, "--port", "0") as server:
        party, *clients = lobby(server, answer_seconds=None, turn_seconds=None, memory="relaxed")
        clients[0].do("start")
        party.play("look F", "look F", "look F", "thief")
        first, second = clients[0].look()["asking"]["seats"]
        clients[second].move("challenge")
        before = [client.look() for client in clients]
        server.process.kill()
    with running(tmp_path, "--port", str(server.port)) as party.server:
        for seat, (old, state) in enumerate(zip(clients, before, strict=True)):
            new = party.reconnect(seat)
            assert (new.state["seat"], new.prompt, new.events) == (seat, state["prompt"], old.events)
            assert new.state["version"] >= state["version"]
        party.clients[first].move("pass")
        assert [event["seat"] for event in party.clients[first].events if event["type"] == "challenged"] == [second]
        party.finish()


def test_a_second_server_on_one_database_is_refused_and_the_port_is_not_forgotten(tmp_path):
    with running(tmp_path) as first:
        second = subprocess.run([*KTM, *ON_LOOPBACK], env=environment(tmp_path), capture_output=True, text=True)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert second.stderr.startswith("ktm: another ktm is running on the database")
    assert int((tmp_path / "king-thief-minister" / "port").read_text()) == first.port
