"""What a seat can deduce about the cards. `chances` is public; the modules beside it are not."""

import numpy as np
from numpy.typing import NDArray

from ktm.game.view import View, check_view
from ktm.odds.knowledge import weights_for
from ktm.odds.layouts import by_spot

__all__ = ["chances"]


def chances(view: View) -> NDArray[np.float64]:
    """A new 6 x 6 array of exact odds, `[spot][character]`: spots A to F, characters in the order of `Character`.

    The odds count only what the seat saw and heard. They read nothing into anyone's choice of move.
    """
    return by_spot(weights_for(check_view(view)))
