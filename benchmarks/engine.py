"""Moves a second of random play through `Game`, beside OpenSpiel's games driven from Python in the same way."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random

import pyspiel
from open_spiel.python.games import liars_poker  # noqa: F401

import ktm
import ktm.envs.openspiel


def ours(players: int, chance: Random, *, views: bool = False) -> int:
    game, moves = ktm.Game(["Ava"] * players, seed=chance), 0
    while (seat := game.to_act) is not None:
        game.play(chance.choice(game.view(seat).legal_moves() if views else game.legal_moves()))
        moves += 1
    return moves


def theirs(game: pyspiel.Game, chance: Random) -> int:
    """Chance's steps count as moves, which is in their favour."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        moves += 1
    return moves


def rate(play: Callable[[Random], int], seconds: float) -> float:
    chance, moves, start = Random(0), 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += sum(play(chance) for _ in range(20))
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1, help="for each of three tries, of which the best counts")
    seconds = parser.parse_args().seconds
    games = {f"`Game`, {players} players": partial(ours, players) for players in (3, 4, 6)}
    games["`Game`, 4 players, with a view for each move"] = partial(ours, 4, views=True)
    for name in ("python_king_thief_minister(players=4)", "python_liars_poker", "leduc_poker(players=3)"):
        games[f"OpenSpiel, `{name}`"] = partial(theirs, pyspiel.load_game(name))
    tries = [[rate(play, seconds) for play in games.values()] for _ in range(3)]
    print("| Game | Moves a second |\n|---|---|")
    for name, rates in zip(games, zip(*tries, strict=True), strict=True):
        print(f"| {name} | {round(max(rates), -3):,.0f} |")


if __name__ == "__main__":
    main()
