import pytest

from tests.table.sitting import first_turn, lobby


def test_everyone_is_asked_about_a_claim_at_once():
    _, ava, ben, sara = first_turn()
    ava.move("king")
    assert ava.prompt is None
    assert ben.prompt["id"] == sara.prompt["id"]
    assert ben.prompt["moves"] == sara.prompt["moves"] == ["challenge", "pass"]
    assert ava.state["claim"] == {"seat": 0, "character": "king", "move": "king"}


def test_the_challenger_is_the_first_in_turn_order_and_not_the_fastest():
    sitting, ava, ben, sara = first_turn()
    ava.move("thief")
    sara.move("challenge")
    sitting.wait(2)
    ben.move("challenge")
    assert [event["seat"] for event in ava.events("challenged")] == [1]
    assert (ben.cards_seen(), sara.cards_seen()) == (["peasant", "king"], ["peasant"])


def test_a_question_resolves_as_soon_as_its_outcome_is_certain():
    _, ava, ben, sara = first_turn()
    ava.move("thief")
    question = sara.prompt["id"]
    ben.move("challenge")
    assert ben.prompt["question"] == "turn"
    assert (sara.prompt, ben.refused("move", prompt=question, move="challenge")) == (None, "stale")


@pytest.mark.parametrize(("seat", "answer"), [(1, "pass"), (2, "pass"), (2, "challenge")])
def test_a_sealed_answer_is_told_to_nobody_else(seat, answer):
    sitting, *people = first_turn()
    others = [sitting.watch(), *people[:seat], *people[seat + 1 :]]
    people[0].move("king")
    told, version = [len(other.states) for other in others], people[0].state["version"]
    people[seat].move(answer)
    assert [len(other.states) for other in others] == told
    assert (people[seat].prompt, people[seat].state["version"]) == (None, version)


def test_a_sealed_answer_cannot_be_changed():
    _, ava, _, sara = first_turn()
    ava.move("king")
    question = sara.prompt["id"]
    sara.move("pass")
    assert sara.refused("move", prompt=question, move="challenge") == "answered"


def test_only_the_first_in_turn_order_answers_the_king_and_may_be_challenged_by_him():
    sitting, ava, ben, sara = first_turn()
    sitting.play("king", "pass", "pass")
    sara.move("yes-sir")
    ben.move("yes-sir")
    assert ava.state["asking"]["seats"] == [2, 0]
    sitting.play("pass", "challenge")
    assert ava.listed("coins") == [5, 4, 3]


def test_an_illegal_stale_or_out_of_turn_move_changes_nothing():
    sitting, ava, ben, _ = first_turn()
    turn = ava.prompt["id"]
    assert ava.refused("move", prompt=turn, move="sheriff B") == "illegal"
    assert ava.refused("move", prompt=turn, move="dance") == "illegal"
    assert ava.refused("move", prompt=turn - 1, move="king") == "stale"
    assert ava.refused("move", prompt=turn + 1, move="king") == "stale"
    assert ava.refused("move", prompt=turn, move="king", seat=1) == "not_your_move"
    assert ben.refused("move", prompt=turn, move="king") == "not_your_move"
    assert sitting.watch().refused("move", prompt=turn, move="king") == "not_seated"


def test_a_move_may_be_typed_in_any_case_and_spacing():
    _, ava, *_ = first_turn()
    ava.move("  MINISTER d   a ")
    assert ava.state["claim"]["move"] == "minister A D"


def test_prompt_ids_scene_ids_and_versions_run_on_through_a_rematch():
    sitting, ava, *_ = first_turn()
    sitting.finish()
    ava.do("lobby")
    sitting.start()
    sitting.finish()
    prompts = [state["prompt"]["id"] for state in ava.states if state["prompt"]]
    versions = [state["version"] for state in ava.states]
    assert prompts == sorted(set(prompts))
    assert versions == sorted(versions)
    assert [event["id"] for event in ava.events()] == list(range(1, len(ava.events()) + 1))
    assert len(ava.events("dealt")) == len(ava.events("ended")) == 2


def test_a_command_that_makes_no_public_difference_leaves_the_version_alone():
    _, ava, ben, _ = first_turn()
    told = len(ben.states)
    ava.do("seen", event=2)
    ava.do("back")
    ava.do("keep_passing", on=True)
    ava.do("lock", on=False)
    ava.do("pause", on=False)
    ava.connect()
    assert len(ben.states) == told


