"""Orders of events that real sockets cannot be made to keep."""

import asyncio
import json
from contextlib import closing
from random import Random

import pytest

from ktm.server.outbox import Outbox
from ktm.server.protocol import CLIENT_MESSAGE, NewTable
from ktm.server.room import Guest
from ktm.server.rooms import Rooms
from ktm.store.store import Store
from ktm.table.picture import Onlooker
from ktm.table.refusal import Refusal
from tests.serving import HandClock
from tests.table.sitting import first_turn


@pytest.fixture
def store(tmp_path):
    with closing(Store(f"sqlite:///{tmp_path / 'tables.db'}")) as store:
        yield store


def guest(key):
    return Guest(Onlooker(key, ""), Outbox())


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
        rooms = Rooms(store, HandClock(), Random(0))
        with rooms.use(await rooms.create(NewTable(name="Ava"), "ava")) as room:
            first, second = guest("ava"), guest("ava")
            await room.enter(first)
            await room.enter(second)
            await room.apply(first, CLIENT_MESSAGE.validate_python({"type": "lock", "on": True}))
            await room.leave(first)
            (state,) = await delivered(second.outbox)
            assert (state["locked"], state["players"][0]["present"]) == (False, True)

    asyncio.run(story())


def test_after_a_crash_nobody_is_present_and_nobody_has_timed_out(store):
    async def story():
        clock = HandClock()
        crashed, restarted = Rooms(store, clock, Random(0)), Rooms(store, clock, Random(0))
        request = NewTable(name="Ava", bots=["easy"] * 2, tutorial=True, settings={"turn_seconds": 9})
        with crashed.use(code := await crashed.create(request, "ava")) as room:
            await room.enter(guest("ava"))
        clock.advance(3600)
        with restarted.use(code) as room:
            screen, ava = guest(None), guest("ava")
            await room.enter(screen)
            (shown,) = await delivered(screen.outbox)
            assert not shown["players"][0]["present"]
            assert json.loads((await store.load(code)).state)["version"] == shown["version"]
            await room.enter(ava)
            (state,) = await delivered(ava.outbox)
            assert (state["prompt"]["seconds_left"], state["notices"]) == (9, [])

    asyncio.run(story())
