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

from ktm.server.limits import Limits
from ktm.server.rooms import Rooms
from ktm.store.sqlite import file_url
from ktm.store.store import Store
from ktm.table.commands import NewTable
from ktm.table.live import Join
from ktm.table.refusal import Refusal
from ktm.table.table import Table
from tests.server.test_room import Device
from tests.serving import HandClock
from tests.table.test_any_evening import some_command

pytestmark = pytest.mark.slow

PEOPLE = st.sampled_from(["Ava", "Ben", "Sara", "Dara"])
LASTING = ("status", "games", "treasury", "round", "turn", "claim", "locked", "paused", "settings", "seats", "review")


def lasting(state):
    prompt = state["prompt"]
    players = [(player["name"], player["coins"], player["wins"]) for player in state["players"]]
    return [state[field] for field in LASTING], players, prompt and (prompt["id"], prompt["moves"])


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
        return {name: device for name, device in self.devices.items() if device.is_open}

    @initialize(memory=st.sampled_from(["table", "learning"]), pause=st.sampled_from([0, 0.8]))
    def sit_down(self, memory, pause):
        chosen = {"memory": memory, "bot_seconds": pause, "rules": {"round_limit": 2}}
        table = Table.create(
            NewTable(name="Ava", bots=["easy"], settings=chosen), "", "Ava", self.clock.now(), Random(0)
        )
        self.code = self.runner.run(self.rooms.create(table))
        self.open_room()
        for name in ("Ava", "Ben", "Sara"):
            self.arrive(name)
        self.runner.run(self.devices["Ava"].do(type="start"))

    @rule(name=PEOPLE)
    def arrive(self, name):
        try:
            self.runner.run(self.room.submit(Join(name, name)))
        except Refusal:
            return
        before = self.devices.get(name)
        self.devices[name] = device = self.runner.run(Device(self.rooms, self.room, name).enter())
        assert not before or device.state["version"] >= before.state["version"]

    @rule(name=PEOPLE)
    def hang_up(self, name):
        if device := self.connected().get(name):
            self.runner.run(device.leave())

    @rule(seed=st.integers(0, 10**6))
    def send_commands_twice_each(self, seed):
        chance = Random(seed)
        for _ in range(8):
            if not (devices := list(self.connected().values())):
                return
            device = chance.choice(devices + [each for each in devices if each.state["prompt"]] * 4)
            command = some_command(chance, device) | {"id": str(chance.random())}
            before = self.stored()
            try:
                self.runner.run(device.do(**command))
            except Refusal:
                assert self.stored() == before
            else:
                after = self.stored()
                self.runner.run(device.do(**command))
                assert self.stored() == after

    @rule(seconds=st.sampled_from([1, 5, 60]))
    def wait(self, seconds):
        self.runner.run(self.clock.pass_time(seconds))

    @rule(away=st.sampled_from([0, 3600]))
    def crash(self, away):
        self.wait(0)
        shown = {name: lasting(device.state) for name, device in self.connected().items()}
        self.using.__exit__(None, None, None)
        self.rooms.stop()
        self.store.close()
        self.clock.jump(away)
        self.boot()
        self.open_room()
        for name, before in shown.items():
            self.arrive(name)
            assert lasting(self.devices[name].state) == before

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
