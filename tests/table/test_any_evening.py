"""Evenings at which anything may happen, drawn from a seed: people come, go, are removed, and turn up with the code."""

from contextlib import suppress
from random import Random

import pytest

from ktm.game import events
from ktm.table.refusal import Refusal
from ktm.table.roster import ABSENCE_GRACE, PATIENCE
from tests.table.sitting import lobby

STEPS = 200
GAMES = 2
HOSTS_OWN = ("start", "end", "lobby", "lock", "add_bot", "arrange", "give_seat", "admit", "remove", "hand_over")
CLOCKS = [{}, {"turn_seconds": None}, {"answer_seconds": None}, {"turn_seconds": None, "answer_seconds": None}]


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
        {"type": "set_face", "player": state["me"], "face": chance.choice(["weaver", "sailor"])},
        {"type": "take_over"},
        {"type": "stand_in", "player": state["awaited"] or chance.choice(ids)},
        {"type": "say", "text": "سلام"},
        {"type": "allow_chat", "on": not on},
    ]
    remove = {"type": "remove", "player": chance.choice(ids), "for_good": on}
    return chance.choice([*usual, *usual, remove, remove, {"type": "leave"}, {"type": "end"}])


def something_happens(chance, sitting):
    """Returns who sent a command, and the command."""
    roster = sitting.table.roster
    people = list({person.key: person for person in sitting.people if person.key in roster.devices}.values())
    asked = [person for person in people if person.socket and person.prompt]
    roll = chance.random()
    if roll < 0.06 or not people:
        former = [person.key for person in sitting.people if person.key and person.key not in roster.devices]
        claim = chance.choice([None, *(player.id for player in roster.players)]) if roll < 0.03 else None
        sitting.join("Dara", chance.choice([None, None, *former[-1:]]), claim)
    elif roll < 0.2:
        sitting.wait(chance.choice([1, 5, 60]))
    elif not (person := chance.choice(people + asked * 2)).socket:
        if roll < 0.6:
            person.connect()
    elif roll < 0.3:
        person.disconnect()
    else:
        person.do(**(command := some_command(chance, person)))
        return person.key, command
    return None, {"type": None}


def evening(seed):
    """Yields the sitting after each step, with who sent what, until it has had enough of both steps and games."""
    chance = Random(seed)
    memory = ["table", "relaxed", "learning"][seed % 3]
    rules = {"minister_knows": seed % 2 == 1, "must_afford": seed % 4 > 1, "challenge_cost": 3, "round_limit": 2}
    settings = {"memory": memory, "rules": rules, "bot_seconds": chance.choice([0, 0.8]), **CLOCKS[seed % 4]}
    sitting, *_ = lobby(bots=["easy"], dice=Random(seed), **settings)
    sitting.watch()
    yield sitting, None, {"type": None}
    sitting.people[0].do("start")
    for step in range(5 * STEPS):
        if step >= STEPS and sitting.table.games >= GAMES:
            return
        before, sent = sitting.table.to_json(), (None, {"type": None})
        try:
            sent = something_happens(chance, sitting)
        except Refusal:
            assert sitting.table.to_json() == before
        yield sitting, *sent


def check_secrets(sitting, read):
    """Each card that a device has just been sent is one that the engine showed to a seat which the device holds."""
    for person in sitting.people:
        for state in [state for state in person.states if id(state) not in read]:
            read[id(state)] = state
            assert state["cards"] is None or state["status"] == "over"
            seats = sitting.table.roster.seats_of(person.key)
            assert state["seats"] == seats
            for scene in state["events"]:
                if "swapped" in scene:
                    assert scene["seat"] in seats
                if scene["type"] == "looked" and "card" in scene:
                    assert scene["seat"] in seats
                    saw = [
                        event
                        for event in sitting.table.match.game.view(scene["seat"]).events
                        if type(event) is events.Saw
                    ]
                    assert (scene["spot"], scene["card"]) in [(event.spot.name, event.card) for event in saw]


class Witness:
    """Keeps its own account, by step, of when each device came and was last there."""

    def __init__(self):
        self.step, self.came, self.last_there, self.owners, self.wins, self.host = 0, {}, {}, {}, {}, None
        self.attended = set()

    def check(self, roster, sender, command):
        self.step += 1
        owners = {player.id: player.device for player in roster.players if player.device}
        arrival = self.came.get(sender)
        if command["type"] in HOSTS_OWN and sender != self.host:
            assert self.host not in self.attended
            company = self.attended - {sender}
            assert arrival <= self.last_there[self.host] or (command["type"] == "start" and company)
        for id, key in self.owners.items():
            if owners.get(id) != key and not (sender == key and command["type"] in ("leave", "remove")):
                assert command["type"] in ("remove", "give_seat", "admit")
                assert arrival <= self.last_there[key]
        if self.host and roster.host != self.host and self.host in roster.devices:
            assert (sender, command["type"]) == (self.host, "hand_over")
        for id, key in owners.items():
            if command["type"] == "admit" and id in self.wins and self.owners.get(id) != key:
                self.came[key] = max(arrival, self.came.get(self.owners.get(id), 0))  # The sender vouches for them.
        self.came = {key: self.came.get(key, self.step) for key in roster.devices}
        self.attended = set(filter(roster.is_attended, roster.devices))
        for player in roster.players:
            assert player.wins >= self.wins.get(player.id, 0)
            if (key := player.device) and (key in self.attended or self.owners.get(player.id) != key):
                self.last_there[key] = self.step
        self.owners, self.host = owners, roster.host
        self.wins = {player.id: player.wins for player in roster.players}


