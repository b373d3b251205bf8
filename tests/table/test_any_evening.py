"""Evenings at which anything may happen, drawn from a seed."""

from random import Random

import pytest

from ktm.table.refusal import Refusal
from tests.table.sitting import lobby

STEPS = 200
GAMES = 3


def some_command(chance, person):
    state, on = person.state, chance.random() < 0.3
    ids = [player["id"] for player in state["players"] + state["waiting"] + state["requests"]]
    if (prompt := state["prompt"]) and chance.random() < 0.7:
        move = chance.choice([chance.choice(prompt["moves"]), "king", "pass"])
        return {"type": "move", "prompt": prompt["id"], "move": move, "seat": chance.choice(prompt["seats"])}
    usual = [
        {"type": "start"},
        {"type": "lobby"},
        {"type": "back"},
        {"type": "seen", "event": chance.randrange(200)},
        {"type": "keep_passing", "on": on},
        {"type": "pause", "on": on},
        {"type": "lock", "on": on},
        {"type": "react", "reaction": "hmm"},
        {"type": "add_bot", "level": "random"},
        {"type": "add_player", "name": "Mina"},
        {"type": "arrange", "player": chance.choice(ids), "seat": chance.randrange(6)},
        {"type": "hand_over", "player": chance.choice(ids)},
        {"type": "give_seat", "player": chance.choice(ids), "to": ids[-1]},
        {"type": "admit", "player": ids[-1]},
        {"type": "rename", "player": state["me"], "name": chance.choice(["Ava", "Mina"])},
        {"type": "take_over"},
        {"type": "say", "text": "سلام"},
        {"type": "allow_chat", "on": not on},
    ]
    rare = [{"type": "leave"}, {"type": "end"}, {"type": "remove", "player": chance.choice(ids)}]
    return chance.choice(usual * 4 + rare)


def something_happens(chance, sitting):
    people = [person for person in sitting.people if person.key in sitting.table.roster.devices]
    asked = [person for person in people if person.socket and person.prompt]
    roll = chance.random()
    if roll < 0.02 or not people:
        sitting.join("Dara", returns_as=chance.choice([None, None, 1, 2]) if people else None)
    elif roll < 0.15:
        sitting.wait(chance.choice([1, 5, 60]))
    elif not (person := chance.choice(people + asked * 3)).socket:
        person.connect()
    elif roll < 0.2:
        person.disconnect()
    else:
        person.do(**some_command(chance, person))


def evening(seed):
    """Yields the sitting after each step, until it has had enough of both steps and games."""
    chance = Random(seed)
    memory = ["table", "relaxed", "learning"][seed % 3]
    rules = {"minister_knows": seed % 2 == 1, "must_afford": seed % 4 > 1, "challenge_cost": 3, "round_limit": 2}
    pause = chance.choice([0, 0.8])
    sitting, *_ = lobby(bots=["easy"], dice=Random(seed), memory=memory, rules=rules, bot_seconds=pause)
    sitting.watch()
    sitting.people[0].do("start")
    for step in range(20 * STEPS):
        if step >= STEPS and sitting.table.games >= GAMES:
            return
        before = sitting.table.to_json()
        try:
            something_happens(chance, sitting)
        except Refusal:
            assert sitting.table.to_json() == before
        roster = sitting.table.roster
        assert roster.is_attended(roster.host) or not roster.successor() or not roster.devices[roster.host].socket
        yield sitting
    pytest.fail("the table is stuck")


def everything_sent(sitting):
    return [person.states for person in sitting.people]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_table_that_is_saved_and_loaded_at_every_step_behaves_the_same(seed):
    for kept, reloaded in zip(evening(seed), evening(seed), strict=True):
        reloaded.reload()
        assert reloaded.table.to_json() == kept.table.to_json()
    assert everything_sent(reloaded) == everything_sent(kept)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 6))
def test_no_change_goes_untold_and_a_spectator_misses_no_scene(seed):
    for sitting in evening(seed):
        screen, newcomer = sitting.people[3], sitting.watch()
        newcomer.disconnect()
        sitting.people.remove(newcomer)
        passing_time = {"asking": None, "takeover": None, "events": None, "seen": None, "before": None}
        assert screen.state | passing_time == newcomer.state | passing_time
    versions = [state["version"] for state in screen.states]
    assert versions == sorted(set(versions))
    assert [event["id"] for event in screen.events()] == list(range(1, len(screen.events()) + 1))
    assert screen.cards_seen() == []
