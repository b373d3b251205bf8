import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from ktm import Rules
from ktm.cli.phrases import phrase
from ktm.game.record import MAX_BYTES
from tests.stories import CASES, HOUSE_RULE_CASES, play, position, unopposed

OPENING = {
    "format": 1,
    "players": ["Ava", "Ben", "Sara"],
    "starter": 0,
    "deal": ["king", "thief", "minister", "executioner", "sheriff", "peasant"],
    "moves": ["look B", "look A", "look D"],
}


@pytest.fixture
def ktm(command):
    return partial(command, "replay")


def test_a_whole_game_is_told_turn_by_turn(ktm):
    game = position(A="king", C="minister", E="peasant", looks="BAD", rules=Rules(bluff_fine=1))
    play(game, "king", "challenge", "yes-sir", "pass", "pass", "thief", "pass", "challenge", "peek")
    unopposed(game, "sheriff E", "executioner A thief", "peasant", "name king minister")
    assert ktm(record=game.record())[1].splitlines() == [
        "At the table: Ava at A, Ben at C and Sara at E. Each has 3 coins, and the treasury 6. "
        "The cards are dealt. Ava starts.",
        "House rule: bluff_fine=1, usually 0. The coins that a claimant pays when a challenge catches them.",
        "Cards: A King, B Thief, C Minister, D Executioner, E Peasant, F Sheriff",
        "",
        "The opening looks",
        "  Ava looks at card B. It is the Thief.",
        "  Ben looks at Ava's card (A). It is the King.",
        "  Sara looks at card D. It is the Executioner.",
        "",
        "Turn 1: Ava",
        "  Ava claims the King, to take from the treasury.",
        "  Ben challenges Ava!",
        "  Ben checks Ava's card (A). It is the King.",
        "  True! Ava really is the King.",
        "  Ben pays 1 coin for a wrong challenge.",
        "  Ava takes 3 coins from the treasury.",
        '  Ava calls: "Who is the Minister?"',
        '  Ben answers "Yes sir", claiming the Minister.',
        "  Nobody challenges.",
        "  Ben takes 1 coin as the Minister (1 from the treasury).",
        "  Coins: Ava has 6, Ben has 3, Sara has 3, the treasury has 3",
        "",
        "Turn 2: Ben",
        "  Ben claims the Thief, to rob both neighbours.",
        "  Ava challenges Ben!",
        "  Ava checks Ben's card (C). It is the Minister.",
        "  Caught! Ben is not the Thief.",
        "  Ben pays a fine of 1 coin.",
        "  Coins: Ava has 6, Ben has 2, Sara has 3, the treasury has 4",
        "",
        "Turn 3: Sara",
        "  Sara pays 1 coin for a peek.",
        "  Sara peeks at their own card. It is the Peasant.",
        "  Coins: Ava has 6, Ben has 2, Sara has 2, the treasury has 5",
        "",
        "Turn 4: Ava",
        "  " + phrase("claim.sheriff", who="Ava", whom="Sara"),
        "  Nobody challenges.",
        "  Ava collects 3 coins in tax, for the treasury (1 from Ben and 2 from Sara).",
        "  Coins: Ava has 6, Ben has 1, Sara has 0, the treasury has 8",
        "",
        "Turn 5: Ben",
        "  Ben claims the Executioner, naming Ava as the Thief.",
        "  Nobody challenges.",
        "  Ava checks their own card. It is the King.",
        "  A miss. Ava is not the Thief.",
        "",
        "Turn 6: Sara",
        "  Sara turns up the Peasant!",
        "  Sara names Ava as the King and Ben as the Minister. All right!",
        "  Sara takes the whole treasury: 8 coins!",
        "",
        "The treasury is empty. Sara wins!",
        "Cards: A King, B Thief, C Minister, D Executioner, E Peasant, F Sheriff",
        "Coins: Ava has 6, Ben has 1, Sara has 8, the treasury has 0",
    ]


@pytest.mark.parametrize(("swap", "outcome"), [(True, "They change places."), (False, "They stay where they were.")])
def test_it_tells_what_a_shuffle_did_and_whose_move_it_is(ktm, swap, outcome):
    moves = [*OPENING["moves"], "minister A B", "pass", "pass", "rotate right", "king"]
    _, told, _ = ktm(record=OPENING | {"moves": moves, "shuffles": [swap]})
    assert f"Ava shuffles their own card (A) with card B, under the table. {outcome}" in told
    assert f"anticlockwise (A to F).\n  Cards: A {'King' if swap else 'Thief'}, B Minister" in told
    assert "The game is not over: Ava is to challenge or pass." in told


