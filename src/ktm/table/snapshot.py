"""The table as one device sees it. Everything about the game comes from that device's views."""

from dataclasses import dataclass, field
from functools import lru_cache

from ktm.game import moves
from ktm.game.events import TREASURY, Asked, Claimed, Question
from ktm.game.previews import Purses, purses_after_act, purses_of
from ktm.game.rules import Rules
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds.knowledge import weights_for
from ktm.odds.layouts import rounded_by_spot
from ktm.table import policy
from ktm.table.match import Match
from ktm.table.messages import Effect, PlayerInfo, RequestInfo, State, plain
from ktm.table.pace import KNOWN_CARD_SECONDS
from ktm.table.roster import Key, Player, Roster
from ktm.table.table import Table

_MAY_PAY = (moves.Executioner, moves.Sheriff, moves.King, moves.Thief, moves.Peasant, moves.YesSir)


@dataclass(slots=True)
class Snapshot:
    """What everyone sees of a table. Two are equal if nobody could see a difference, so it holds no countdown."""

    _table: Table = field(compare=False)
    _state: State = field(init=False)
    _times: object = field(init=False)

    def __post_init__(self) -> None:
        table, roster = self._table, self._table.roster
        prompt = table.match and table.match.prompt
        self._times = roster.takeover, prompt and (prompt.id, prompt.opens_at)
        host, awaited, last = roster.first_of(roster.host), table.awaited, table.last_game
        next_seats = {player.id for player in roster.next_seats()}
        self._state = {
            "type": "state",
            "version": 0,
            "status": table.status,
            "code": table.code,
            "invitation": "",
            "seat": None,
            "seats": [],
            "me": None,
            "host": host.id if host else None,
            "host_away": roster.is_host_away,
            "deputy": False,
            "may_start": False,
            "awaited": awaited.id if awaited else None,
            "players": [_describe(roster, player, next_seats) for player in roster.seats],
            "waiting": [_describe(roster, player, next_seats) for player in roster.waiting],
            "requests": [_request(roster, player) for player in roster.requests],
            "takeover": None,
            "locked": table.access != "open",
            "private": table.access == "private",
            "paused": table.paused_by is not None,
            "paused_by": table.paused_by,
            "settings": table.settings,
            "terms": table.terms,
            "games": table.games,
            "treasury": 0,
            "round": 0,
            "turn": None,
            "claim": None,
            "asking": None,
            "prompt": None,
            "passing": False,
            "odds": None,
            "lesson": None,
            "practice": False,
            "winners": [],
            "cards": None,
            "review": table.review,
            "last_review": last.id if last else None,
            "last_winners": last.winners if last else [],
            "owns_review": False,
            "chat": table.chat.lines if table.chat.allowed else None,
            "notices": table.notices,
            "seen": table.last_scene,
            "before": None,
            "events": [],
        }
        if table.match:
            _add_game(self._state, table.match)

    def at(self, now: float) -> State:
        table, state = self._table, self._state.copy()
        state["version"] = table.version
        if takeover := table.roster.takeover:
            state["takeover"] = {"player": takeover.by, "seconds_left": round(max(0, takeover.at - now), 2)}
        if table.match and (prompt := table.match.prompt):
            seconds = table.match.seconds(prompt)
            elapsed = (now if table.stopped_at is None else table.stopped_at) - prompt.opens_at
            state["asking"] = {
                "question": plain(prompt.question),
                "seats": prompt.seats,
                "opens_in": round(max(0, -elapsed), 2),
                "seconds_left": seconds and round(max(0, seconds - max(0, elapsed)), 2),
            }
        return state


def _describe(roster: Roster, player: Player, next_seats: set[int]) -> PlayerInfo:
    return {
        "id": player.id,
        "name": player.name,
        "coins": 0,
        "spot": None,
        "bot": player.bot,
        "face": player.face,
        "wins": player.wins,
        "present": roster.is_present(player),
        "stand_in": player.stood_in_for,
        "left": player.left,
        "plays_next": player.id in next_seats,
    }


def _request(roster: Roster, asker: Player) -> RequestInfo:
    removed = bool(roster.removals_of(asker.device, asker.returns_as))
    return {"id": asker.id, "name": asker.name, "returns_as": asker.returns_as, "removed": removed}


def _add_game(state: State, match: Match) -> None:
    public = match.game.view(None)
    for player, coins, spot in zip(state["players"], public.coins, public.seating.spots, strict=True):
        player["coins"], player["spot"] = coins, spot.name
    state["treasury"], state["round"], state["winners"] = public.treasury, public.round, list(public.winners)
    state["claim"] = (frame := match.timeline.frame(match.timeline.last))["claim"]
    state["lesson"], state["practice"] = match.lesson, match.is_practice
    if match.prompt:
        state["turn"] = frame["turn"] if public.turn else match.prompt.seats[0]
    else:
        state["cards"] = list(match.game.cards)


