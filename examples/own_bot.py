"""Write your own bot. Run this file, or from its folder: ktm simulate --bots own_bot:Honest,easy,easy"""

import sys

import ktm
import ktm.bots
import ktm.lab
import ktm.odds

CHARACTERS = list(ktm.Character)


class Honest:
    """Claims the King or the Thief when it is likely true, and challenges what is likely false."""

    def __init__(self, seed: int) -> None:
        self.adviser = ktm.bots.create("medium", seed)

    def choose(self, view: ktm.View) -> ktm.Move:
        moves = {str(move): move for move in view.legal_moves()}
        odds, spots = ktm.odds.chances(view), view.spots
        if "challenge" in moves and view.claim:
            is_true = odds[spots[view.claim.seat], CHARACTERS.index(view.claim.claim.character)]
            return moves["challenge" if is_true < 0.5 else "pass"]
        for character in (ktm.Character.KING, ktm.Character.THIEF):
            if character in moves and odds[spots[view.seat or 0], CHARACTERS.index(character)] > 0.5:
                return moves[character]
        return self.adviser.choose(view)


if __name__ == "__main__":
    results = ktm.lab.simulate([Honest, "easy", "easy"], int(sys.argv[1]) if sys.argv[1:] else 300, seed=1)
    print(f"Honest won {results.win_share[0]:.0%} of {results.games} games; a fair share is 33%.")