def test_a_prompt_says_what_each_paying_move_would_bring():
    sitting, ava, ben, _ = first_turn()
    effects = ava.prompt["effects"]
    assert effects["king"] == {"coins": 3, "treasury": 3}
    assert effects["thief"] == {"coins": 2, "treasury": 6, "payers": [0, 1, 1, 0]}
    assert effects["sheriff C"] == {"coins": 0, "treasury": 9, "payers": [0, 2, 1, 0]}
    assert effects["peasant"] == {"coins": 6, "treasury": 0}
    sitting.play("king", "pass", "pass")
    assert ben.prompt["effects"] == {"yes-sir": {"coins": 1, "treasury": 2}}


def test_those_who_may_challenge_are_told_the_effect_of_a_claim_that_would_empty_the_treasury():
    sitting, _, ben, sara = first_turn()
    sitting.play("king")
    assert ben.prompt["effects"] == {}
    sitting.play("pass", "pass", "pass", "pass", "minister A B", "pass", "pass", "king")
    assert ben.prompt["effects"] == {"king": {"coins": 3, "treasury": 0, "payers": [0, 0, 0, 3]}}
    assert sara.prompt is None


def test_pass_until_my_turn_lets_claims_stand_but_never_skips_the_kings_call():
    _, ava, ben, sara = first_turn()
    sara.do("keep_passing", on=True)
    ava.move("king")
    assert (sara.prompt, sara.state["passing"]) == (None, True)
    ben.move("pass")
    assert sara.prompt["question"] == "call"


def test_pass_until_my_turn_ends_at_my_turn():
    sitting, _, ben, _ = first_turn()
    ben.do("keep_passing", on=True)
    sitting.play("rotate left", "rotate left", "thief")
    assert (ben.state["passing"], ben.prompt["question"]) == (False, "challenge")


def test_pass_until_my_turn_answers_the_open_claim_and_can_be_taken_back_while_it_is_open():
    _, ava, ben, sara = first_turn()
    ava.move("thief")
    ben.do("keep_passing", on=True)
    assert ben.prompt is None
    ben.do("keep_passing", on=False)
    assert ben.prompt["question"] == "challenge"
    sara.move("pass")
    ben.do("keep_passing", on=True)
    assert ava.listed("coins") == [5, 2, 2]


def test_there_is_nothing_to_answer_before_or_after_a_game():
    sitting, ava, *_ = lobby()
    assert ava.refused("move", prompt=0, move="king") == "stale"
    sitting.start()
    sitting.finish()
    assert ava.refused("keep_passing", on=True) == "stale"


def test_the_cards_turn_over_only_at_the_end():
    sitting, ava, *_ = first_turn()
    sitting.play("rotate left")
    sitting.finish()
    assert {state["status"] for state in ava.states if state["cards"]} == {"over"}
    assert ava.state["cards"] == ["peasant", "king", "thief", "minister", "executioner", "sheriff"]
    assert (ava.state["winners"], ava.state["prompt"], ava.state["treasury"]) == ([1, 2], None, 0)


def test_a_preview_says_who_would_really_pay_beside_an_empty_purse():
    sitting, ava, *_ = first_turn()
    sitting.play("executioner C minister", "pass", "pass", "rotate across", "rotate across")
    effects = ava.prompt["effects"]
    assert (effects["thief"]["payers"], effects["sheriff C"]["payers"]) == ([0, 0, 1, 1], [0, 0, 1, 0])


def test_passing_until_my_turn_ends_there_even_if_it_is_asked_for_late():
    sitting, ava, *_ = first_turn()
    ava.do("keep_passing", on=True)  # Her page is still showing the last player's move.
    sitting.play("rotate left", "thief")
    assert (ava.state["passing"], ava.prompt["question"]) == (False, "challenge")


def test_a_look_is_marked_if_its_player_did_not_ask_for_it():
    sitting, ava, ben, _ = lobby()
    sitting.start()
    sitting.wait(45)
    sitting.play("look F", "look F", "executioner C king", "pass", "pass", "peek")
    unasked = [[look["unasked"] for look in person.events("looked") if "card" in look] for person in (ava, ben)]
    assert unasked == [[True], [False, True, False]]
    assert not any("unasked" in look for look in ben.events("looked") if "card" not in look)
