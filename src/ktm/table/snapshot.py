"""The table as one device sees it. Everything about the game comes from that device's views."""

from functools import cached_property

from ktm.game import moves
from ktm.game.events import CHALLENGE, TREASURY, Asked
from ktm.game.previews import purses_after, purses_of
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.odds.knowledge import weights_for
from ktm.odds.layouts import rounded_by_spot
from ktm.table import tutorial
from ktm.table.match import Match
from ktm.table.messages import Effect, PlayerInfo, State, plain
from ktm.table.pace import KNOWN_CARD_SECONDS
from ktm.table.roster import Key, Player
from ktm.table.table import Table

_MAY_PAY = (moves.Executioner, moves.Sheriff, moves.King, moves.Thief, moves.Peasant, moves.YesSir)


class Snapshot:
    """What everyone sees of a table at one moment. It is drawn once, for all of its viewers."""

    def __init__(self, table: Table, now: float) -> None:
        self.table, self._real_now = table, now
        self._now = now if table.stopped_at is None else table.stopped_at

    @cached_property
    def public(self) -> State:
        table, roster = self.table, self.table.roster
        host = roster.first_of(roster.host)
        next_seats = {player.id for player in roster.next_seats()}
        state: State = {
            "type": "state",
            "version": table.version,
            "status": table.status,
            "code": table.code,
            "invitation": "",
            "seat": None,
            "seats": [],
            "me": None,
            "host": host.id if host else None,
            "players": [self._describe(player, next_seats) for player in roster.seats],
            "waiting": [self._describe(player, next_seats) for player in roster.waiting],
            "requests": [{"id": p.id, "name": p.name, "returns_as": p.returns_as} for p in roster.requests],
            "takeover": None,
            "locked": table.locked,
            "paused": table.paused,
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
            "last_review": table.last_game.id if table.last_game else None,
            "owns_review": False,
            "chat": table.chat.lines if table.chat.allowed else None,
            "notices": table.notices,
            "seen": table.last_scene,
            "before": None,
            "events": [],
        }
        if (takeover := roster.takeover) and (asker := roster.first_of(takeover.by)):
            state["takeover"] = {"player": asker.id, "seconds_left": round(max(0, takeover.at - self._real_now), 2)}
        if table.match:
            self._add_game(state, table.match)
        return state

    def _describe(self, player: Player, next_seats: set[int]) -> PlayerInfo:
        return {
            "id": player.id,
            "name": player.name,
            "coins": 0,
            "spot": None,
            "bot": player.bot,
            "wins": player.wins,
            "present": self.table.roster.is_present(player),
            "stand_in": player.stood_in_for,
            "left": player.left,
            "idle": player.idle,
            "plays_next": player.id in next_seats,
        }

    def _add_game(self, state: State, match: Match) -> None:
        public = match.game.view(None)
        for player, coins, spot in zip(state["players"], public.coins, public.seating.spots, strict=True):
            player["coins"], player["spot"] = coins, spot.name
        state["treasury"], state["round"], state["winners"] = public.treasury, public.round, list(public.winners)
        state["claim"] = (frame := match.timeline.frame(match.timeline.last))["claim"]
        state["lesson"] = tutorial.lesson(match.game) if match.scripted else None
        state["practice"] = match.is_practice
        if (prompt := match.prompt) is None:
            state["cards"] = list(match.game.cards)
            return
        state["turn"] = frame["turn"] if public.turn else prompt.seats[0]
        seconds = match.seconds(prompt)
        state["asking"] = {
            "question": plain(prompt.question),
            "seats": prompt.seats,
            "opens_in": round(max(0, prompt.opens_at - self._now), 2),
            "seconds_left": seconds and round(max(0, seconds - max(0, self._now - prompt.opens_at)), 2),
        }


class Viewer:
    """Follows a table for one socket, and adds what that device alone may see. No key means a spectator."""

    def __init__(self, key: Key | None, invitation: str) -> None:
        self.key = key
        self._invitation = invitation
        self._drawn: object = None
        self._held: list[Seat] | None = None
        """The seats of the last state; None before the first."""
        self._sent = 0

    def look(self, snapshot: Snapshot) -> State | None:
        """The state, with the scenes that are new since the last one; None if nothing in it has changed."""
        table = snapshot.table
        roster, match = table.roster, table.match
        held = roster.seats_of(self.key)
        asked = match.asks(roster, held) if match else []
        passing = any(roster.seats[seat].passing for seat in held)
        if (mark := (table.version, asked, passing)) == self._drawn:
            return None
        self._drawn = mark
        state, me = snapshot.public.copy(), roster.first_of(self.key)
        state["seat"], state["seats"], state["me"] = held[0] if held else None, held, me.id if me else None
        state["invitation"], state["passing"], state["events"] = self._invitation, passing, []
        state["owns_review"] = table.last_game is not None and table.last_game.owner == self.key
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
        if is_first_look or (held != self._held and not set(held) <= set(self._held or ())):
            trimmed = seen if held else timeline.last_turn - 1
            self._sent = trimmed if match.terms.memory == "table" else before_deal
            state["before"] = timeline.frame(self._sent)
        odds_of = _odds_view(match, held)
        state["seen"], state["events"] = seen, timeline.after(self._sent, map(match.game.view, held), odds_of)
        for scene in state["events"]:
            if scene["type"] == "looked" and "card" in scene:  # Such a scene is this device's own copy.
                scene["unasked"] = scene["id"] in match.unasked
                # Among friends that would be an aid to memory, and the table would wait no less.
                is_alone = len(held) == 1 and table.roster.is_one_device
                is_brisk = match.shown_at in ("normal", "fast")
                may_go = is_alone and is_brisk and scene["occasion"] != "peek"  # Whoever pays to look has lost track.
                if may_go and timeline.is_known(scene["id"], match.game.view(held[0])):
                    scene["known"], scene["seconds"] = True, KNOWN_CARD_SECONDS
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
        effects = {} if question.question is CHALLENGE else _effects(match.game.view(None), question)
        choices = [lesson] if lesson else list(question.by_notation)
        state["prompt"] = {**asking, "id": match.prompt.id, "seats": asked, "moves": choices, "effects": effects}


def _effects(view: View, asked: Asked) -> dict[str, Effect]:
    """For each move that pays: what the seat would gain and what the treasury would hold, if all went its way."""
    effects: dict[str, Effect] = {}
    purses, victim = purses_of(view), None
    for notation, move in asked.by_notation.items():
        if isinstance(move, _MAY_PAY):
            if not (type(move) is moves.Executioner and move.victim is victim):  # Every guess at a victim pays alike.
                after = purses_after(view, asked.seat, move, purses)
                effect: Effect = {"coins": after[asked.seat] - purses[asked.seat], "treasury": after[TREASURY]}
                if isinstance(move, moves.Thief | moves.Sheriff):
                    effect["payers"] = [max(0, had - has) for had, has in zip(purses, after, strict=True)]
            effects[notation], victim = effect, move.victim if type(move) is moves.Executioner else None
    return effects
