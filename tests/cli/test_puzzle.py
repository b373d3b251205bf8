"""`ktm puzzle` through a pipe."""

import io
import json

import pytest

from ktm import Game, Record, Rules

FRIDAY = "2027-01-08"


@pytest.fixture
def puzzle(command):
    def run(*arguments, typed=()):
        status, out, err = command("puzzle", *arguments, stdin=io.BytesIO("\n".join([*typed, ""]).encode()))
        return status, " ".join(out.split()), err

    return run


@pytest.mark.parametrize("typed", [FRIDAY, " 2027/1/8", "۲۰۲۷-۰۱-۰۸", "20270108"])
def test_the_json_is_a_game_that_its_solution_wins(puzzle, typed):
    printed = json.loads(puzzle("--json", "--date", typed)[1])
    assert list(printed) == ["record", "seat", "solutions"]
    game = Game.from_record(Record.from_json(json.dumps(printed["record"])))
    assert (game.rules, len(game.players)) == (Rules(), 4)
    for move in printed["solutions"][0]:
        game.play(move)
    assert game.winners == (printed["seat"],)


def test_the_solution_is_taken_after_slips_of_the_finger(puzzle):
    ((first, naming),) = json.loads(puzzle("--json", "--date", FRIDAY)[1])["solutions"]
    status, out, _ = puzzle("--date", FRIDAY, typed=["kingg", "hint", "help", "log", first, "name king", naming])
    assert (status, out.count("did you mean"), out.count("Solved!")) == (0, 1, 1)
    assert out.endswith(f"puzzle {FRIDAY} (Level 5 of 7): solved at the first try")


def test_a_wrong_answer_shows_where_the_cards_went(puzzle):
    game = Game.from_record(Record.from_json(json.dumps(json.loads(puzzle("--json", "--date", FRIDAY)[1])["record"])))
    _, verdict = puzzle("--date", FRIDAY, typed=["king"])[1].split("Caught! You are not the King. Not quite:")
    assert " ".join(game.cards).title() in verdict


def test_someone_who_quits_is_told_nothing(puzzle):
    status, out, _ = puzzle(typed=["quit"])
    assert (status, out[-6:]) == (0, "> quit")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2027-02-30", "no such day"), ("8/1/2027", "as in 2027-03-21"), ("۱۴۰۵/۱۰/۰۵", "Persian year")],
)
def test_a_bad_date_is_explained(puzzle, typed, reason):
    status, out, err = puzzle("--date", typed)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert reason in err