class Viewer:
    """Follows a table for one socket, and adds what that device alone may see. No key means a spectator."""

    def __init__(self, key: Key | None, invitation: str) -> None:
        self.key = key
        self._invitation = invitation
        self._drawn: object = None
        self._held: list[Seat] | None = None
        """The seats of the last state; None before the first."""
        self._sent = 0

    def look(self, table: Table, public: State) -> State | None:
        """The state, with the scenes that are new since the last one; None if nothing in it has changed."""
        roster, match = table.roster, table.match
        held = roster.seats_of(self.key)
        asked = match.asks(roster, held) if match else []
        passing = any(roster.seats[seat].passing for seat in held)
        is_deputy = policy.is_deputy(roster, key := self.key or "")
        may_start = table.status != "playing" and policy.may_start(roster, key)
        if (mark := (table.version, asked, passing, is_deputy, may_start)) == self._drawn:
            return None
        self._drawn = mark
        state, me = public.copy(), roster.first_of(self.key)
        state["seat"], state["seats"], state["me"] = held[0] if held else None, held, me.id if me else None
        state["invitation"], state["passing"], state["events"] = self._invitation, passing, []
        state["owns_review"] = table.last_game is not None and table.last_game.owner == self.key
        state["deputy"], state["may_start"] = is_deputy, may_start
        if match:
            _add_question(state, match, asked)
            self._add_scenes(state, table, match)
        self._held = held
        return state

    def _add_scenes(self, state: State, table: Table, match: Match) -> None:
        timeline, held = match.timeline, state["seats"]
        before_deal, is_first_look = timeline.first - 1, self._held is None
        if held:
            seen = max(before_deal, min([table.roster.seats[seat].seen for seat in held]))
        else:
            seen = timeline.last if is_first_look else max(before_deal, self._sent)
        # A seat that is handed over brings its own looks, so its scenes start afresh.
        has_new_seat = held != self._held and not set(held) <= set(self._held or ())
        if is_first_look or has_new_seat:
            trimmed = seen if held else timeline.last_turn - 1
            # Once the game is over there is nothing left to remember, and the result tells how it ended.
            self._sent = trimmed if match.terms.memory == "table" and not state["winners"] else before_deal
            state["before"] = timeline.frame(self._sent)
        odds_of = _odds_view(match, held)
        views = [match.game.view(seat) for seat in held if timeline.has_secrets(self._sent, seat)]
        state["seen"], state["events"] = seen, timeline.after(self._sent, views, odds_of)
        for scene in state["events"]:
            if scene["type"] == "looked" and "card" in scene:  # Such a scene is this device's own copy.
                scene["unasked"] = scene["id"] in match.unasked or (has_new_seat and not is_first_look)
                # Among friends that would be an aid to memory, and the table would wait no less.
                is_alone = len(held) == 1 and table.roster.is_one_device
                is_brisk = match.shown_at in ("normal", "fast")
                may_go = is_alone and is_brisk and scene["occasion"] != "peek"  # Whoever pays to look has lost track.
                if may_go and timeline.is_known(scene["id"], match.game.view(held[0])):
                    scene["known"], scene["seconds"] = True, KNOWN_CARD_SECONDS
                    scene.pop("joins", None)
        self._sent = timeline.last


def _odds_view(match: Match, held: list[Seat]) -> View | None:
    """Whose odds a device is shown. One that several people share shows only what they all know."""
    return match.game.view(held[0] if len(held) == 1 else None) if match.terms.memory == "learning" else None


def _add_question(state: State, match: Match, asked: list[Seat]) -> None:
    if not (match.prompt and (asking := state["asking"])):
        return
    if view := _odds_view(match, state["seats"]):
        state["odds"] = rounded_by_spot(weights_for(view))
    if asked:
        question, lesson = match.question(asked[0]), match.lesson_move(asked[0])
        public = match.game.view(None)
        purses, effects = purses_of(public), {}
        if question.question in (Question.TURN, Question.CALL):
            effects = _effects(purses, public.rules, public.whose_turn, question)
        elif question.question is Question.CHALLENGE and public.claim:
            effects = _last_claim(purses, public.rules, public.whose_turn, public.claim)
        choices = [lesson] if lesson else list(question.by_notation)
        state["prompt"] = {**asking, "id": match.prompt.id, "seats": asked, "moves": choices, "effects": effects}


@lru_cache(maxsize=1024)
def _effects(purses: Purses, rules: Rules, turn: Seat, asked: Asked) -> dict[str, Effect]:
    """For each move that pays: what the seat would gain and what the treasury would hold, if all went its way."""
    effects: dict[str, Effect] = {}
    victim = None
    for notation, move in asked.by_notation.items():
        if isinstance(move, _MAY_PAY):
            if not (type(move) is moves.Executioner and move.victim is victim):  # Every guess at a victim pays alike.
                after = purses_after_act(purses, rules, turn, asked.seat, move)
                effect: Effect = {"coins": after[asked.seat] - purses[asked.seat], "treasury": after[TREASURY]}
                if isinstance(move, moves.Thief | moves.Sheriff):
                    effect["payers"] = _losses(purses, after)
            effects[notation], victim = effect, move.victim if type(move) is moves.Executioner else None
    return effects


def _last_claim(purses: Purses, rules: Rules, turn: Seat, claimed: Claimed) -> dict[str, Effect]:
    """The claimant's effect, for those who may challenge, if the claim would leave the treasury empty."""
    seat, claim = claimed.seat, claimed.claim
    after = purses_after_act(purses, rules, turn, seat, claim)
    if after[TREASURY]:
        return {}
    return {claim.notation: {"coins": after[seat] - purses[seat], "treasury": 0, "payers": _losses(purses, after)}}


def _losses(before: Purses, after: Purses) -> list[int]:
    return [max(0, had - has) for had, has in zip(before, after, strict=True)]
