"""What a move leads to: the rest of the turn played by the engine, from one seat's view, over every possible layout."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ktm.bots.choosing import question_for
from ktm.bots.outlook import Outlook, Standing, sight_of
from ktm.bots.rivals import Rivals
from ktm.game import events, moves
from ktm.game.events import Event, Question
from ktm.game.moves import Move
from ktm.game.previews import Purses, Trial, purses_of, winners_if
from ktm.game.seating import Seat, Seating
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.knowledge import Knowledge, learn
from ktm.odds.layouts import Mask, Weights

_FAINT = 0.04
"""In a line that is less likely than this, the rivals give only their likelier answer."""

_REVEALING = frozenset({events.Saw, events.Judged, events.Guessed, events.Shown, events.Named})
_MOVING = frozenset({events.Rotated, events.Shuffled, events.Chose})
_SIGHTED = frozenset({events.Looked, events.Judged, events.Guessed, events.Shown, *_MOVING})
_PASS = moves.Pass()


class Forecast(NamedTuple):
    """Every figure is a chance, or a mean over the move's lines."""

    chance: float
    """Of winning the game."""
    wins: float
    """That this turn ends the game, counted by this seat's share of the win."""
    loses: float
    undecided: float
    """That the game lasts beyond this turn and the next."""
    later: float
    """That it does, and that this seat goes on to win."""
    caught: float
    """That a challenge shows this seat's claim to be false."""


class Line(NamedTuple):
    """One way for the turn to go."""

    weights: Weights
    """Over the layouts as the turn began. They sum to the line's chance."""
    told: tuple[Event, ...]
    purses: Purses
    winners: tuple[Seat, ...]


_Tree: TypeAlias = list["Line | tuple[_Tree, ...]"]
"""All that may happen. A tuple is a later choice of this seat's, with a tree for each option."""


