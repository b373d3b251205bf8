"""A record's whole review."""

from ktm import odds
from ktm.game.record import Record
from ktm.review import winning
from ktm.review.awards import awards
from ktm.review.claims import Judge
from ktm.review.findings import Review, TurnReview
from ktm.review.turning_points import turning_points
from ktm.review.turns import Turn, replay


def review(record: Record) -> Review:
    """`Game.from_record` must already have accepted the record."""
    players = len(record.players)
    bots = list(record.bots or [None] * players)
    judge = Judge(bots)
    turns: list[Turn] = []
    reviews: list[TurnReview] = []
    for turn, game in replay(record):
        reviews.append(
            {
                "seat": turn.seat,
                "round": -(-len(turns) // players),
                "stand_in": turn.stand_in,
                "claims": judge.verdicts(turn, game),
                "cards": list(game.cards),
                "coins": list(game.coins),
                "treasury": game.treasury,
                "odds": [odds.chances(game.view(seat)).round(3).tolist() for seat in range(players)],
                "chances": winning.chances(game),
            }
        )
        turns.append(turn)
    return {
        "players": list(record.players),
        "bots": bots,
        "spots": [spot.name for spot in game.view(None).seating.spots],
        "winners": list(game.winners),
        "turns": reviews,
        "turning_points": turning_points(turns, reviews, game.winners),
        "awards": awards(turns, reviews, game.winners),
    }
