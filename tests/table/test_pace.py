import pytest
from pydantic import ValidationError

from benchmarks.pace import play
from ktm import Game
from ktm.table.settings import Settings
from ktm.table.timeline import Timeline
from tests.stories import NAMES, any_rules, wander
from tests.table.sitting import first_turn, lobby


def alone(**settings):
    """Ava has looked at the Peasant on F, and it is her turn."""
    sitting, ava = lobby("Ava", bots=["cook", "cook"], **{"bot_seconds": 0.3} | settings)
    sitting.start()
    ava.move("look F")
    sitting.wait(60)
    return sitting, ava


@pytest.mark.parametrize(("pace", "most"), [("normal", 15), ("fast", 8)])
@pytest.mark.slow
def test_a_round_among_three_bots_is_short_by_the_tables_own_clock(pace, most):
    seconds, rounds = map(sum, zip(*(play(pace, seed) for seed in range(8)), strict=True))
    assert most / 2 < seconds / rounds <= most


def test_the_bots_pause_follows_the_pace_unless_it_was_set():
    assert [Settings(pace=pace).bot_seconds for pace in ("slow", "normal", "fast")] == [0.8, 0.3, 0.1]
    assert Settings().changed_by(Settings(pace="slow")).bot_seconds == 0.8
    assert Settings(bot_seconds=2).changed_by(Settings(pace="fast")).bot_seconds == 2
    with pytest.raises(ValidationError, match="'slow', 'normal' or 'fast'"):
        Settings(pace="quick")


def test_someone_alone_changes_the_pace_in_mid_game_and_it_outlasts_a_restart():
    sitting, ava = alone()
    assert ava.refused("settings", settings={"pace": "fast", "memory": "table"}) == "not_now"
    ava.do("settings", settings={"pace": "fast"})
    sitting.reload()
    ava.move("rotate left")
    assert (ava.events("rotated")[0]["seconds"], ava.state["terms"]["bot_seconds"]) == (1.2, 0.1)


def test_among_friends_the_pace_is_set_in_the_lobby_and_nobody_hurries_the_others():
    sitting, ava, _ = lobby("Ava Ben", bots=["easy"], bot_seconds=0.3)
    sitting.start(starter=2)
    assert ava.refused("settings", settings={"pace": "fast"}) == "not_now"
    ava.do("seen", event=ava.events()[-1]["id"])
    sitting.wait(0.5)
    assert not ava.events("looked")


def test_a_bot_goes_on_as_soon_as_someone_alone_has_watched_everything():
    sitting, ava = alone()
    ava.move("rotate left")
    last = ava.events()[-1]["id"]
    ava.do("seen", event=last - 1)
    sitting.wait(0.4)
    assert ava.events()[-1]["id"] == last
    ava.do("seen", event=last)
    sitting.wait(0.4)
    assert ava.events()[-1]["id"] > last


@pytest.mark.parametrize(("pace", "joined"), [("slow", []), ("normal", ["looked"])])
def test_a_peek_shows_with_its_payment(pace, joined):
    _, ava = alone(pace=pace)
    ava.move("peek")
    assert [event["type"] for event in ava.events() if event.get("joins")] == joined


@pytest.mark.parametrize(
    ("is_alone", "pace", "known"), [(True, "normal", True), (True, "slow", False), (False, "normal", False)]
)
def test_only_someone_alone_is_spared_putting_away_a_card_that_they_were_sure_of(is_alone, pace, known):
    sitting, ava, *friends = lobby("Ava Ben Sara", pace=pace, bot_seconds=0.3, memory="relaxed")
    sitting.start()
    sitting.play("look C", "look F", "look F", *["peek"] * 4, "king", "pass")
    for friend in friends if is_alone else ():
        friend.do("leave")
    ava.move("challenge")
    looks = [event for event in ava.connect().events("looked") if "card" in event]
    assert [event.get("known", False) for event in looks[-2:]] == [False, known]


def test_a_challenge_is_held_longer_as_more_is_at_stake():
    sitting, ava, *_ = first_turn(bot_seconds=0.3)
    sitting.play("minister B D", "challenge", "king", "challenge", "king", "pass", "pass", "yes-sir", "pass", "pass")
    sitting.play("king", "challenge")
    stakes, seconds = zip(*((scene["stakes"], scene["seconds"]) for scene in ava.events("challenged")), strict=True)
    assert (stakes, sorted(set(seconds))) == ((0, 1, 2), list(seconds))


@pytest.mark.parametrize("seed", range(40))
def test_a_true_claim_ends_the_game_just_when_its_challenge_said_so(seed):
    rules = any_rules(seed, treasury_each=1, round_limit=50, king_pays_answer=False)
    *_, game = wander(Game(NAMES[:3], rules, seed=seed), seed)
    (timeline := Timeline(1, None)).follow(game.view(None))
    scenes = timeline.after(0, [])
    for place, scene in enumerate(scenes):
        if scene["type"] == "judged" and scene["true"]:
            following = next(each for each in scenes[place:] if each["type"] in ("turn", "called", "ended"))
            assert (scene["stakes"] == 2) == (following["after"]["treasury"] == 0)


def test_two_games_that_differ_in_a_hidden_card_are_shown_and_timed_alike():
    def shown(deal):
        sitting, _, _, sara = lobby(bot_seconds=0.3)
        screen = sitting.watch()
        sitting.start(deal=deal)
        sitting.play(*["look F"] * 3, "king", "challenge", "executioner A king", "pass", "pass")
        return screen.states + sara.states

    assert shown("thief king minister executioner sheriff peasant") == shown(
        "executioner king minister thief sheriff peasant"
    )
