"""The game for OpenSpiel. Importing this registers `python_king_thief_minister`."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from ktm.extras import how_to_install

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; {how_to_install('openspiel')}") from None
import numpy as np

from ktm.bots import Bot
from ktm.encoding.actions import ACTIONS, Numbering, action_of, numbering
from ktm.encoding.observation import OBSERVATION_SIZE, observation
from ktm.envs.text import information_state, player_names, secrets, summary
from ktm.game import moves
from ktm.game.open_game import OpenGame
from ktm.game.record import Record
from ktm.game.rules import Rules
from ktm.game.seating import MAX_PLAYERS, MIN_PLAYERS, Seat, Seating
from ktm.game.view import View
from ktm.odds import layouts
from ktm.odds.worlds import imagine

__all__ = ["Opponent"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_PARAMETERS = {"players": 4, **asdict(Rules())}
_TYPE = pyspiel.GameType(
    short_name="python_king_thief_minister",
    long_name="King Thief Minister",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        players, rules = _read(params or {})
        # The longest turn: a King, whom all are asked to challenge and to answer, and an answer that all may challenge.
        longest_turn = 1 + 3 * (players - 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=len(layouts.CARDS),
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=players + rules.round_limit * players * longest_turn,
        )
        super().__init__(_TYPE, info, params or {})

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves the type out when it asks for the default.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observer has no parameters, and sees the secrets of one player at most")
        describe = secrets if not kind.public_info else information_state if kind.perfect_recall else summary
        return _Observer(describe, is_seated=kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER)


def _read(params: dict[str, Any]) -> tuple[int, Rules]:
    chosen = _PARAMETERS | params
    return len(Seating.of(chosen.pop("players"))), Rules(**chosen)


class _State(pyspiel.State):  # type: ignore[misc]
    """Chance draws the starter, then the deal, and later the outcome of each blind shuffle."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._players, self._rules = _read(game.get_parameters())
        self._starter: Seat | None = None
        self._game: OpenGame | None = None
        self._to_act = _CHANCE

    def view(self, player: Seat | None) -> View:
        return self._dealt.view(player)

    def record(self) -> Record:
        return self._dealt.record()

    @property
    def is_dealt(self) -> bool:
        return self._game is not None

    def current_player(self) -> int:
        return self._to_act

    def is_terminal(self) -> bool:
        return self._to_act == _TERMINAL

    def returns(self) -> list[float]:
        winners = self._game.winners if self._game else ()
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self._players)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        count = self._players if self._starter is None else 2 if self._game else len(layouts.CARDS)
        return [(outcome, 1 / count) for outcome in range(count)]

    def resample_from_infostate(self, player: Seat, sampler: Callable[[], float]) -> Any:
        """A state that `player` cannot tell from this one, drawn by that player's exact odds."""
        if self._game is None:
            return self.clone()
        deal, swaps = imagine(self.view(player), sampler)
        state, swaps_to_come, swap = _State(self.get_game()), iter(swaps), False
        state.apply_action(self._starter)
        state.apply_action(layouts.NUMBERS[deal])
        for action in self.history()[2:]:
            if state._to_act == _CHANCE:
                action = int(swap)
            elif isinstance(move := (numbered := self._numbering(state._to_act)).moves[action], moves.Minister):
                swap = next(swaps_to_come)
                action = action if move.swap is None else numbered.numbers[replace(move, swap=swap).notation]
            state.apply_action(action)
        return state

    def _legal_actions(self, player: Seat) -> list[int]:
        return self._numbering(player).of(self._dealt.legal_moves())

    def _apply_action(self, action: int) -> None:
        if self._to_act >= 0:
            self._dealt.play(self._numbering(self._to_act).move_to_play(action))
        elif self.is_terminal() or not 0 <= action < len(self.chance_outcomes()):
            raise ValueError(f"{action} is not one of this state's chance outcomes")
        elif self._starter is None:
            self._starter = action
        elif self._game:
            self._game.shuffle(bool(action))
        else:
            names = player_names(self._players)
            self._game = OpenGame(names, self._rules, starter=self._starter, deal=layouts.CARDS[action])
        if game := self._game:
            self._to_act = seat if (seat := game.to_act) is not None else _CHANCE if game.shuffling else _TERMINAL

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return str(self._numbering(player).move(action))
        if self._starter is None:
            return f"starter {action}"
        return ("swapped" if action else "not swapped") if self._game else f"deal {' '.join(layouts.CARDS[action])}"

    def __str__(self) -> str:
        return self.record().to_json() if self._game else f"starter {self._starter}, not dealt"

    @property
    def _dealt(self) -> OpenGame:
        if self._game is None:
            raise ValueError("the cards have not been dealt yet")
        return self._game

    def _numbering(self, player: Seat) -> Numbering:
        return numbering(self._players, player, self._rules.minister_knows)


class _Observer:
    """Only a seat's observation has a tensor: a whole history would need hundreds of thousands of numbers."""

    def __init__(self, describe: Callable[[View], str], *, is_seated: bool) -> None:
        self._describe, self._is_seated = describe, is_seated
        self.tensor = np.zeros(OBSERVATION_SIZE, np.float32) if is_seated and describe is summary else None
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: Seat) -> None:
        if self.tensor is not None:
            self.tensor[:] = observation(state.view(player)) if state.is_dealt else 0

    def string_from(self, state: _State, player: Seat) -> str:
        if not state.is_dealt:
            return "not dealt"
        return self._describe(state.view(player if self._is_seated else None))


class Opponent(pyspiel.Bot):  # type: ignore[misc]
    """One of `ktm.bots`, or any other object with `choose(view)`, as an OpenSpiel bot for any seat."""

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot

    def step(self, state: _State) -> int:
        view = state.view(state.current_player())
        return action_of(view, self._bot.choose(view))

    def restart_at(self, state: _State) -> None:
        """It keeps nothing between moves."""

    def __reduce__(self) -> tuple[type["Opponent"], tuple[Bot]]:
        return Opponent, (self._bot,)


pyspiel.register_game(_TYPE, _Game)
