"""People at a table, with no server: a test tells what they do and how much time goes by."""

import json

import pytest
from pydantic_core import to_json

from ktm.server.protocol import CLIENT_MESSAGE
from ktm.table.picture import Onlooker, Picture
from ktm.table.refusal import Refusal
from ktm.table.settings import Settings
from ktm.table.table import Table
from tests.serving import DEAL, LoadedDice


class Person:
    """One device. It keeps every state that it has been sent since it last connected."""

    def __init__(self, sitting, key):
        self.sitting = sitting
        self.key = key
        self.states = []
        self.onlooker = None

    @property
    def state(self):
        return self.states[-1]

    @property
    def prompt(self):
        return self.state["prompt"]

    @property
    def id(self):
        return self.state["me"]

    def events(self, *types):
        return [event for state in self.states for event in state["events"] if not types or event["type"] in types]

    def cards_seen(self):
        return [event["card"] for event in self.events("looked") if "card" in event]

    def listed(self, field):
        return [player[field] for player in self.state["players"]]

    def connect(self):
        if self.key:
            self.sitting.table.connect(self.key, self.key, self.sitting.now)
        self.states, self.onlooker = [], Onlooker(self.key, "https://example.org/")
        self.sitting.tell()
        return self

    def disconnect(self):
        self.onlooker = None
        self.sitting.table.disconnect({self.key}, self.sitting.now)
        self.sitting.tell()

    def do(self, type, **fields):
        command = CLIENT_MESSAGE.validate_python({"type": type, **fields})
        self.sitting.table.apply(self.key, command, self.sitting.now, self.sitting.dice)
        self.sitting.tell()

    def move(self, move, **fields):
        self.do("move", prompt=self.prompt["id"], move=move, **fields)

    def refused(self, type, **fields):
        """The code of a refusal, which must have changed nothing."""
        before = self.sitting.table.to_json()
        with pytest.raises(Refusal) as refusal:
            self.do(type, **fields)
        assert self.sitting.table.to_json() == before
        return refusal.value.code


class Sitting:
    """Scenes take no time to show, unless a test sets `bot_seconds`."""

    def __init__(self, **settings):
        self.table = Table("123456", Settings(**{"bot_seconds": 0, **settings}))
        self.now = 1000.0
        self.dice = LoadedDice()
        self.people = []

    def join(self, name):
        person = Person(self, f"key {len(self.people)}")
        self.table.join(name, person.key, self.now)
        self.people.append(person)
        return person.connect()

    def watch(self):
        self.people.append(Person(self, None))
        return self.people[-1].connect()

    def start(self, starter=0, deal=DEAL, shuffles=(), bot_seed=0):
        self.dice.load(starter, deal, shuffles, bot_seed)
        next(person for person in self.people if person.key == self.table.roster.host).do("start")

    def play(self, *moves):
        """Each move is made by the first seat in turn order that has the prompt before it."""
        for move in moves:
            prompts = {seat: p for p in self.people if p.onlooker and p.prompt for seat in p.prompt["seats"]}
            seat = next(seat for seat in self.table.match.prompt.seats if seat in prompts)
            prompts[seat].move(move, seat=seat)

    def finish(self):
        """Everyone claims the King and nobody objects, until the treasury is empty."""
        while self.table.status == "playing":
            self.play({"look": "look F", "turn": "king"}.get(self.table.match.prompt.question, "pass"))

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.table.due()) is not None and due <= end:
            self.now = max(self.now, due)
            self.table.tick(self.now)
            self.tell()
        self.now = end

    def tell(self):
        for person in self.people:
            if person.key and person.key not in self.table.roster.devices:
                person.onlooker = None
            if person.onlooker and (state := person.onlooker.look(Picture(self.table, self.now))):
                person.states.append(json.loads(to_json(state)))


def lobby(names="Ava Ben Sara", bots=(), **settings):
    """The sitting, then its people. The first is the host."""
    sitting = Sitting(**settings)
    people = [sitting.join(name) for name in names.split()]
    for level in bots:
        people[0].do("add_bot", level=level)
    return sitting, *people


def first_turn(names="Ava Ben Sara", bots=(), **settings):
    """Everyone has looked at the Peasant on F, and it is seat 0's turn."""
    sitting, *people = lobby(names, bots, **settings)
    sitting.start()
    sitting.play(*["look F"] * len(people))
    return sitting, *people
