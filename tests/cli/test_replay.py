import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from ktm import Rules
from ktm.cli.narration import Narrator
from ktm.game.record import MAX_BYTES
from tests.stories import CASES, NAMES, play, position, unopposed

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
        "At the table are Ava at A, Ben at C and Sara at E. Each has 3 coins, and the treasury holds 6. Ava starts.",
        "House rules: bluff_fine is 1.",
        "Cards: A King, B Thief, C Minister, D Executioner, E Peasant, F Sheriff",
        "",
        "The opening looks",
        "  Ava looks at the card on B. It is the Thief.",
        "  Ben looks at the card on A. It is the King.",
        "  Sara looks at the card on D. It is the Executioner.",
        "",
        "Turn 1: Ava",
        "  Ava claims the King.",
        "  Ben challenges Ava.",
        "  Ben looks at the card on A. It is the King. The claim is true.",
        "  Ben pays 1 coin to the treasury for the mistake.",
        "  Ava takes 3 coins from the treasury.",
        '  Ava asks, "Who is the Minister?"',
        '  Ben answers "Yes sir", and so claims the Minister.',
        "  Nobody challenges.",
        "  Ben takes 1 coin from the treasury.",
        "  Coins: Ava has 6, Ben has 3, Sara has 3, the treasury has 3",
        "",
        "Turn 2: Ben",
        "  Ben claims the Thief.",
        "  Ava challenges Ben.",
        "  Ava looks at the card on C. It is the Minister. The claim is false, and comes to nothing.",
        "  Ben pays 1 coin to the treasury as a fine.",
        "  Coins: Ava has 6, Ben has 2, Sara has 3, the treasury has 4",
        "",
        "Turn 3: Sara",
        "  Sara pays 1 coin to the treasury for a peek.",
        "  Sara looks at their own card. It is the Peasant.",
        "  Coins: Ava has 6, Ben has 2, Sara has 2, the treasury has 5",
        "",
        "Turn 4: Ava",
        "  Ava claims the Sheriff, and picks Sara to pay double.",
        "  Nobody challenges.",
        "  Ben pays 1 coin and Sara pays 2 coins to the treasury.",
        "  Coins: Ava has 6, Ben has 1, Sara has 0, the treasury has 8",
        "",
        "Turn 5: Ben",
        "  Ben claims the Executioner, and says that Ava is the Thief.",
        "  Nobody challenges.",
        "  Ava looks at their own card. It is the King. The Executioner misses.",
        "",
        "Turn 6: Sara",
        """  Sara says, "I'm the Peasant", and turns up the card to prove it.""",
        "  Sara names Ava as the King and Ben as the Minister. Right!",
        "  Sara takes 8 coins from the treasury.",
        "",
        "The treasury is empty. Sara wins.",
        "Cards: A King, B Thief, C Minister, D Executioner, E Peasant, F Sheriff",
        "Coins: Ava has 6, Ben has 1, Sara has 8, the treasury has 0",
    ]


@pytest.mark.parametrize(("swap", "told"), [(True, "They change places."), (False, "They stay where they were.")])
def test_the_story_tells_what_a_shuffle_did_and_whose_move_it_is(ktm, swap, told):
    moves = [*OPENING["moves"], "minister A B", "pass", "pass", "rotate right", "king"]
    _, story, _ = ktm(record=OPENING | {"moves": moves, "shuffles": [swap]})
    assert f"Ava shuffles A and B out of sight. {told}" in story
    assert f"so that A goes to F.\n  Cards: A {'King' if swap else 'Thief'}, B Minister" in story
    assert "The game is not over: Ava is to challenge or pass." in story


def test_the_story_tells_of_bots_stand_ins_and_a_shared_win_at_the_round_limit(ktm):
    game = play(position(rules=Rules(round_limit=1)), "rotate left", "rotate left", "peek")
    _, story, _ = ktm(record=replace(game.record(), bots=(None, "easy", None), stand_ins=(5,)))
    assert "Ben is a bot." in story
    assert "Turn 3: Sara\n  (A stand-in moves for Sara.)" in story
    assert "The round limit is reached. Ava and Ben share the win." in story


def test_every_known_game_can_be_told_and_its_last_position_printed(ktm):
    for case in CASES:
        status, story, _ = ktm(record=case["record"])
        assert (status, "not over" in story) == (0, case["to_act"] is not None)
        fields = ("cards", "coins", "treasury", "to_act", "winners")
        assert json.loads(ktm("--json", record=case["record"])[1]) == {field: case[field] for field in fields}


def test_a_narrator_can_tell_one_seats_events_alone():
    game = unopposed(position(F="peasant"), "king")
    narrator = Narrator(NAMES[:3])
    sentences = list(filter(None, map(narrator.tell, game.view(1).events)))
    assert (sentences.count("It is the Peasant."), sentences[-1]) == (1, "Nobody answers.")


def test_a_dash_reads_standard_input(ktm):
    status, output, _ = ktm("-", "--json", stdin=io.BytesIO(json.dumps(OPENING).encode("utf-16")))
    assert (status, json.loads(output)["to_act"]) == (0, 0)


def test_an_illegal_move_gets_one_line_and_no_half_told_story(ktm):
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
    _, story, _ = ktm(record=OPENING | {"players": ["[red]Ava[/]", "\x1b]0;x\x07\x9b2J", "Sa\nra\u202e"]})
    assert r"At the table are [red]Ava[/] at A, \x1b]0;x\x07\x9b2J at C and Sa\nra\u202e at E." in story


def test_blank_twin_and_endless_names_can_be_told_apart(ktm):
    _, story, _ = ktm(record=OPENING | {"players": ["Ava", "Ava", " ", "x" * 9999], "moves": []})
    assert f"are Ava A at A, Ava B at B, Player D at D and {'x' * 37}... at E." in story


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "\u2068گل\u200cناز\u2069"), ("cp1256", "\u200eگل\u200cناز\u200e"), ("ascii", "??????")],
)
def test_a_right_to_left_name_is_fenced_off_as_well_as_the_terminal_allows(ktm, encoding, shown):
    record = OPENING | {
        "players": ["گل\u200cناز", "Ben 2", "Sara"],
        "moves": [*OPENING["moves"], "thief", "pass", "pass"],
    }
    assert f"  {shown} takes 1 coin from Ben 2 and 1 coin from Sara." in ktm(record=record, encoding=encoding)[1]


@pytest.mark.slow
def test_the_real_command_works_between_pipes_in_an_ascii_locale():
    record = json.dumps(OPENING | {"players": ["سارا", "Ben", "José"]}, ensure_ascii=False).encode()
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "ktm", "replay", "-"]
    done = subprocess.run(command, input=record, capture_output=True, env=os.environ | locale, check=True)
    assert (b"Ben looks at the card on A." in done.stdout, done.stderr) == (True, b"")


@pytest.mark.slow
def test_a_reader_that_leaves_the_pipe_early_causes_no_traceback():
    command, pipe = [sys.executable, "-m", "ktm", "replay", "-"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(json.dumps(OPENING).encode())
        process.stdin.close()
        assert process.stderr.read() == b""
