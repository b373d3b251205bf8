"""Any commands in any order, with restarts in between, through the real rooms and a real database."""

import asyncio
import json
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ktm.server import protocol
from ktm.server.limits import Limits
from ktm.server.protocol import CLIENT_MESSAGE, NewTable
from ktm.server.room import Guest
from ktm.server.rooms import Rooms
from ktm.store.sqlite import file_url
from ktm.store.store import Store
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal
from tests.serving import HandClock
from tests.table.test_any_evening import some_command

pytestmark = pytest.mark.slow

PEOPLE = st.sampled_from(["Ava", "Ben", "Sara", "Dara"])
LASTING = ("status", "games", "treasury", "round", "turn", "claim", "locked", "paused", "settings", "seats", "review")


class Device:
    """Stands in for an outbox, and keeps the newest state."""

    def __init__(self):
        self.state = self.guest = None

    def post(self, message):
        state = json.loads(protocol.write(message))
        assert not self.state or state["version"] >= self.state["version"]
        self.state = state

    def close(self, why):
        self.guest = None

    def lasting(self):
        prompt = self.state["prompt"]
        players = [(player["name"], player["coins"], player["wins"]) for player in self.state["players"]]
        return [self.state[field] for field in LASTING], players, prompt and (prompt["id"], prompt["moves"])


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner, self.clock = tempfile.TemporaryDirectory(), asyncio.Runner(), HandClock()
        self.devices = {}
        self.boot()

    def boot(self):
        self.store = Store(file_url(Path(self.folder.name) / "tables.db"))
        self.rooms = Rooms(self.store, self.clock, Random(0), Limits())

    def teardown(self):
        self.runner.close()
        self.store.close()
        self.folder.cleanup()

    def open_room(self):
        self.using = self.rooms.use(self.code)
        self.room = self.using.__enter__()

    def stored(self):
        return self.runner.run(self.store.load(self.code)).state

    def connected(self):
        return {name: device for name, device in self.devices.items() if device.guest}

    @initialize(memory=st.sampled_from(["table", "learning"]), pause=st.sampled_from([0, 0.8]))
    def sit_down(self, memory, pause):
        chosen = {"memory": memory, "bot_seconds": pause, "rules": {"round_limit": 2}}
        self.code = self.runner.run(self.rooms.create(NewTable(name="Ava", bots=["easy"], settings=chosen), "Ava"))
        self.open_room()
        for name in ("Ava", "Ben", "Sara"):
            self.arrive(name)
        self.runner.run(self.room.apply(self.devices["Ava"].guest, CLIENT_MESSAGE.validate_python({"type": "start"})))

    @rule(name=PEOPLE)
    def arrive(self, name):
        device = self.devices.setdefault(name, Device())
        guest = Guest(self.rooms.peers.new_socket(), Onlooker(name, ""), device)
        try:
            self.runner.run(self.room.change(lambda table, now: table.join(name, name, now)))
        except Refusal:
            return
        self.runner.run(self.room.enter(guest, 0))
        device.guest = guest

    @rule(name=PEOPLE)
    def hang_up(self, name):
        if device := self.connected().get(name):
            self.runner.run(self.room.leave(device.guest))
            device.guest = None

    @rule(seed=st.integers(0, 10**6))
    def send_commands_twice_each(self, seed):
        chance = Random(seed)
        for _ in range(8):
            if not (devices := list(self.connected().values())):
                return
            device = chance.choice(devices + [each for each in devices if each.state["prompt"]] * 4)
            command = CLIENT_MESSAGE.validate_python(some_command(chance, device) | {"id": str(chance.random())})
            before, guest = self.stored(), device.guest
            try:
                self.runner.run(self.room.apply(guest, command))
            except Refusal:
                assert self.stored() == before
            else:
                after = self.stored()
                self.runner.run(self.room.apply(guest, command))
                assert self.stored() == after

    @rule(seconds=st.sampled_from([1, 5, 60]))
    def wait(self, seconds):
        self.runner.run(self.clock.pass_time(seconds))

    @rule(away=st.sampled_from([0, 3600]))
    def crash(self, away):
        self.wait(0)
        shown = {name: device.lasting() for name, device in self.connected().items()}
        self.using.__exit__(None, None, None)
        self.store.close()
        self.clock.jump(away)
        self.boot()
        self.open_room()
        for name, picture in shown.items():
            self.arrive(name)
            assert self.devices[name].lasting() == picture

    @invariant()
    def everyone_sees_what_is_stored(self):
        version = json.loads(self.stored())["version"]
        for device in self.connected().values():
            state = device.state
            assert state["version"] == version
            coins = state["treasury"] + sum(player["coins"] for player in state["players"])
            assert coins == (0 if state["status"] == "lobby" else 5 * len(state["players"]))


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=30, derandomize=True, deadline=None, database=None)
