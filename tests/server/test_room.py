"""Orders of events that real sockets cannot be made to keep."""

import asyncio
import gc
import json
import weakref
from contextlib import closing
from random import Random

import pytest

from ktm.server.limits import Limits
from ktm.server.outbox import Outbox
from ktm.server.protocol import CLIENT_MESSAGE, NewTable
from ktm.server.room import RETRY_SECONDS, Guest
from ktm.server.rooms import Rooms
from ktm.store.store import Store
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal
from tests.databases import sql
from tests.serving import HandClock
from tests.table.sitting import first_turn


@pytest.fixture
def store(new_database):
    with closing(Store(new_database())) as store:
        yield store


def guest(rooms, key):
    return Guest(rooms.peers.new_socket(), Onlooker(key, ""), Outbox())


async def delivered(outbox):
    """What the socket gets when it can take messages again."""
    frames = []

    async def send(frame):
        frames.append(json.loads(frame))

    outbox.close(Refusal("unseated", ""))
    await outbox.drain_into(send)
    return frames[:-1]


def test_a_slow_socket_skips_states_but_never_an_event_even_across_a_rematch():
    sitting, ava, *_ = first_turn()
    sitting.finish()
    sitting.start()
    sitting.play("look B")
    events, outbox = ava.events(), Outbox()
    for state in ava.states:
        outbox.post(state)
    assert asyncio.run(delivered(outbox)) == [ava.state | {"events": events}]


def test_a_client_that_never_reads_is_not_read_from_either():
    async def story():
        outbox, replies = Outbox(), 0
        while True:
            room = asyncio.create_task(outbox.has_room())
            await asyncio.sleep(0)
            if not room.done() or replies > 100:
                break
            outbox.post({"type": "pong"})
            replies += 1
        assert len(await delivered(outbox)) == replies < 100
        assert not await room

    asyncio.run(story())


def test_a_command_from_a_tab_that_was_just_replaced_is_dropped(store):
    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        with rooms.use(await rooms.create(NewTable(name="Ava"), "ava")) as room:
            first, second = guest(rooms, "ava"), guest(rooms, "ava")
            await room.enter(first, 1)
            await room.enter(second, 1)
            await room.apply(first, CLIENT_MESSAGE.validate_python({"type": "lock", "on": True}))
            await room.leave(first)
            (state,) = await delivered(second.outbox)
            assert (state["locked"], state["players"][0]["present"]) == (False, True)

    asyncio.run(story())


def test_a_table_leaves_memory_with_its_last_socket_and_waits_for_no_collection(store):
    async def story():
        rooms = Rooms(store, HandClock(), Random(0), Limits())
        with rooms.use(await rooms.create(NewTable(name="Ava", tutorial=True), "ava")) as room:
            await room.enter(ava := guest(rooms, "ava"), 1)
            kept = [weakref.ref(room), weakref.ref(await room.read(lambda table: table.match))]
            await room.leave(ava)
        return kept

    gc.disable()
    try:
        assert [reference() for reference in asyncio.run(story())] == [None, None]
    finally:
        gc.enable()


def test_the_last_socket_to_close_while_the_database_is_lost_is_struck_off_later(new_database):
    url, clock = new_database(), HandClock()

    async def story(store):
        rooms = Rooms(store, clock, Random(0), Limits())
        with rooms.use(code := await rooms.create(NewTable(name="Ava"), "ava")) as room:
            await room.enter(ava := guest(rooms, "ava"), 1)
            sql(url, "ALTER TABLE tables RENAME TO lost")
            await room.leave(ava)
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
        with rooms.use(code := await rooms.create(request, "ava")) as room:
            await room.enter(guest(rooms, "ava"), 1)
        return code

    async def afterwards(rooms, store, code):
        with rooms.use(code) as room:
            screen, ava = guest(rooms, None), guest(rooms, "ava")
            await room.enter(screen, 1)
            (shown,) = await delivered(screen.outbox)
            assert not shown["players"][0]["present"]
            assert json.loads((await store.load(code)).state)["version"] == shown["version"]
            await room.enter(ava, 1)
            (state,) = await delivered(ava.outbox)
            assert (state["prompt"]["seconds_left"], state["notices"]) == (9, [])

    with closing(Store(url)) as store:
        code = asyncio.run(until_the_crash(Rooms(store, clock, Random(0), Limits())))
    clock.advance(3600)
    with closing(Store(url)) as store:
        asyncio.run(afterwards(Rooms(store, clock, Random(0), Limits()), store, code))


@pytest.mark.slow
def test_a_process_that_hears_late_of_an_ending_and_a_rematch_still_shows_every_scene(postgres):
    """Nothing listens for news here, so the far process finds out only when it is told to look."""
    url, clock = postgres.new_database(), HandClock()

    def command(**fields):
        return CLIENT_MESSAGE.validate_python(fields)

    async def story(near, far):
        settings = {"bot_seconds": 0, "rules": {"round_limit": 1}}
        code = await near.create(NewTable(name="Ava", bots=["easy"] * 2, start=True, settings=settings), "ava")
        with near.use(code) as room, far.use(code) as far_room:
            ava, screen = guest(near, "ava"), guest(far, None)
            await room.enter(ava, 1)
            await far_room.enter(screen, 1)
            await room.apply(ava, command(type="back"))
            while prompt := await room.read(lambda table: table.match.prompt):
                move = await room.read(lambda table: table.match.moves(0)[-1])
                await room.apply(ava, command(type="move", prompt=prompt.id, move=move))
            await room.apply(ava, command(type="start"))
            await far_room.change(lambda table, now: None)
            (told,), (shown,) = await delivered(ava.outbox), await delivered(screen.outbox)
        assert [event["id"] for event in shown["events"]] == [event["id"] for event in told["events"]]
        assert "ended" in [event["type"] for event in shown["events"]]
        assert (shown["version"], shown["status"]) == (told["version"], "playing")

    with closing(Store(url)) as one, closing(Store(url)) as other:
        asyncio.run(story(*(Rooms(store, clock, Random(0), Limits()) for store in (one, other))))
