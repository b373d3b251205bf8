"""Orders of events that real sockets cannot be made to keep."""

import asyncio
import gc
import json
import threading
import weakref
from contextlib import closing
from functools import reduce
from random import Random

import pytest
from pydantic_core import to_json

from ktm.bots.coach import advise
from ktm.server.limits import Limits
from ktm.server.room import RETRY_SECONDS
from ktm.server.rooms import Rooms
from ktm.server.sockets import merged
from ktm.store.store import Store
from ktm.table.commands import CLIENT_MESSAGE, NewTable
from ktm.table.live import Connect, Join, Received
from ktm.table.refusal import Refusal
from ktm.table.table import Table
from ktm.table.timeline import Timeline
from tests.databases import sql
from tests.serving import PATIENCE, HandClock
from tests.table.sitting import first_turn


@pytest.fixture
def store(new_database):
    with closing(Store(new_database())) as store:
        yield store


async def create(rooms, request):
    return await rooms.create(Table.create(request, "", "ava", HandClock().now(), Random(1)))


class Device:
    """Stands in for a socket, and keeps the states that it is sent."""

    def __init__(self, rooms, room, key):
        self.id, self.room, self.key = rooms.peers.new_socket(), room, key
        self.states, self.hints, self.is_open = [], [], True

    @property
    def state(self):
        return self.states[-1]

    async def enter(self):
        self.room.connections[self.id] = self
        await self.room.submit(Connect(self.id, self.key, ""))
        return self

    async def do(self, **fields):
        await self.room.submit(Received(self.id, CLIENT_MESSAGE.validate_python(fields)))

    async def leave(self):
        self.is_open = False
        await self.room.disconnect(self.id)

    async def send(self, message):
        if message["type"] == "state":
            self.states.append(json.loads(to_json(message)))
        elif message["type"] == "hint":
            self.hints.append(message["move"])

    def close(self):
        self.is_open = False


def test_states_that_a_slow_socket_skips_lose_no_event_even_across_a_rematch():
    sitting, ava, *_ = first_turn()
    sitting.finish()
    sitting.start()
    sitting.play("look B")
    assert reduce(merged, ava.states) == ava.state | {"events": ava.events()}


def test_a_command_from_a_tab_that_was_just_replaced_is_dropped(store):
    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        with rooms.use(await create(rooms, NewTable(name="Ava"))) as room:
            first, second = [await Device(rooms, room, "ava").enter() for _ in range(2)]
            await first.do(type="lock", on=True)
            await first.leave()
            state = second.state
            assert (state["locked"], state["players"][0]["present"]) == (False, True)

    asyncio.run(story())


def test_a_table_leaves_memory_with_its_last_socket_and_waits_for_no_collection(store):
    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        with rooms.use(await create(rooms, NewTable(name="Ava", tutorial=True))) as room:
            ava = await Device(rooms, room, "ava").enter()
            kept = [weakref.ref(room), weakref.ref(room._live.table.match)]
            await ava.leave()
        return kept

    gc.disable()
    try:
        assert [reference() for reference in asyncio.run(story())] == [None, None]
    finally:
        gc.enable()


def test_a_hint_is_worked_out_once_for_each_question_however_often_it_is_asked_for(store, monkeypatch):
    views = []
    monkeypatch.setattr("ktm.table.tasks.advise", lambda *asked: views.append(asked) or advise(*asked))

    async def story():
        rooms = Rooms(store, clock := HandClock(), Random(0), Limits())
        settings = {"memory": "learning", "bot_seconds": 0}
        with rooms.use(await create(rooms, NewTable(name="Ava", bots=["easy"] * 2, settings=settings))) as room:
            ava = await Device(rooms, room, "ava").enter()
            await ava.do(type="start")
            for question in (1, 2):
                await clock.pass_time(0)
                for _ in range(5):
                    await ava.do(type="hint")
                prompt = ava.state["prompt"]
                assert (len(views), ava.hints[-5:]) == (question, [str(advise(*views[-1]).best)] * 5)
                await ava.do(type="move", prompt=prompt["id"], move=ava.hints[-1])

    asyncio.run(story())


@pytest.mark.parametrize("slow_part", ["follow", "after"], ids=["loading", "telling"])
def test_other_tables_go_on_while_a_long_game_is_replayed(store, monkeypatch, slow_part):
    has_begun, may_end, work = threading.Event(), threading.Event(), getattr(Timeline, slow_part)

    def slowly(*call):
        has_begun.set()
        assert may_end.wait(PATIENCE)
        return work(*call)

    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        long, other = [await create(rooms, NewTable(name="Ava", tutorial=is_on)) for is_on in (True, False)]
        monkeypatch.setattr("ktm.server.room._LONG_GAME", len((await store.load(long)).state))
        monkeypatch.setattr(Timeline, slow_part, slowly)
        with rooms.use(long) as long_room, rooms.use(other) as room:
            returning = asyncio.create_task(Device(rooms, long_room, "ava").enter())
            await asyncio.to_thread(has_begun.wait, PATIENCE)
            ben = await Device(rooms, room, "ava").enter()
            await ben.do(type="lock", on=True)
            assert (ben.state["locked"], returning.done()) == (True, False)
            may_end.set()
            assert (await returning).state["prompt"]

    asyncio.run(story())


