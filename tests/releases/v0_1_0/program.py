"""Uses every public Python name of 0.1.0, and prints only what its manual promised. See `program.txt`."""

import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pyspiel

import ktm
import ktm.bots
import ktm.envs
import ktm.envs.openspiel
import ktm.envs.pettingzoo
import ktm.lab
import ktm.odds

DEAL = ["king", "thief", "minister", "executioner", "sheriff", "peasant"]
MOVES = ["look B", "look A", "look D", "king", "pass", "challenge", "yes-sir", "pass", "pass", "minister A D swap"]


class Tyrant:
    def choose(self, view):
        moves = view.legal_moves()
        return next((move for move in moves if str(move) in ("king", "challenge")), moves[-1])


def raises(kind, call, *arguments):
    try:
        call(*arguments)
    except kind:
        return True
    return False


def names(things):
    return [str(thing) for thing in things]


def four(rules):
    return rules.minister_knows, rules.bluff_fine, rules.repeat_rotation, rules.round_limit


rules = ktm.Rules(minister_knows=True, bluff_fine=1, repeat_rotation=False, round_limit=4)
game = ktm.Game(["Ava", "Ben", "Sara"], rules, seed=7, starter=0, deal=DEAL)
print("rules", four(ktm.Rules()), four(game.rules), names(ktm.Character), ktm.Character.KING == "king")
print("opening", list(game.players), names(game.legal_moves()), isinstance(game.legal_moves()[0], ktm.Move))
for move in MOVES:
    game.play(move)
    print(move, game.to_act, game.coins, game.treasury, list(game.winners))
print("illegal", raises(ktm.IllegalMove, game.play, "thief"), issubclass(ktm.IllegalMove, ValueError))

view = game.view(2)
print("view", isinstance(view, ktm.View), view.seat, list(view.players), view.rules == rules, view.to_act, view.coins)
print("view", view.treasury, list(view.winners), [int(spot) for spot in view.spots], names(view.legal_moves()))
print("claim", view.claim.seat, str(view.claim.claim), str(view.claim.claim.character))
print("spectator", game.view(None).seat, names(game.view(None).legal_moves()), view == game.view(2))
print("odds", ktm.odds.chances(view).round(3).tolist())
print("sizes", ktm.envs.ACTIONS, ktm.envs.OBSERVATION_SIZE, ktm.envs.action_mask(view).nonzero()[0].tolist())
print("observation", [round(number, 3) + 0 for number in ktm.envs.observation(view).tolist()])

other = copy.copy(game)
other.play(other.legal_moves()[names(other.legal_moves()).index("pass")])
other.play("pass")
print("cards", names(game.cards), names(other.cards))
view = other.view(other.to_act)
print("actions", sorted((ktm.envs.action_of(view, move), str(move)) for move in view.legal_moves()))
print("round trip", all(ktm.envs.move_of(view, ktm.envs.action_of(view, m)) == m for m in view.legal_moves()))

text = game.record().to_json()
print("record", json.dumps(json.loads(text), sort_keys=True))
print("read", ktm.Record.from_json(text) == ktm.Record.from_json(text.encode()) == game.record())
print("replayed", ktm.Game.from_record(ktm.Record.from_json(text)).view(0) == game.view(0))
print("bad record", raises(ValueError, ktm.Record.from_json, text.replace('"starter": 0', '"starter": 5')))

print("levels", {"random", "easy", "medium", "hard"} <= set(ktm.bots.LEVELS), raises(ValueError, ktm.bots.create, "?"))
bots: list[ktm.bots.Bot] = [Tyrant(), ktm.bots.create("easy", seed=1), ktm.bots.create("hard", 2)]
while (seat := game.to_act) is not None:
    game.play(bots[seat].choose(game.view(seat)))
print("over", list(game.winners) == [seat for seat in range(3) if game.coins[seat] == max(game.coins)])

entrants = [Tyrant, "random", "medium", "novice", "tyrant", "counter"]
results = ktm.lab.simulate(entrants, 6, rules=ktm.Rules(round_limit=2), seed=1)
with ThreadPoolExecutor(1) as executor:
    again = ktm.lab.simulate(entrants, 6, rules=ktm.Rules(round_limit=2), seed=1, executor=executor)
print(
    "results", isinstance(results, ktm.lab.Results), results == again, results.games, round(sum(results.win_share), 6)
)
print("json", json.loads(results.to_json())["win_share"] == results.win_share)
print("no such bot", raises(ValueError, ktm.lab.simulate, ["easy", "easy", "genius"], 1))

env = ktm.envs.pettingzoo.env(rules=ktm.Rules(round_limit=2), bots=[None, "easy", Tyrant()], render_mode="ansi")
env.reset(seed=1)
print("pettingzoo", env.metadata["name"], env.possible_agents, ktm.envs.pettingzoo.env(5).possible_agents)
print("unwrapped", env.unwrapped.view("player_0") == env.unwrapped.game.view(0), isinstance(env.render(), str))
for agent in env.agent_iter():
    seen, reward, is_over, _, _ = env.last()
    env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))
winners = env.unwrapped.game.winners
print("rewarded", reward == (0 in winners) / len(winners), seen["observation"].shape, seen["action_mask"].dtype)

parameters = {"players": 3, "minister_knows": False, "bluff_fine": 1, "repeat_rotation": False, "round_limit": 2}
state = pyspiel.load_game("python_king_thief_minister", parameters).new_initial_state()
for step in ["starter 0", f"deal {' '.join(DEAL)}", "look B"]:
    state.apply_action(state.string_to_action(step))
print("openspiel", state.legal_actions(), four(state.view(0).rules), json.loads(state.record().to_json())["moves"])
opponent = ktm.envs.openspiel.Opponent(ktm.bots.create("medium", seed=1))
while not state.is_terminal():
    state.apply_action(random.choice(state.legal_actions()) if state.is_chance_node() else opponent.step(state))
print("returns", isinstance(opponent, pyspiel.Bot), round(sum(state.returns()), 6))
