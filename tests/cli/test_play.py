"""`ktm play` through a pipe."""

import io
import json
import shlex
import sys
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import pytest

from ktm import Game, Record, Rules
from ktm.cli.terminal.solo import SoloGame
from ktm.game.rules import HOUSE_RULES

ANYTHING = ["b", "k", "p", "n k t"]
"""One of these is a move at any question that a player who only claims the King can meet."""


@pytest.fixture
def play(command, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def run(*arguments, typed=(), **options):
        return command("play", *arguments, stdin=io.BytesIO("".join(f"{line}\n" for line in typed).encode()), **options)

    return run


def lines(count=400):
    return list(islice(cycle(ANYTHING), count))


def times_seen(out):
    """How often the opening look of seed 3 is told, wherever the lines break."""
    return " ".join(out.split()).count("card D. It is the Executioner")


def saved(name="g.json"):
    return Game.from_record(Record.from_json(Path(name).read_bytes()))


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1256"])
@pytest.mark.slow
def test_a_whole_game_fits_80_columns_in_any_encoding_and_can_be_reviewed(play, command, encoding):
    options = ["--bots", "easy, Medium,hard,random,easy", "--memory", "learning", "--name", "سارا", "--seed", "1"]
    status, out, errors = play(*options, typed=["help", "odds", "log", "hint", *lines()], encoding=encoding)
    assert (status, errors) == (0, "")
    *game, advice = out.splitlines()
    assert max(map(len, game)) <= 80
    assert "\x1b" not in out
    assert ("●" in out) is (encoding == "utf-8")
    _, name, path = shlex.split(advice)
    assert saved(path).record().bots == (None, "easy", "medium", "hard", "random", "easy")
    assert saved(path).winners
    assert command(name, path)[0] == 0


def test_a_program_gets_each_prompt_before_it_replies_and_a_dumb_terminal_gets_words(command, monkeypatch):
    written = []

    class Replies(io.BytesIO):
        def read1(self, _):
            written.append(sys.stdout.buffer.getvalue().decode())
            return self.readline()

    monkeypatch.setenv("TERM", "dumb")
    _, out, _ = command("play", "--seed", "3", "--save", "g.json", stdin=Replies(b"d\nhelp\n"))
    assert [text[-3:] for text in written] == ["\n> "] * 3
    assert (out.isascii(), "+--" in out, "> help\n" in out) == (True, False, True)
    assert "Coins: You (A) 3, " in out
    assert "Cards: D Executioner." in out


@pytest.mark.parametrize(("players", "seats"), [(3, 1), (4, 4), (5, 5), (6, 1)])
def test_the_persons_seat_is_drawn_where_the_spots_differ_and_the_order_stays(players, seats):
    levels = ["easy", "medium", "random", "cook", "poet"][: players - 1]
    games = [SoloGame.new("Ava", levels, Rules(), seed) for seed in range(200)]
    drawn = Counter(solo.seat for solo in games)
    assert sorted(drawn) == list(range(seats))
    assert min(drawn.values()) > 0.6 * len(games) / seats
    for solo in games:
        assert solo.game.players[solo.seat] == "Ava"
        assert solo.levels[solo.seat :] + solo.levels[: solo.seat] == (None, *levels)


def test_a_person_who_is_not_at_a_plays_resumes_and_is_told_their_own_look(play):
    play("--bots", "easy,easy,easy", "--seed", "0", "--save", "g.json", typed=["c"])
    assert saved().record().bots.index(None) > 0
    _, out, _ = play("--resume", "g.json", typed=["log", *lines()])
    assert "You look at card C. It is" in " ".join(out.split())
    assert saved().winners


def test_a_typo_or_an_illegal_move_costs_no_turn(play):
    _, out, _ = play("--seed", "3", "--save", "g.json", typed=["lok d", "a", "", "\x1b[31m", "d", "kign", "s b"])
    for reply in ('did you mean "look d"?', "may not look at your own", 'did you mean "king"?', "Nobody sits at B"):
        assert reply in out
    assert "\x1b" not in out
    assert (len(saved().record().moves), saved().to_act) == (3, 0)


@pytest.mark.slow
def test_a_game_that_is_left_and_resumed_is_the_same_as_one_played_through(play):
    typed = ["b", *["m a c", "p", "p"] * 20, *lines()]
    options = ["--seed", "5", "--bots", "random,random,easy", "--rule", "bluff_fine=1"]
    play(*options, "--save", "whole.json", typed=typed)
    status, out, _ = play(*options, "--save", "g.json", typed=[*typed[:4], "quit", "k"])
    assert (status, saved().winners) == (0, ())
    _, _, *arguments = shlex.split(out.splitlines()[-1])
    play(*arguments, typed=typed[4:])
    assert saved().record() == saved("whole.json").record()
    assert saved().record().shuffles


def test_the_last_game_can_be_resumed_and_reviewed_without_its_path(play, command):
    assert "no saved game" in play("--resume", "last")[2]
    play("--seed", "3", typed=["d"])
    assert times_seen(play("--resume", "last")[1]) == 1
    assert all(times_seen(command(name, "last")[1]) for name in ("review", "replay"))


@pytest.mark.slow
def test_every_house_rule_can_be_set_and_is_kept_by_a_saved_game(play):
    unusual = {name: rule.values[-1] if rule.values else not rule.default for name, rule in HOUSE_RULES.items()}
    options = [f"--rule={name}={value}" for name, value in unusual.items()]
    _, out, _ = play(*options, "--seed", "3", "--save", "g.json")
    assert all(f"House rule: {name}={str(value).lower()}" in out for name, value in unusual.items())
    _, out, _ = play("--resume", "g.json", "--seed", "3", typed=["help", *lines()])
    assert (saved().rules, bool(saved().winners)) == (Rules(**unusual), True)
    for amount in ("Pay 2 to see", "Take 5 from", "answer for 2", "pay 1 to the", "C pays 4", "not, pay 4", "costs 3"):
        assert amount in out


def resume(play, rules, moves, **options):
    deal = ["king", "thief", "minister", "executioner", "sheriff", "peasant"]
    record = {"format": 1, "players": ["Ava", "Ben", "Sara"], "bots": [None, "easy", "easy"], "rules": rules}
    Path("g.json").write_text(json.dumps(record | {"starter": 2, "deal": deal, "moves": ["look B"] * 3 + moves}))
    return play("--resume", "g.json", "--seed", "1", **options)[1]


def test_a_person_who_cannot_afford_a_mistake_is_not_offered_one(play):
    rules = {"must_afford": True, "starting_coins": 1, "challenge_cost": 2}
    out = resume(play, rules, ["minister B D"], typed=["peasant"])
    assert ([str(move) for move in saved().record().moves[3:5]], saved().to_act) == (["minister B D", "pass"], 0)
    assert "Will you challenge" not in out
    assert "sheriff C\n" in out
    assert "Failing as the Peasant costs 2 coins, and you have 1" in out


@pytest.mark.parametrize(("rules", "reward"), [({}, "2 coins"), ({"king_takes": 5}, "1 coin")])
def test_the_kings_call_offers_what_would_really_be_paid(play, rules, reward):
    assert f"for {reward}?" in resume(play, {"answer_takes": 2} | rules, ["king", "pass", "pass"])


@pytest.mark.parametrize(("memory", "remembered"), [("table", False), ("relaxed", True)])
def test_in_table_memory_a_card_that_was_read_is_gone(play, memory, remembered):
    options = ["--seed", "3", "--memory", memory]
    _, out, _ = play(*options, "--save", "g.json", typed=["d", "r l", "log", "hint"])
    assert times_seen(out) == 1 + remembered
    assert ("Hint:" in out) is remembered
    assert times_seen(play(*options, "--resume", "g.json", typed=["log"])[1]) == remembered


def test_two_games_that_differ_in_unseen_cards_look_the_same(play):
    def shown(deal):
        moves = ["look B", "look A", "look D", "rotate left", "peek", "peek"]
        record = {"format": 1, "players": ["Ava", "Ben", "Sara"], "starter": 0, "deal": deal.split(), "moves": moves}
        Path("g.json").write_text(json.dumps(record))
        _, out, _ = play("--resume", "g.json", "--memory", "learning", typed=["odds", "log", "hint"])
        assert json.loads(Path("g.json").read_text()) == record  # It has other people's seats, so it is left as it is.
        return out.splitlines()[:-1]

    one = shown("king thief minister executioner sheriff peasant")
    assert one == shown("peasant thief king minister executioner sheriff")
    assert one != shown("thief king minister executioner sheriff peasant")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--bots", "easy"], "2 to 5 levels"),
        (["--bots", "easy,genius"], 'no bot level "genius"; choose random, '),
        (["--rule", "bluff=1"], "no house rule"),
        (["--rule", "king_takes=6"], "king_takes must be a whole number from 1 to 5"),
        (["--rule", "peek_cost"], "peek_cost=1 (0 to 2)"),
        (["--name", " "], "--name"),
        (["--memory", "perfect"], "relaxed"),
        (["--save", "taken"], "taken exists"),
        (["--save", "nowhere/g.json"], "no such file or directory"),
        (["--resume", "taken"], "not valid JSON"),
        (["--resume", "taken", "--bots", "easy,easy"], "keeps its players"),
    ],
)
def test_a_mistake_gets_one_line_and_harms_no_file(play, arguments, reason):
    Path("taken").write_text("Dear Ava")
    status, out, errors = play(*arguments)
    assert (bool(status), out, errors.count("\n"), reason in errors) == (True, "", 1, True), errors
    assert Path("taken").read_text() == "Dear Ava"
