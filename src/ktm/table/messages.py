"""The shapes of what a table sends. The schema, with these docstrings, and the browser's types come from them."""

from typing import Literal, NotRequired, TypeAlias, TypeVar, cast

from typing_extensions import TypedDict

from ktm.bots import BotName
from ktm.bots.facts import Fact
from ktm.game.cards import Character, Direction
from ktm.game.events import Occasion, Question, Reason
from ktm.table.commands import Reaction
from ktm.table.faces import Face
from ktm.table.refusal import Code, Refusal
from ktm.table.settings import Settings, Terms

T = TypeVar("T")


class ClaimInfo(TypedDict):
    seat: int
    character: Character
    move: str


class Frame(TypedDict):
    """The table once an event is over, so that a client that shows events one at a time works nothing out."""

    coins: list[int]
    treasury: int
    round: int
    turn: int | None
    claim: ClaimInfo | None


class _Scene(TypedDict):
    id: int
    seconds: float
    joins: NotRequired[bool]
    after: Frame
    odds: NotRequired[list[list[float]]]


class _SeatScene(_Scene):
    seat: int


class DealtScene(_SeatScene):
    """A game begins, and `seat` starts."""

    type: Literal["dealt"]


class TurnScene(_SeatScene):
    """The turn of `seat` begins."""

    type: Literal["turn"]
    round: int


class LookedScene(_SeatScene):
    """`seat` looks at a card. Only they get `card`, `unasked` and `known`."""

    type: Literal["looked"]
    spot: str
    occasion: Occasion
    card: NotRequired[Character]
    unasked: NotRequired[bool]
    """A stand-in or an Executioner caused the look."""
    known: NotRequired[bool]
    """Someone who plays alone learns nothing by it."""


class RotatedScene(_SeatScene):
    """`seat` rotates the cards."""

    type: Literal["rotated"]
    direction: Direction


class ClaimedScene(_Scene, ClaimInfo):
    """`seat` claims a character."""

    type: Literal["claimed"]


class ChallengedScene(_SeatScene):
    """`seat` challenges the claimant."""

    type: Literal["challenged"]
    stakes: int
    """2 if the claim would end the game, 1 if it would take the lead, and otherwise 0."""
    claimant: int


class JudgedScene(_SeatScene):
    """Whether the claimant, `seat`, holds the character. `stakes` is the challenge's."""

    type: Literal["judged"]
    stakes: int
    character: Character
    true: bool


class CalledScene(_SeatScene):
    """The King, `seat`, asks who the Minister is."""

    type: Literal["called"]


class ShuffledScene(_SeatScene):
    """The Minister, `seat`, shuffles two cards. Only they get `swapped`, and only under `minister_knows`."""

    type: Literal["shuffled"]
    spots: list[str]
    swapped: NotRequired[bool]


class GuessedScene(_SeatScene):
    """The Executioner, `seat`, guesses the victim's card. `stakes` is as for a challenge."""

    type: Literal["guessed"]
    stakes: int
    victim: int
    guess: Character
    hit: bool


class ShownScene(_SeatScene):
    """`seat` has claimed the Peasant, and shows their card."""

    type: Literal["shown"]
    card: Character


class NamedScene(_SeatScene):
    """The Peasant, `seat`, names the other players' characters, in seat order."""

    type: Literal["named"]
    characters: list[Character]
    right: bool


class Payment(TypedDict):
    """The payer and the payee are seats, or null for the treasury."""

    coins: int
    payer: int | None
    payee: int | None


class PaidScene(_SeatScene):
    """Coins move for an act or a mistake of `seat`."""

    type: Literal["paid"]
    reason: Reason
    payments: list[Payment]


class EndedScene(_Scene):
    """The game is over."""

    type: Literal["ended"]
    winners: list[int]


Scene: TypeAlias = (
    DealtScene
    | TurnScene
    | LookedScene
    | RotatedScene
    | ClaimedScene
    | ChallengedScene
    | JudgedScene
    | CalledScene
    | ShuffledScene
    | GuessedScene
    | ShownScene
    | NamedScene
    | PaidScene
    | EndedScene
)


class PlayerInfo(TypedDict):
    id: int
    """Stays the same when seats change."""
    name: str
    coins: int
    spot: str | None
    bot: BotName | None
    face: Face | None
    """A portrait that nobody else at the table has; null for a courtier."""
    wins: int
    """Games won at this table."""
    present: bool
    """They are connected."""
    stand_in: bool
    """A bot is playing for them."""
    left: bool
    plays_next: bool
    """They would have a seat if a game were dealt now."""


class RequestInfo(TypedDict):
    """Someone who asks to be let in. They are told what a spectator is told, until `admit` or `remove`."""

    id: int
    name: str
    returns_as: int | None
    removed: bool


class TakeoverInfo(TypedDict):
    player: int
    seconds_left: float


class ChatLine(TypedDict):
    id: int
    player: int
    name: str
    text: str