def situation(state):
    """What decides whether play can go on: who is asked what, who is there, and who may act for whom."""
    who = [(player["id"], player["present"], player["stand_in"]) for player in state["players"]]
    asked = state["prompt"] and state["prompt"]["question"], state["turn"], state["awaited"]
    return state["me"], *who, *asked, state["host"], state["host_away"], bool(state["paused"]), bool(state["takeover"])


def check_the_game_can_end(sitting, chance, tried):
    """On a copy, one seated person who is connected goes on, and nobody else does anything ever again."""
    here = [place for place, one in enumerate(sitting.people) if one.socket and one.state["seats"]]
    if sitting.table.status != "playing" or not here:
        return
    place = chance.choice(here)
    if (now := situation(sitting.people[place].state)) in tried:
        return
    tried.add(now)
    sitting = sitting.copy()
    me = sitting.people[place]
    for _ in range(300):
        state = me.state
        if state["status"] == "over":
            return
        if state["paused"] and (state["host_away"] or me.id == state["host"]):
            me.do("pause", on=False)
        elif state["paused"] and not state["takeover"]:
            me.do("take_over")
        elif me.prompt and not state["paused"]:
            me.move(me.prompt["moves"][0])
        elif state["awaited"]:
            me.do("stand_in", player=state["awaited"])
        else:
            sitting.wait(PATIENCE)
    pytest.fail("the table is stuck")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_policy_holds_after_every_step(seed):
    witness, read, tried, chance = Witness(), {}, set(), Random(seed)
    for sitting, sender, command in evening(seed):
        check_secrets(sitting, read)
        witness.check(sitting.table.roster, sender, command)
        check_the_game_can_end(sitting, chance, tried)


def some_grab(chance, roster):
    absent = chance.choice([player for player in roster.players if not roster.is_present(player)] or roster.players).id
    newest = chance.choice(roster.everyone[-2:]).id
    return chance.choice(
        [
            {"type": "start"},
            {"type": "pause", "on": True},
            {"type": "remove", "player": absent},
            {"type": "hand_over", "player": newest},
            {"type": "give_seat", "player": absent, "to": newest},
            {"type": "admit", "player": newest},
        ]
    )


@pytest.mark.slow
def test_nobody_takes_what_the_policy_does_not_give_them():
    """Short evenings of going, coming late and grabbing, which the long ones seldom reach."""
    for seed in range(60):
        chance, witness = Random(seed), Witness()
        settings = {"turn_seconds": None, "answer_seconds": None, "rules": {"round_limit": 1}}
        sitting, *_ = lobby("Ava Ben Sara Dara", dice=Random(seed), **settings)
        roster = sitting.table.roster
        witness.check(roster, None, {"type": None})
        for _ in range(50):
            if not (here := [person for person in sitting.people if person.socket]):
                break
            person, roll, sent = chance.choice(here), chance.random(), (None, {"type": None})
            with suppress(Refusal):
                if roll < 0.12:
                    sitting.join("Mina", returns_as=chance.choice([None, None, chance.choice(roster.players).id]))
                elif roll < 0.22:
                    person.disconnect()
                    sitting.wait(ABSENCE_GRACE)
                else:
                    person.do(**(command := some_grab(chance, roster)))
                    sent = person.key, command
            witness.check(roster, *sent)
        check_the_game_can_end(sitting, chance, set())


def everything_sent(sitting):
    return [person.states for person in sitting.people]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_table_that_is_saved_and_loaded_at_every_step_behaves_the_same(seed):
    for (kept, *_), (reloaded, *_) in zip(evening(seed), evening(seed), strict=True):
        reloaded.reload()
        assert reloaded.table.to_json() == kept.table.to_json()
    assert everything_sent(reloaded) == everything_sent(kept)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 6))
def test_no_change_goes_untold_and_a_spectator_misses_no_scene(seed):
    for sitting, *_ in evening(seed):
        screen, newcomer = sitting.people[3], sitting.watch()
        newcomer.disconnect()
        sitting.people.remove(newcomer)
        passing_time = {"asking": None, "takeover": None, "events": None, "seen": None, "before": None}
        assert screen.state | passing_time == newcomer.state | passing_time
    versions = [state["version"] for state in screen.states]
    assert versions == sorted(set(versions))
    assert [event["id"] for event in screen.events()] == list(range(1, len(screen.events()) + 1))
    assert screen.cards_seen() == []
