"""Each claim, judged by what the claimant could know."""

from collections.abc import Sequence

from ktm import odds
from ktm.game import events, moves
from ktm.game.cards import Character
from ktm.game.game import Game
from ktm.game.seating import Seat
from ktm.odds.knowledge import chance_of_holding, is_bluff
from ktm.review.findings import Label, Verdict
from ktm.review.turns import Decision, Turn

_PERFECT_MEMORY = ("hard", "master")
_ROUNDS = 2
"""After this many, nobody still thinks that they hold a card that has left them."""


class ClaimClassifier:
    """Follows a game, because losing track means claiming the card that one last knew oneself to hold."""

    def __init__(self, bots: Sequence[str | None]) -> None:
        self._bots = bots
        self._last_known: dict[Seat, tuple[Character, int]] = {}
        """With the turn after which they knew it."""

    def verdicts(self, turn: Turn, game: Game) -> list[Verdict]:
        """For the next turn of the game, which stands just after it."""
        challenged = {event.seat for event in turn.events if isinstance(event, events.Judged)}
        verdicts = [
            self._verdict(decision, move.character, challenged)
            for decision in turn.decisions
            if isinstance(move := decision.move, moves.Claim | moves.Peasant)
        ]
        for verdict in verdicts:  # A second such claim is no longer a slip.
            self._last_known.pop(verdict["seat"], None)
        for seat, spot in enumerate(game.view(None).seating.spots):
            if turn.stand_in and seat == turn.seat:  # They may not have been watching.
                self._last_known.pop(seat, None)
            elif odds.chances(view := game.view(seat))[spot].max() == 1:
                self._last_known[seat] = game.cards[spot], view.turn
        return verdicts

    def _verdict(self, decision: Decision, character: Character, challenged: set[Seat]) -> Verdict:
        seat, view = decision.seat, decision.view
        chance = chance_of_holding(view, seat, character)
        # The Peasant is turned up, so nobody means it as a bluff.
        held, when = self._last_known.get(seat, (None, 0))
        is_slip = character is Character.PEASANT or (held is character and view.turn - when < _ROUNDS * len(self._bots))
        label: Label = "true" if chance == 1 else "gamble"
        if is_bluff(view, decision.move):
            label = "lost_track" if is_slip and self._bots[seat] not in _PERFECT_MEMORY else "bluff"
        return {
            "seat": seat,
            "character": character,
            "label": label,
            "chance": round(chance, 3),
            "true": decision.card is character,
            "challenged": seat in challenged,
            "stand_in": decision.stand_in,
        }
