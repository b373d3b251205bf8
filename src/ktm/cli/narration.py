"""A game told in English, from the scenes and the phrases that the browser gets.

A terminal has no animation, so it adds what the browser only shows: spots' letters, each payer's coins, and silence.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from ktm.cli.phrases import coins, listed, phrase
from ktm.game import events
from ktm.game.cards import Character, Spot, rotated
from ktm.game.game import Game
from ktm.game.seating import Seat, Seating
from ktm.table.messages import PaidScene, Scene
from ktm.table.timeline import Timeline


class Line(NamedTuple):
    turn: int
    """0 for the deal and the opening looks."""
    scene: Scene | None
    """None for a question at which everyone passed."""
    public: str
    secret: str = ""

    def __str__(self) -> str:
        return f"{self.public} {self.secret}".rstrip()


class Narrator:
    """Tells the secrets of `seats` alone, and calls the `reader` "you". `names` must be safe to print."""

    def __init__(self, names: Sequence[str], seats: Sequence[Seat], reader: Seat | None = None) -> None:
        self._names, self._seats, self._reader = names, seats, reader
        self._seating = Seating.of(len(names))
        self._timeline = Timeline(1, None)
        self._turn = 0
        self._previous = ""
        self._plans_read: Counter[Seat] = Counter()

    def follow(self, game: Game) -> Iterator[Line]:
        """What has happened since the last call."""
        told = self._timeline.last
        self._timeline.follow(game.view(None))
        for scene in self._timeline.after(told, map(game.view, self._seats)):
            if self._previous == "claimed" and scene["type"] != "challenged":
                yield Line(self._turn, None, "Nobody challenges.")
            if self._previous == "called" and scene["type"] != "claimed":
                yield Line(self._turn, None, "Nobody answers.")
            self._previous = scene["type"]
            self._turn += scene["type"] == "turn"
            if public := self._public(scene):
                yield Line(self._turn, scene, public, self._secret(scene, game))

    def _public(self, scene: Scene) -> str:
        if scene["type"] == "ended":
            return self._winners(scene["winners"])
        seat = scene["seat"]
        match scene["type"]:
            case "turn":
                return ""
            case "dealt":
                places = listed(f"{self._whom(at)} at {spot.name}" for at, spot in enumerate(self._seating.spots))
                purses = f"Each has {coins(scene['after']['coins'][0])}, and the treasury {scene['after']['treasury']}."
                return f"At the table: {places}. {purses} {self._about(seat, 'scene.dealt')}"
            case "looked":
                return self._about(seat, f"scene.looked.{scene['occasion']}", card=self._card(scene["spot"], seat))
            case "rotated":
                landing = Spot(rotated(tuple(Spot), scene["direction"]).index(Spot.A))
                return _noted(self._about(seat, f"scene.rotated.{scene['direction']}"), f"A to {landing.name}")
            case "claimed":
                return self._claim(seat, scene["move"])
            case "challenged":
                return self._about(seat, "scene.challenged", whom=self._whom(scene["claimant"]))
            case "judged":
                return self._about(seat, _either("scene.judged", scene["true"]), character=scene["character"].title())
            case "called":
                return self._about(seat, "scene.called")
            case "shuffled":
                first, second = (self._card(spot, seat) for spot in scene["spots"])
                return self._about(seat, "scene.shuffled", first=first, second=second)
            case "guessed":
                key = _either("scene.guessed", scene["hit"])
                return self._about(scene["victim"], key, character=scene["guess"].title())
            case "shown":
                key = _either("scene.shown", scene["card"] == Character.PEASANT)
                return self._about(seat, key, character=scene["card"].title())
            case "named":
                pairs = zip(self._seating.others(seat), scene["characters"], strict=True)
                names = listed(phrase("scene.name", whom=self._whom(at), character=card.title()) for at, card in pairs)
                outcome = phrase(_either("scene.named", scene["right"]))
                return f"{self._about(seat, 'scene.named', names=names)} {outcome}"
            case "paid":
                return self._payment(scene)
        assert_never(scene)

    def _secret(self, scene: Scene, game: Game) -> str:
        if scene["type"] == "looked" and "card" in scene:
            return phrase("scene.saw", character=scene["card"].title())
        if scene["type"] == "shuffled" and "swapped" in scene:
            return phrase(_either("review.swapped", scene["swapped"]))
        if game.rules.minister_knows and scene["type"] == "claimed" and scene["move"].startswith("minister"):
            return self._plan(scene["seat"], game)
        return ""

    def _plan(self, seat: Seat, game: Game) -> str:
        """Read from the seat's view, because no scene has the plan of a Minister who is then caught."""
        if seat not in self._seats:
            return ""
        unread = enumerate(game.view(seat).events[self._plans_read[seat] :], self._plans_read[seat] + 1)
        self._plans_read[seat], plan = next((read, event) for read, event in unread if type(event) is events.Chose)
        return f"The secret plan is to {'swap them' if plan.swap else 'leave them'}."

    def _about(self, seat: Seat, key: str, /, **blanks: str) -> str:
        is_reader = seat == self._reader
        return phrase(key, is_reader, who=phrase("you.subject") if is_reader else self._names[seat], **blanks)

    def _whom(self, seat: Seat | None) -> str:
        if seat is None:
            return phrase("treasury.object")
        return phrase("you.object") if seat == self._reader else self._names[seat]

    def _card(self, spot: str, actor: Seat) -> str:
        if Spot[spot] not in self._seating.spots:
            return phrase("card.unowned", spot=spot)
        owner = self._seating.seat_at(Spot[spot])
        key = "card.own" if owner == actor else "card.yours" if owner == self._reader else "card.theirs"
        return f"{phrase(key, owner == self._reader, name=self._names[owner])} ({spot})"

    def _claim(self, seat: Seat, notation: str) -> str:
        word, *targets = notation.split()
        blanks = {}
        if word == "minister":
            blanks = {"first": self._card(targets[0], seat), "second": self._card(targets[1], seat)}
        elif targets:
            blanks = {"whom": self._whom(self._seating.seat_at(Spot[targets[0]])), "guess": targets[-1].title()}
        return self._about(seat, f"claim.{word}", **blanks)

    def _payment(self, scene: PaidScene) -> str:
        paid: Counter[Seat | None] = Counter()
        for payment in scene["payments"]:
            paid[payment["payer"]] += payment["coins"]
        blanks = {"coins": coins(paid.total()), "from": listed(map(self._whom, paid))}
        sentence = self._about(scene["seat"], f"paid.{scene['reason']}", **blanks)
        if scene["reason"] in (events.Reason.SHERIFF, events.Reason.YES_SIR):
            return _noted(sentence, listed(f"{count} from {self._whom(payer)}" for payer, count in paid.items()))
        return sentence

    def _winners(self, winners: list[Seat]) -> str:
        if len(winners) == 1:
            return self._about(winners[0], "scene.won")
        you = [phrase("you.subject")] if self._reader in winners else []
        others = [self._names[seat] for seat in winners if seat != self._reader]
        return phrase("scene.shared", bool(you), names=listed(you + others))


def cards_line(cards: Sequence[Character]) -> str:
    return "Cards: " + ", ".join(f"{spot.name} {card.title()}" for spot, card in zip(Spot, cards, strict=True))


def _either(key: str, outcome: bool) -> str:
    return f"{key}.{str(outcome).lower()}"


def _noted(sentence: str, note: str) -> str:
    return f"{sentence.removesuffix('.')} ({note})."