def test_the_last_socket_to_close_while_the_database_is_lost_is_struck_off_later(new_database):
    url, clock = new_database(), HandClock()

    async def story(store):
        rooms = Rooms(store, clock, Random(0), Limits())
        with rooms.use(code := await create(rooms, NewTable(name="Ava"))) as room:
            ava = await Device(rooms, room, "ava").enter()
            sql(url, "ALTER TABLE tables RENAME TO lost")
            await ava.leave()
        await clock.pass_time(5 * RETRY_SECONDS)
        sql(url, "ALTER TABLE lost RENAME TO tables")
        assert ava.id in (await store.load(code)).state
        await clock.pass_time(RETRY_SECONDS)
        assert ava.id not in (await store.load(code)).state

    with closing(Store(url)) as store:
        asyncio.run(story(store))


def test_after_a_crash_nobody_is_present_and_nobody_has_timed_out(new_database):
    url, clock = new_database(), HandClock()

    async def until_the_crash(rooms):
        request = NewTable(name="Ava", bots=["easy"] * 2, tutorial=True, settings={"turn_seconds": 9})
        with rooms.use(code := await create(rooms, request)) as room:
            await (await Device(rooms, room, "ava").enter()).do(type="lock", on=False)
        return code

    async def afterwards(rooms, store, code):
        with rooms.use(code) as room:
            (shown,) = (await Device(rooms, room, None).enter()).states
            assert not shown["players"][0]["present"]
            assert json.loads((await store.load(code)).state)["version"] == shown["version"]
            (state,) = (await Device(rooms, room, "ava").enter()).states
            assert (state["prompt"]["seconds_left"], state["notices"]) == (9, [])

    with closing(Store(url)) as store:
        code = asyncio.run(until_the_crash(Rooms(store, clock, Random(0), Limits())))
    clock.advance(3600)
    with closing(Store(url)) as store:
        asyncio.run(afterwards(Rooms(store, clock, Random(0), Limits()), store, code))


def test_a_change_that_is_under_way_when_the_server_stops_is_refused_and_stores_nothing(store, monkeypatch):
    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        with rooms.use(code := await create(rooms, NewTable(name="Ava"))) as room:
            ava = await Device(rooms, room, "ava").enter()
            before, lost = await store.load(code), rooms.peers.lost

            async def stop_meanwhile(*asked):
                rooms.stop()
                del room.connections[ava.id]  # As its handler does, when a server that stops closes the socket.
                return await lost(*asked)

            monkeypatch.setattr(rooms.peers, "lost", stop_meanwhile)
            for name in ("Ben", "Sara"):  # The first is under way, and the second comes after it.
                with pytest.raises(Refusal, match="stopping"):
                    await room.submit(Join(name, name))
            assert ava.id in before.state
            assert await store.load(code) == before

    asyncio.run(story())


@pytest.mark.slow
def test_a_process_that_hears_late_of_an_ending_and_a_rematch_still_shows_every_scene(postgres):
    """Nothing listens for news here, so the far process finds out only when it is told to look."""
    url, clock = postgres.new_database(), HandClock()

    async def story(near, far):
        settings = {"bot_seconds": 0, "rules": {"round_limit": 1}}
        code = await create(near, NewTable(name="Ava", bots=["easy"] * 2, start=True, settings=settings))
        with near.use(code) as room, far.use(code) as far_room:
            ava, screen = await Device(near, room, "ava").enter(), await Device(far, far_room, None).enter()
            while prompt := ava.state["prompt"]:
                await ava.do(type="move", prompt=prompt["id"], move=prompt["moves"][-1])
            await ava.do(type="start")
            await far_room.submit(Join("Ava", "ava"))
            told, shown = reduce(merged, ava.states), reduce(merged, screen.states)
        assert [event["id"] for event in shown["events"]] == [event["id"] for event in told["events"]]
        assert "ended" in [event["type"] for event in shown["events"]]
        assert (shown["version"], shown["status"]) == (told["version"], "playing")

    with closing(Store(url)) as one, closing(Store(url)) as other:
        asyncio.run(story(*(Rooms(store, clock, Random(0), Limits()) for store in (one, other))))


@pytest.mark.slow
def test_nobody_runs_out_of_time_because_their_process_has_died_unnoticed(postgres):
    url, clock = postgres.new_database(), HandClock()

    async def story(one, other):
        near, far = (Rooms(store, clock, Random(0), Limits()) for store in (one, other))
        code = await create(near, NewTable(name="Ava", tutorial=True, settings={"turn_seconds": 9}))
        with near.use(code) as room, far.use(code) as far_room:
            await (await Device(far, far_room, "ava").enter()).do(type="lock", on=False)
            screen = await Device(near, room, None).enter()
            far.stop()
            other.close()
            async with asyncio.timeout(PATIENCE):
                while other.process in await one.processes():
                    pass
            await clock.pass_time(30)
        assert (screen.state["players"][0]["present"], screen.state["notices"]) == (False, [])

    with closing(Store(url)) as one, closing(Store(url)) as other:
        asyncio.run(story(one, other))
