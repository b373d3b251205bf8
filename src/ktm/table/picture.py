"""The table as one device sees it. Everything about the game comes from that device's views."""

from ktm import odds
from ktm.game import moves
from ktm.game.events import TREASURY
from ktm.game.rehearsal import purses_after
from ktm.game.seating import Seat
from ktm.game.view import View
from ktm.table import tutorial
from ktm.table.match import Match
from ktm.table.messages import Effect, PlayerInfo, State, Timing
from ktm.table.refusal import Refusal
from ktm.table.roster import Key, Player
from ktm.table.story import claim_info
from ktm.table.table import Table


class Onlooker:
    """Follows a table for one socket, and draws a new picture whenever there is one. No key means a spectator."""

    def __init__(self, key: Key | None, invitation: str) -> None:
        self.key = key
        self._invitation = invitation
        self._drawn: object = None
        self._held: list[Seat] | None = None
        """The seats of the last picture; None before the first."""
        self._sent = 0

    def look(self, table: Table, now: float) -> State | None:
        """The picture, with the scenes that are new since the last one; None if nothing in it has changed."""
        match, held = table.match, table.roster.seats_of(self.key)
        asked = match.asks(table.roster, held) if match else []
        passing = any(table.roster.seats[seat].passing for seat in held)
        if (mark := (table.version, asked, passing)) == self._drawn:
            return None
        self._drawn = mark
        state = self._sitting(table, held, passing)
        if match:
            self._add_game(state, match, asked, now if table.stopped_at is None else table.stopped_at)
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

    def _sitting(self, table: Table, held: list[Seat], passing: bool) -> State:
        roster = table.roster
        me, host = roster.first_of(self.key), roster.first_of(roster.host)

        def info(player: Player) -> PlayerInfo:
            return {
                "id": player.id,
                "name": player.name,
                "coins": 0,
                "spot": None,
                "bot": player.bot,
                "wins": player.wins,
                "present": roster.is_present(player),
                "stand_in": player.stood_in_for,
                "left": player.left,
            }

        return {
            "type": "state",
            "version": table.version,
            "status": table.status,
            "code": table.code,
            "invitation": self._invitation,
            "seat": held[0] if held else None,
            "seats": held,
            "me": me.id if me else None,
            "host": host.id if host else None,
            "players": [info(player) for player in roster.seats],
            "waiting": [info(player) for player in roster.waiting],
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
            "passing": passing,
            "odds": None,
            "lesson": None,
            "winners": [],
            "cards": None,
            "review": table.review,
            "notices": table.notices,
            "seen": table.last_scene,
            "events": [],
        }

    def _add_game(self, state: State, match: Match, asked: list[Seat], now: float) -> None:
        public, held = match.game.view(None), state["seats"]
        for player, coins, spot in zip(state["players"], public.coins, public.seating.spots, strict=True):
            player["coins"], player["spot"] = coins, spot.name
        state["treasury"], state["round"], state["winners"] = public.treasury, public.round, list(public.winners)
        state["claim"] = claim_info(public.claim) if public.claim else None
        state["lesson"] = tutorial.lesson(match.played) if match.scripted else None
        if (prompt := match.prompt) is None:
            state["cards"] = list(match.game.cards)
            return
        state["turn"] = match.story.turn if public.turn else prompt.seats[0]
        if match.terms.memory == "learning":
            # A device that several people share shows only what they all know.
            view = match.game.view(held[0]) if len(held) == 1 else public
            state["odds"] = odds.chances(view).round(3).tolist()
        seconds = match.seconds(prompt)
        asking: Timing = {
            "question": prompt.question,
            "seats": prompt.seats,
            "opens_in": round(max(0, prompt.opens_at - now), 2),
            "seconds_left": seconds and round(max(0, seconds - max(0, now - prompt.opens_at)), 2),
        }
        state["asking"] = asking
        if asked:
            choices, effects = match.moves(asked[0]), _effects(public, asked[0])
            state["prompt"] = {**asking, "id": prompt.id, "seats": asked, "moves": choices, "effects": effects}

    def _add_scenes(self, state: State, table: Table, match: Match) -> None:
        story, held = match.story, state["seats"]
        before_deal, is_first_look = story.first - 1, self._held is None
        if held:
            seen = max(before_deal, min(table.roster.seats[seat].seen for seat in held))
        else:
            seen = story.last if is_first_look else max(before_deal, self._sent)
        # A seat that is handed over brings its own looks, so its scenes start afresh.
        if is_first_look or not set(held) <= set(self._held or ()):
            trimmed = seen if held else story.last_turn - 1
            self._sent = trimmed if match.terms.memory == "table" else before_deal
        state["seen"] = seen
        state["events"] = story.after(self._sent, (match.game.view(seat) for seat in held))
        self._sent = story.last


def _effects(public: View, seat: Seat) -> dict[str, Effect]:
    """For each move that pays: what this seat would gain and what the treasury would hold, if all went its way."""
    purses = (*public.coins, public.treasury)
    effects: dict[str, Effect] = {}
    for move in public.asked.moves if public.asked else ():
        if isinstance(move, moves.Claim | moves.Peasant) and not isinstance(move, moves.Minister):
            after = purses_after(purses, seat, move)
            effects[str(move)] = {"coins": after[seat] - purses[seat], "treasury": after[TREASURY]}
    return effects