class Search:
    """For any question but the opening look."""

    def __init__(self, view: View, rivals: Rivals) -> None:
        self._view, self._rivals, self._seat = view, rivals, question_for(view).seat
        self._start, self.weights = Trial(view), rivals.weights()
        self._sights: dict[object, Any] = {}
        self._lines: dict[Move, list[Line]] = {}
        self._forecasts: dict[Move, Forecast] = {}

    def forecast(self, move: Move) -> Forecast:
        if move not in self._forecasts:
            self.explore([move])
        return self._forecasts[move]

    def lines(self, move: Move | None) -> list[Line]:
        """With this seat's best later choices. None stands for a turn that ends here, with nothing changed."""
        if move is None:
            purses = purses_of(self._view)
            return [Line(self.weights, (), purses, winners_if(purses, self._view.rules, self._view.turn))]
        self.forecast(move)
        return self._lines[move]

    def explore(self, options: Iterable[Move]) -> None:
        """The more moves at once, the less time for each."""
        new = (move for move in options if move not in self._forecasts)
        trees = {move: self._play(self._start, move, self.weights, ()) for move in new}
        if trees:
            figures = iter(self._evaluate([line for tree in trees.values() for line in _lines(tree)]))
        for move, tree in trees.items():
            total, self._lines[move] = _best(tree, figures)
            self._forecasts[move] = Forecast._make(total.round(6).tolist())

    def moved(self, line: Line) -> Weights:
        """The line's weights, over the layouts as it leaves them."""
        movements = (event for event in line.told if type(event) in _MOVING)
        return reduce(learn, movements, Knowledge(line.weights, self._start.seating)).weights

    def sight(self, told: tuple[Event, ...]) -> Any:
        """`sight_of`, after those events."""
        sightings = {sighting: event for event in told if (sighting := _sighting(event, self._start.seating))}
        key = tuple(each for each in sightings if each[0] != "look" or ("shown", each[1]) not in sightings)
        if key not in self._sights:
            history = self._view.events.branch().extended(map(sightings.__getitem__, key))
            self._sights[key] = sight_of(replace(self._view, events=history))
        return self._sights[key]

    def _play(self, trial: Trial, move: Move, weights: Weights, told: tuple[Event, ...]) -> _Tree:
        """The move is tried on one layout from each group in which this seat would be told the same."""
        tree: _Tree = []
        while weights[likeliest := int(weights.argmax())]:
            after = trial.after(move, layouts.CARDS[likeliest])
            news = tuple(after.told(self._seat, trial))
            if not (revealed := tuple(event for event in news if type(event) in _REVEALING)):
                return self._go_on(after, weights, told + news)
            alike = _consistent(revealed, trial.seating)
            tree += self._go_on(after, weights * alike, told + news)
            weights = weights * ~alike
        return tree

    def _go_on(self, trial: Trial, weights: Weights, told: tuple[Event, ...]) -> _Tree:
        if (asked := trial.asked) is None:
            return [Line(weights, told, trial.purses, trial.winners)]
        options = asked.moves
        if asked.question is Question.NAME:
            others = trial.seating.other_spots(asked.seat)
            options = (moves.Name(layouts.likeliest(weights, others)[0]),)
        if len(options) == 1:
            return self._play(trial, options[0], weights, told)
        if asked.seat == self._seat:
            return [tuple(self._play(trial, option, weights, told) for option in options)]
        speaking = self._rivals.challenges if asked.question is Question.CHALLENGE else self._rivals.answers
        if (chances := speaking(asked.seat, trial)) is None:
            return self._play(trial, _PASS, weights, told)
        spoken = weights * chances
        if (total := weights.sum()) < _FAINT:
            return self._play(trial, options[0] if 2 * spoken.sum() > total else _PASS, weights, told)
        return self._play(trial, options[0], spoken, told) + self._play(trial, _PASS, weights - spoken, told)

    def _evaluate(self, lines: list[Line]) -> Any:
        """For each line, the figures of a `Forecast` times the line's chance."""
        seat, figures = self._seat, np.zeros((len(lines), len(Forecast._fields)))
        chance, wins, loses, undecided, later, caught = figures.T
        ends = np.array([bool(line.winners) for line in lines])
        wins[ends] = chance[ends] = [(seat in line.winners) / len(line.winners) for line in lines if line.winners]
        loses[ends] = wins[ends] == 0
        caught[:] = [any(type(e) is events.Judged and e.seat == seat and not e.true for e in x.told) for x in lines]
        if standings := [self._standing(line) for line in lines if not line.winners]:
            outlook = Outlook(standings, self._view.rules, self._rivals.memories)
            chance[~ends] = outlook.chances(self._rivals.handicaps)[:, seat]
            undecided[~ends], later[~ends] = 1 - outlook.at_once.sum(axis=1), chance[~ends] - outlook.at_once[:, seat]
        return figures * np.array([line.weights for line in lines]).sum(axis=1, keepdims=True)

    def _standing(self, line: Line) -> Standing:
        view, seating = self._view, self._start.seating
        turns_left, odds = view.rules.round_limit * len(seating) - view.turn, layouts.by_spot(self.moved(line))
        return Standing(line.purses, seating.after(self._start.turn), turns_left, odds, self.sight(line.told))


def _sighting(event: Event, seating: Seating) -> tuple[object, ...] | None:
    """All that matters of an event for who could know which card, so that many lines share one `sight_of`."""
    if type(event) not in _SIGHTED:
        return None
    match event:
        case events.Looked(seat, spot):
            return "look", spot, seat
        case events.Judged(seat, _, True) | events.Guessed(_, seat, _, True) | events.Shown(seat):
            return "shown", seating.spots[seat]
        case events.Rotated() | events.Shuffled():
            return "moved", event
    return None


@lru_cache(maxsize=1024)
def _consistent(revealed: tuple[Event, ...], seating: Seating) -> Mask:
    return reduce(learn, revealed, Knowledge(layouts.EVEN, seating)).weights > 0


def _lines(tree: _Tree) -> Iterator[Line]:
    for branch in tree:
        if isinstance(branch, Line):
            yield branch
        else:
            for option in branch:
                yield from _lines(option)


def _best(tree: _Tree, figures: Iterator[Any]) -> tuple[Any, list[Line]]:
    """The sum of its lines' figures, and those lines, where this seat makes the best of each later choice."""
    total, lines = 0, []
    for branch in tree:
        if isinstance(branch, Line):
            part, chosen = next(figures), [branch]
        else:
            part, chosen = max((_best(option, figures) for option in branch), key=lambda found: found[0][0])
        total = total + part
        lines += chosen
    return total, lines
