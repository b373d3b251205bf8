"""Friends at a table on a real server."""

from dataclasses import dataclass

from tests.serving import DEAL, Address, Client


@dataclass
class Party:
    server: Address
    code: str
    tokens: list[str]
    clients: list[Client]

    def reconnect(self, seat):
        self.clients[seat] = self.server.connect(self.code, self.tokens[seat])
        return self.clients[seat]

    def drop(self, seat):
        """Closes a seat's socket, and returns once the next seat has heard of it."""
        self.clients[seat].close()
        self.clients[(seat + 1) % len(self.clients)].until(lambda state: not state["players"][seat]["present"])

    def play(self, *moves):
        """Each move is made by the first seat in turn order that has the prompt before it."""
        for move in moves:
            asked = [self.clients[seat] for seat in self.clients[0].look()["asking"]["seats"]]
            next(client for client in asked if client.look()["prompt"]).move(move)

    def finish(self):
        """Everyone claims the King and nobody objects, until the treasury is empty."""
        while asking := self.clients[0].look()["asking"]:
            self.play({"look": "look F", "turn": "king"}.get(asking["question"], "pass"))


def lobby(server, names="Ava Ben Sara", **settings):
    """The party, then its sockets. Scenes take no time to show, unless a test sets `bot_seconds`."""
    host, *guests = names.split()
    code, token = server.create(host, settings={"bot_seconds": 0, **settings})
    tokens = [token, *(server.join(code, name) for name in guests)]
    clients = [server.connect(code, token) for token in tokens]
    for client in clients:
        client.sync()
    return Party(server, code, tokens, clients), *clients


def first_turn(server, deal=DEAL, **settings):
    """Ava, Ben and Sara have looked at F, and it is Ava's turn."""
    party, *clients = lobby(server, **settings)
    server.deal(starter=0, deal=deal)
    clients[0].do("start")
    party.play("look F", "look F", "look F")
    return party, *clients


def play_alone(client, chance):
    """Plays to the end among bots that do not pause, with only the messages that every client must know."""
    while client.until(lambda state: state["prompt"] or state["status"] == "over")["prompt"]:
        prompt, client.state = client.prompt, None
        client.send("move", prompt=prompt["id"], move=chance.choice(prompt["moves"]))
    return client.state
