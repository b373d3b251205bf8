"""The table as one device sees it. Everything about the game comes from that device's views."""

from functools import cached_property, lru_cache

from ktm import odds
from ktm.game import moves
from ktm.game.events import TREASURY, Asked
from ktm.game.rehearsal import purses_after
from ktm.game.seating import Seat
from ktm.table import tutorial
from ktm.table.match import Match
from ktm.table.messages import Effect, PlayerInfo, State
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player
from ktm.table.story import claim_info
from ktm.table.table import Table

_MAY_PAY = (moves.Executioner, moves.Sheriff, moves.King, moves.Thief, moves.Peasant, moves.YesSir)


class Picture:
    """What everyone sees of a table at one moment. It is drawn once, for all of its onlookers."""

    def __init__(self, table: Table, now: float) -> None:
        self.table = table
        self._now = now if table.stopped_at is None else table.stopped_at

    @cached_property
    def public(self) -> State:
        table, roster = self.table, self.table.roster
        host = roster.first_of(roster.host)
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
            "players": [self._describe(player) for player in roster.seats],
            "waiting": [self._describe(player) for player in roster.waiting],
            "locked": table.locked,
            "paused": table.paused,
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
            "winners": [],
            "cards": None,
            "review": table.review,
            "notices": table.notices,
            "seen": table.last_scene,
            "events": [],
        }
        if table.match:
            self._add_game(state, table.match)
        return state

    def _describe(self, player: Player) -> PlayerInfo:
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
        }

    def _add_game(self, state: State, match: Match) -> None:
        public = match.game.view(None)
        for player, coins, spot in zip(state["players"], public.coins, public.seating.spots, strict=True):
            player["coins"], player["spot"] = coins, spot.name
        state["treasury"], state["round"], state["winners"] = public.treasury, public.round, list(public.winners)
        state["claim"] = claim_info(public.claim) if public.claim else None
        state["lesson"] = tutorial.lesson(match.played) if match.scripted else None
        if (prompt := match.prompt) is None:
            state["cards"] = list(match.game.cards)
            return
        state["turn"] = match.story.turn if public.turn else prompt.seats[0]
        seconds = match.seconds(prompt)
        state["asking"] = {
            "question": prompt.question,
            "seats": prompt.seats,
            "opens_in": round(max(0, prompt.opens_at - self._now), 2),
            "seconds_left": seconds and round(max(0, seconds - max(0, self._now - prompt.opens_at)), 2),
        }


class Onlooker:
    """Follows a table for one socket, and adds what that device alone may see. No key means a spectator."""

    def __init__(self, key: Key | None, invitation: str) -> None:
        self.key = key
        self._invitation = invitation
        self._drawn: object = None
        self._held: list[Seat] | None = None
        """The seats of the last state; None before the first."""
        self._sent = 0

    def look(self, picture: Picture) -> State | None:
        """The state, with the scenes that are new since the last one; None if nothing in it has changed."""
        table = picture.table
        roster, match = table.roster, table.match
        held = roster.seats_of(self.key)
        asked = match.asks(roster, held) if match else []
        passing = any(roster.seats[seat].passing for seat in held)
        if (mark := (table.version, asked, passing)) == self._drawn:
            return None
        self._drawn = mark
        state, me = picture.public.copy(), roster.first_of(self.key)
        state["seat"], state["seats"], state["me"] = held[0] if held else None, held, me.id if me else None
        state["invitation"], state["passing"], state["events"] = self._invitation, passing, []
        if match:
            _add_question(state, match, asked)
            self._add_scenes(state, table, match)
        self._held = held
        return state

    def hint(self, table: Table) -> tuple[int, str]:
        """The open prompt's id, and a good answer to it."""
        match, held = table.match, table.roster.seats_of(self.key)
        if not match or not match.prompt or not match.asks(table.roster, held):
            raise Refusal("not_your_move", "it is not your move")
        if match.terms.memory != "learning" or len(held) > 1:
            raise Refusal("no_hints", "hints are for one player to a device, in `learning` memory")
        return match.prompt.id, match.hint(held[0])

    def _add_scenes(self, state: State, table: Table, match: Match) -> None:
        story, held = match.story, state["seats"]
        before_deal, is_first_look = story.first - 1, self._held is None
        if held:
            seen = max(before_deal, min([table.roster.seats[seat].seen for seat in held]))
        else:
            seen = story.last if is_first_look else max(before_deal, self._sent)
        # A seat that is handed over brings its own looks, so its scenes start afresh.
        if is_first_look or (held != self._held and not set(held) <= set(self._held or ())):
            trimmed = seen if held else story.last_turn - 1
            self._sent = trimmed if match.terms.memory == "table" else before_deal
        state["seen"] = seen
        state["events"] = story.after(self._sent, map(match.game.view, held))
        self._sent = story.last


def _add_question(state: State, match: Match, asked: list[Seat]) -> None:
    if not (match.prompt and (asking := state["asking"])):
        return
    public, held = match.game.view(None), state["seats"]
    if match.terms.memory == "learning":
        # A device that several people share shows only what they all know.
        state["odds"] = odds.chances(match.game.view(held[0]) if len(held) == 1 else public).round(3).tolist()
    if asked and public.asked:
        effects = _effects((*public.coins, public.treasury), asked[0], public.asked)
        choices = match.moves(asked[0])
        state["prompt"] = {**asking, "id": match.prompt.id, "seats": asked, "moves": choices, "effects": effects}


@lru_cache(maxsize=512)
def _effects(purses: tuple[int, ...], seat: Seat, asked: Asked) -> dict[str, Effect]:
    """For each move that pays: what this seat would gain and what the treasury would hold, if all went its way."""
    effects: dict[str, Effect] = {}
    for move in asked.moves:
        if isinstance(move, _MAY_PAY):
            after = purses_after(purses, seat, move)
            effects[move.notation] = {"coins": after[seat] - purses[seat], "treasury": after[TREASURY]}
    return effects
