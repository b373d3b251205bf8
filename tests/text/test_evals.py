import hashlib
import json
import re
from dataclasses import replace

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from ktm import Game, Record
from ktm.evals.play import play
from ktm.evals.track import track
from ktm.review.review import review
from tests.text.test_text import CARDS, odds_from_the_text

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a task by its name, with a mock model that replies by a function of the messages' texts."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(task, reply=None, stop="stop", options=None, **task_args):
        def output(messages, *_):
            made = ModelOutput.from_content("mockllm", reply([message.text for message in messages]), stop)
            made.usage = ModelUsage()  # Without it, the mock downloads a tokenizer.
            return made

        model = get_model("mockllm/model", custom_outputs=output, memoize=False) if reply else "none"
        (log,) = inspect_ai.eval(
            task, model, task_args=task_args, log_dir=str(tmp_path), display="none", **options or {}
        )
        assert (log.status, log.eval.task, log.eval.task_version) == ("success", task, 1), log.error
        return {name: figure.value for name, figure in log.results.scores[0].metrics.items()}, log.samples

    return run


def perfect_tracker(messages):
    card = CARDS.index(re.search(r"Where is the (\w+)", messages[-1])[1])
    chances = odds_from_the_text(messages[-1])[:, card]
    return f"So: **[{', '.join(f'{spot}: {chance:.3%}' for spot, chance in zip('ABCDEF', chances, strict=True))}]**"


def test_a_perfect_tracker_scores_one_at_every_number_of_movements(run):
    figures, samples = run("ktm/track", perfect_tracker, samples=3, movements=["1", "16"])
    assert [figures[name] for name in ("skill", "skill_after_1", "skill_after_16")] == pytest.approx([1] * 3, abs=1e-6)
    assert figures["unreadable"] == 0
    for sample in samples:
        assert len(re.findall(" rotates all| shuffles the", sample.input[-1].text)) == sample.metadata["movements"]


def test_a_constant_answer_gets_no_more_than_chance(run):
    even, _ = run("ktm/track", lambda _: "[A 1/6, B 1/6, C 1/6, D 1/6, E 1/6, F 1/6]", samples=2)
    certain, _ = run("ktm/track", lambda _: "[A]", samples=4)
    silent, _ = run("ktm/track", lambda _: "Who knows?", samples=1)
    assert (even["skill"], even["unreadable"]) == pytest.approx((0, 0))
    assert certain["skill_low"] < certain["skill"] < certain["skill_high"] < 0
    assert (silent["skill"], silent["unreadable"]) == (0, 1)


def test_a_seed_gives_its_own_samples():
    first, again, other = ([each.input[-1].text for each in track(2, 4, seed).dataset] for seed in (1, 1, 2))
    assert first == again != other


def test_the_prompts_change_only_with_the_version():
    task = track(2)
    text = "".join(message.text for sample in task.dataset for message in sample.input)
    assert (task.version, hashlib.sha256(text.encode()).hexdigest()[:12]) == (1, "89a925744650")


def test_replies_that_were_cut_off_are_counted_where_the_provider_says(run):
    (cut, _), (unknown, _) = (run("ktm/track", lambda _: "Well,", why, samples=1) for why in ("max_tokens", "unknown"))
    assert cut["cut_off"] == 1
    assert "cut_off" not in unknown


def test_each_seat_has_each_place_in_the_turn_order():
    assert len({(each.metadata["seat"], each.metadata["starter"]) for each in play(games=16).dataset}) == 16


def test_a_game_that_reaches_a_limit_keeps_its_record_and_is_not_won(run):
    figures, samples = run("ktm/play", lambda _: "[dance]", options={"message_limit": 4, "epochs": 2}, games=1)
    assert figures["fair_shares"] == 0
    assert [Game.from_record(Record.from_json(each.store["record"])).winners for each in samples] == [(), ()]


def test_an_illegal_reply_gets_one_more_try_and_then_the_default_move(run):
    def tyrant(messages):
        """It learns from the error at a turn, and never at another question."""
        return "[King]" if len(messages) > 2 else "[dance]"

    figures, samples = run("ktm/play", tyrant, games=2, players=3, against="easy")
    replies = illegal = 0
    for seat, sample in enumerate(samples):
        record = Record.from_json(sample.scores["playing"].metadata["record"])
        assert Game.from_record(record).winners
        assert record.bots == tuple(None if at == seat else "easy" for at in range(3))
        own = [each for each in review(record)["advice"] if each["seat"] == seat]
        assert {each["played"].split()[0] for each in own if each["stand_in"]} == {"look", "pass"}
        assert {each["played"] for each in own if not each["stand_in"]} == {"king"}
        assert sample.scores["playing"].value["cost"] == pytest.approx(sum(each["loss"] for each in own))
        replies, illegal = replies + 2 * len(own), illegal + len(own) + len(record.stand_ins)
    assert figures["illegal_replies"] == pytest.approx(illegal / replies)
    assert 0 < figures["bluffs"] <= figures["bluffs_high"]
    assert "right_challenges" not in figures


def test_a_bot_plays_the_same_deals_as_a_baseline(run):
    (figures, samples), (_, others) = (run("ktm/play", games=2, players=3, bot=bot) for bot in ("hard", "random"))
    records, other = ([json.loads(each.store["record"]) for each in played] for played in (samples, others))
    assert [each["deal"] for each in records] == [each["deal"] for each in other]
    winners = [Game.from_record(Record.from_json(json.dumps(each))).winners for each in records]
    wins = sum((seat in won) / len(won) for seat, won in enumerate(winners))
    assert figures["fair_shares_low"] <= figures["fair_shares"] == pytest.approx(wins / 2 * 3)
    assert figures["fair_shares_high"] - figures["fair_shares_low"] > 1


def test_a_baseline_is_graded_as_a_model_would_be_for_the_same_moves(run):
    _, (sample,) = run("ktm/play", games=1, players=3, against="medium", bot="random")
    unknown = replace(Record.from_json(sample.store["record"]), bots=(None, "medium", "medium"))
    cost = sum(each["loss"] for each in review(unknown)["advice"] if each["seat"] == 0)
    assert 0 < sample.scores["playing"].value["cost"] == pytest.approx(cost)


@pytest.mark.parametrize(
    ("task", "options", "why"),
    [
        (track, {"movements": ["1", "500"]}, "movements must be a whole number from 0 to 100, not 500"),
        (track, {"movements": []}, "movements must be"),
        (track, {"seed": None}, "seed must be"),
        (play, {"players": 7}, "players must be a whole number from 3 to 6, not 7"),
        (play, {"bot": ""}, "there is no bot level"),
    ],
)
def test_a_bad_option_is_named(task, options, why):
    with pytest.raises(ValueError, match=why):
        task(**options)
