from dataclasses import replace
from itertools import combinations, islice

from hypothesis import given, settings
from hypothesis import strategies as st

from ktm import Game, Record, Rules
from ktm.game import events, moves
from ktm.game.cards import Spot, swapped
from ktm.game.position import Position
from tests.stories import NAMES, any_rules, wander

quick = settings(max_examples=50, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32)
house_rules = st.builds(any_rules, seeds, round_limit=st.integers(1, 12))
names = st.sampled_from([*NAMES, "سارا", "", "NULL", 'a "b" \\\n'])
games = st.builds(Game, st.lists(names, min_size=3, max_size=6), house_rules, seed=seeds)


@quick
@given(games, seeds)
def test_coins_are_conserved_and_everyone_counts_them_alike(game, seed):
    for _ in wander(game, seed):
        assert sum(game.coins) + game.treasury == (game.rules.starting_coins + game.rules.treasury_each) * len(
            game.players
        )
        assert min(*game.coins, game.treasury) >= 0
        view = game.view(game.to_act)
        assert (view.coins, view.treasury, view.legal_moves()) == (game.coins, game.treasury, game.legal_moves())


@quick
@given(games, seeds)
def test_every_game_ends_and_the_richest_win(game, seed):
    players = len(game.players)
    # The longest turn: a King, the passes, a "Yes sir" from the last to be asked, and the passes again.
    most_moves = players + game.rules.round_limit * players * (3 * players - 2)
    list(islice(wander(game, seed), most_moves))
    assert game.to_act is None
    assert game.winners == tuple(seat for seat, coins in enumerate(game.coins) if coins == max(game.coins))


@quick
@given(games, seeds, st.integers(0, 150))
def test_a_record_round_trips_from_any_moment(game, seed, length):
    list(islice(wander(game, seed), length))
    again = Game.from_record(Record.from_json(game.record().to_json()))
    assert (again.record(), again.cards) == (game.record(), game.cards)
    assert all(again.view(seat) == game.view(seat) for seat in range(len(game.players)))


def evidence(record, seat):
    """What the rule sheet says that `seat` learns of the cards, worked out with no help from audiences or views.

    None if the moves cannot be played on this deal.
    """
    position = Position(len(record.players), record.rules, record.starter, record.deal)
    spots, shuffles, learnt = position.seating.spots, iter(record.shuffles), []
    for move in record.moves:
        if position.asked is None or move not in position.asked.moves:
            return None
        actor, cards, claimed, told = position.asked.seat, position.cards, position.claim, len(position.log)
        match move:
            case moves.Look(spot) if actor == seat:
                learnt.append(cards[spot])
            case moves.Peek() if actor == seat:
                learnt.append(cards[spots[actor]])
            case moves.Peasant():
                learnt.append(cards[spots[actor]])
            case moves.Name(names):
                learnt.append(names == tuple(cards[spot] for spot in spots if spot != spots[actor]))
            case moves.Minister(swap=swap) if actor == seat:
                learnt.append(swap)
            case moves.Challenge():
                card = cards[spots[claimed.seat]]
                learnt.append(card if actor == seat else card is claimed.claim.character)
        position.play(move)
        if any(isinstance(event, events.Guessed) for _, event in position.log[told:]):
            card, victim = cards[claimed.claim.victim], position.seating.seat_at(claimed.claim.victim)
            learnt.append(card if victim == seat else card is claimed.claim.guess)
        if position.shuffling:
            position.shuffle(next(shuffles, False))
    return learnt


def near_twins(record):
    """Records that differ in two cards of the deal, one blind shuffle, or one Minister's secret."""
    for first, second in combinations(Spot, 2):
        yield replace(record, deal=swapped(record.deal, first, second))
    for index, swap in enumerate(record.shuffles):
        yield replace(record, shuffles=(*record.shuffles[:index], not swap, *record.shuffles[index + 1 :]))
    for index, move in enumerate(record.moves):
        if isinstance(move, moves.Minister) and move.swap is not None:
            other = replace(move, swap=not move.swap)
            yield replace(record, moves=(*record.moves[:index], other, *record.moves[index + 1 :]))


def test_a_seat_can_tell_two_games_apart_only_by_what_it_was_shown():
    hidden = {"deal": 0, "shuffles": 0, "moves": 0}

    @settings(quick, max_examples=150)
    @given(st.integers(3, 6), st.booleans(), seeds, st.integers(10, 40), st.integers(0, 6))
    def compare(players, minister_knows, seed, length, chair):
        game = Game(NAMES[:players], Rules(minister_knows=minister_knows), seed=seed)
        list(islice(wander(game, seed), length))
        record, seat = game.record(), chair if chair < players else None
        learnt = evidence(record, seat)
        for twin in near_twins(record):
            if evidence(twin, seat) == learnt:
                assert Game.from_record(twin).view(seat) == game.view(seat)
                hidden[next(part for part in hidden if getattr(twin, part) != getattr(record, part))] += 1

    compare()
    assert min(hidden.values()) >= 5, f"too few twins to prove anything: {hidden}"