class Timing(TypedDict):
    """An open question, and the seats that are asked, in turn order."""

    question: Question
    seats: list[int]
    opens_in: float
    """Seconds until the events before it have been shown, when its clock starts. An earlier answer is accepted."""
    seconds_left: float | None
    """Counted from then; null if untimed. Clocks stand still in a pause and while no player is connected, and the
    question then gets its full time again. On a timed challenge or call, a disconnected seat passes after 4
    seconds.
    """


class Effect(TypedDict):
    """The coins that a move would gain, and the treasury after it, if all went its way."""

    coins: int
    treasury: int
    payers: NotRequired[list[int]]
    """For the Thief and the Sheriff: what each seat, and then the treasury, would lose."""


class Prompt(Timing):
    """A Timing with only this device's seats. A seat that cannot afford a challenge gets no prompt for it."""

    id: int
    moves: list[str]
    effects: dict[str, Effect]


NoticeKind: TypeAlias = (
    Literal["arrived", "host", "seat_given", "timeout", "stand_in", "left", "removed", "ended"] | Reaction
)


class Notice(TypedDict):
    id: int
    kind: NoticeKind
    player: int


class State(TypedDict):
    """All that one device may know."""

    type: Literal["state"]
    version: int
    status: Literal["lobby", "playing", "over"]
    code: str
    invitation: str
    """The address to give a friend."""
    seat: int | None
    seats: list[int]
    me: int | None
    """A player's id, as are `host` and `paused_by`."""
    host: int | None
    host_away: bool
    deputy: bool
    """This device has the host's commands while the host is away."""
    may_start: bool
    """It has `start` alone while the host is away, because it has company and no deputy is there."""
    awaited: int | None
    """The id of the player who has kept the table waiting on a question with no clock."""
    players: list[PlayerInfo]
    waiting: list[PlayerInfo]
    """Those who wait for the next game."""
    requests: list[RequestInfo]
    takeover: TakeoverInfo | None
    locked: bool
    private: bool
    paused: bool
    paused_by: int | None
    settings: Settings
    terms: Terms
    games: int
    """How many have been dealt."""
    treasury: int
    round: int
    """0 during the opening looks."""
    turn: int | None
    """The seat whose turn or look it is."""
    claim: ClaimInfo | None
    """This turn's latest claim."""
    asking: Timing | None
    """The open question as everyone sees it."""
    prompt: Prompt | None
    passing: bool
    """This device's `keep_passing` is on."""
    odds: list[list[float]] | None
    """In `learning` memory, [spot][character] to three places, in the order of Character. They are the public odds if
    this device holds no seat or several. Only a certainty is 0 or 1.
    """
    lesson: str | None
    """The tutorial's next step."""
    practice: bool
    """The game is the tutorial or a retry, and adds nothing to `wins`."""
    winners: list[int]
    cards: list[Character] | None
    """Once the game is over, the cards on A to F."""
    review: str | None
    """Once the game is over, the id of its review."""
    last_review: str | None
    last_winners: list[str]
    owns_review: bool
    """This device may delete `last_review`, which is that of the last game finished here."""
    chat: list[ChatLine] | None
    """The last ten lines; null if the chat is off."""
    notices: list[Notice]
    """The last four."""
    seen: int
    """Events up to this id are history, and later ones are still to be shown."""
    before: Frame | None
    """The frame before the first of `events`, when this device's events start afresh: after `hello`, and when it is
    given a seat. It may then get an id twice, now with that seat's cards.
    """
    events: list[Scene]
    """Those not yet sent on this socket. A pass makes none. Each has an `id`, which runs on from game to game, and the
    `seconds` that it takes to show. One with `joins` is shown together with the one before it. In `learning`
    memory, one that changes this device's odds has the new `odds`.
    """


GameKind: TypeAlias = Literal["game", "tutorial", "practice"]


class PlayedGame(TypedDict):
    """A finished game that a device sat in."""

    id: str
    code: str
    ended_at: float
    kind: GameKind
    seats: list[int]
    winners: list[int]


class Hint(TypedDict):
    """The coach's answer to a prompt."""

    type: Literal["hint"]
    prompt: int
    move: str
    reason: list[Fact]
    margin: float | None
    """The chance of winning that the next best kind of move gives up; null in the tutorial."""


class Pong(TypedDict):
    """Follows everything that was waiting to be sent when the `ping` came."""

    type: Literal["pong"]


class Error(TypedDict):
    """A command was refused. For `bad_record`, `part` and `number` may give the place of the fault."""

    type: Literal["error"]
    code: Code
    message: str
    part: NotRequired[Literal["line", "move", "format"]]
    number: NotRequired[int]


ServerMessage: TypeAlias = State | Hint | Pong | Error


def plain(value: T) -> T:
    """An enum as its text. That is several times quicker to encode, and most parts of a state go to every viewer."""
    return cast(T, str(value)) if isinstance(value, str) else value


def error(refusal: Refusal) -> Error:
    message: Error = {"type": "error", "code": refusal.code, "message": str(refusal)}
    if refusal.place:
        message["part"], message["number"] = refusal.place
    return message