def test_it_tells_of_bots_stand_ins_and_a_shared_win_at_the_round_limit(ktm):
    game = play(position(rules=Rules(round_limit=1)), "rotate left", "rotate left", "peek")
    _, told, _ = ktm(record=replace(game.record(), bots=(None, "easy", None), stand_ins=(5,)))
    assert "Ben is a bot." in told
    assert "Turn 3: Sara\n  (A stand-in moves for Sara.)" in told
    assert "The round limit was reached. Ava and Ben share the win!" in told


@pytest.mark.slow
def test_every_known_game_can_be_told_and_its_last_position_printed(ktm):
    for case in [*CASES, *HOUSE_RULE_CASES]:
        status, told, _ = ktm(record=case["record"])
        assert (status, "not over" in told) == (0, case["to_act"] is not None)
        fields = ("cards", "coins", "treasury", "to_act", "winners")
        assert json.loads(ktm("--json", record=case["record"])[1]) == {field: case[field] for field in fields}


def test_a_dash_reads_standard_input(ktm):
    status, output, _ = ktm("-", "--json", stdin=io.BytesIO(json.dumps(OPENING).encode("utf-16")))
    assert (status, json.loads(output)["to_act"]) == (0, 0)


def test_an_illegal_move_gets_one_line_and_no_half_told_game(ktm):
    error = 'ktm: game.json, move 4: "sheriff B": nobody sits at B; choose C or E\n'
    assert ktm(record=OPENING | {"moves": [*OPENING["moves"], "sheriff B"]}) == (1, "", error)


def test_a_missing_file_a_folder_and_no_input_each_get_one_line(ktm):
    assert ktm("gone.json") == (1, "", "ktm: gone.json: no such file or directory\n")
    assert ktm(".") == (1, "", "ktm: .: it is a folder; name a record in it\n")
    assert ktm("-") == (1, "", "ktm: standard input, line 1: it is empty\n")
    assert ktm("a\n\x1b[2J")[2].startswith(r"ktm: a\n\x1b[2J: ")


def test_huge_input_is_refused_without_reading_it_all(ktm, tmp_path):
    class Flood(io.BytesIO):
        def close(self):
            """Stays open, to show how far it was read."""

    flood = Flood(b" " * 3 * MAX_BYTES)
    assert ktm("-", stdin=flood) == (1, "", "ktm: standard input, size: a record is at most 1 MB\n")
    assert flood.tell() == MAX_BYTES + 1
    (tmp_path / "huge.json").write_bytes(flood.getvalue())
    assert ktm("huge.json") == (1, "", "ktm: huge.json, size: a record is at most 1 MB\n")


def test_names_stay_text(ktm):
    _, told, _ = ktm(record=OPENING | {"players": ["[red]Ava[/]", "\x1b]0;x\x07\x9b2J", "Sa\nra\u202e"]})
    assert r"At the table: [red]Ava[/] at A, \x1b]0;x\x07\x9b2J at C and Sa\nra\u202e at E." in told


def test_blank_twin_and_endless_names_can_be_told_apart(ktm):
    _, told, _ = ktm(record=OPENING | {"players": ["Ava", "Ava", " ", "x" * 9999], "moves": []})
    assert f": Ava A at A, Ava B at B, Player D at D and {'x' * 37}... at E." in told


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "\u2068گل\u200cناز\u2069"), ("ascii", "?" * 8)])
def test_a_right_to_left_name_is_isolated_and_what_cannot_be_shown_is_replaced(ktm, encoding, shown):
    record = OPENING | {
        "players": ["گل\u200cناز", "Ben 2", "Sara"],
        "moves": [*OPENING["moves"], "thief", "pass", "pass"],
    }
    assert f"  {shown} steals 2 coins from Ben 2 and Sara." in ktm(record=record, encoding=encoding)[1]


@pytest.mark.slow
def test_the_real_command_works_between_pipes_in_an_ascii_locale():
    record = json.dumps(OPENING | {"players": ["سارا", "Ben", "José"]}, ensure_ascii=False).encode()
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "ktm", "replay", "-"]
    done = subprocess.run(command, input=record, capture_output=True, env=os.environ | locale, check=True)
    assert (b"Ben looks at ??????'s card (A)." in done.stdout, done.stderr) == (True, b"")


@pytest.mark.slow
def test_a_reader_that_leaves_the_pipe_early_causes_no_traceback():
    command, pipe = [sys.executable, "-m", "ktm", "replay", "-"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(json.dumps(OPENING).encode())
        process.stdin.close()
        assert process.stderr.read() == b""
