"""The rules of play: the whole truth of a game at one moment, and what each move does to it."""

from functools import cache, lru_cache
from typing import cast

from ktm.game import events, legal, moves
from ktm.game.cards import Character, Spot, rotated, swapped
from ktm.game.events import (
    CHALLENGE,
    EVERYONE,
    TREASURY,
    TURN,
    Asked,
    Audience,
    Claimed,
    Event,
    Occasion,
    Purse,
    Question,
    Reason,
)
from ktm.game.moves import Claim, IllegalMove, Move
from ktm.game.notation import parse
from ktm.game.rules import TAX, THEFT, Rules
from ktm.game.seating import MAX_PLAYERS, Seat, Seating

# Events are immutable, and making one is much of the cost of a move. So the commonest are made once.
_PASSED = [events.Passed(seat) for seat in range(MAX_PLAYERS)]
_looked, _saw, _challenged, _judged = map(cache, (events.Looked, events.Saw, events.Challenged, events.Judged))
_rotated, _guessed = map(cache, (events.Rotated, events.Guessed))


@cache
def _claimed(seat: Seat, notation: str) -> Claimed:
    return Claimed(seat, cast(Claim, parse(notation)))


class Position:
    """Chance stays outside: while `shuffling`, nobody is asked until `shuffle` supplies the outcome.

    Every field but `log` is immutable, so a copy is shallow.
    """

    def __init__(self, players: int, rules: Rules, starter: Seat, deal: tuple[Character, ...]) -> None:
        self.players = players
        self.seating = Seating.of(players)
        self.next_seat = tuple(map(self.seating.after, range(players)))
        self.rules = rules
        self.cards = deal
        self.purses = (rules.starting_coins,) * players + (rules.treasury_each * players,)
        self.starter = starter
        self.turn = starter
        """Whose turn it is."""
        self.turns = 0
        """How many turns are complete."""
        self.last_turn = rules.round_limit * players
        self.just_rotated: frozenset[Seat] = frozenset()
        self.claim: Claimed | None = None
        self.shuffling = False
        self.asked: Asked | None = None
        self.winners: tuple[Seat, ...] = ()
        self.log: list[tuple[Audience, Event]] = []
        self._tell(EVERYONE, events.Dealt(starter, self.coins, self.treasury))
        self._ask(Question.LOOK, starter)

    def copy(self) -> "Position":
        twin = object.__new__(Position)
        twin.__dict__.update(self.__dict__, log=self.log.copy())
        return twin

    @property
    def coins(self) -> tuple[int, ...]:
        return self.purses[:TREASURY]

    @property
    def treasury(self) -> int:
        return self.purses[TREASURY]

    def legal(self, move: Move | str) -> Move:
        """The legal move that this stands for. Raises IllegalMove if there is none."""
        if self.asked is None:
            raise IllegalMove("the cards are being shuffled" if self.shuffling else "the game is over")
        text = move.notation if isinstance(move, Move) else str(move)
        return self.asked.by_notation.get(text) or legal.find(text, self.asked, self.seating)

    def play(self, move: Move) -> None:
        """Plays a legal move."""
        asked = self.asked
        assert asked
        seat = asked.seat
        self.asked = None
        if isinstance(move, Claim):
            self._claim(seat, move)
        elif isinstance(move, moves.Pass):
            self._pass(seat, asked.question)
        elif isinstance(move, moves.Challenge):
            self._challenge(seat)
        else:
            self._play_unopposed(seat, move)

    def _play_unopposed(self, seat: Seat, move: Move) -> None:
        """The moves that nobody may challenge."""
        match move:
            case moves.Look(spot):
                self._open_with_look(seat, spot)
            case moves.Rotate(direction):
                self.cards = rotated(self.cards, direction)
                self._tell(EVERYONE, _rotated(seat, direction))
                self._end_turn(by_rotating=True)
            case moves.Peek():
                self._pay(Reason.PEEK, seat, (self.rules.peek_cost, seat, TREASURY))
                self._look(seat, self.seating.spots[seat], Occasion.PEEK)
                self._end_turn()
            case moves.Peasant():
                self._show_peasant(seat)
            case moves.Name(characters):
                self._name(seat, characters)

    def shuffle(self, swap: bool) -> None:
        """Completes the Minister's act."""
        assert self.claim
        minister = cast(moves.Minister, self.claim.claim)
        self.shuffling = False
        if swap:
            self.cards = swapped(self.cards, minister.first, minister.second)
        self._tell(EVERYONE, events.Shuffled(self.claim.seat, minister.first, minister.second))
        self._end_turn()

    # Looks, claims and challenges

    def _open_with_look(self, seat: Seat, spot: Spot) -> None:
        self._look(seat, spot, Occasion.OPENING)
        if (following := self.next_seat[seat]) == self.starter:
            self._ask(TURN, self.turn)
        else:
            self._ask(Question.LOOK, following)

    def _claim(self, seat: Seat, claim: Claim) -> None:
        self.claim = _claimed(seat, claim.notation)
        if isinstance(claim, moves.Minister) and claim.swap is not None:
            self._tell(EVERYONE, Claimed(seat, moves.Minister(claim.first, claim.second)))
            self._tell(seat, events.Chose(claim.swap))
        else:
            self._tell(EVERYONE, self.claim)
        self._ask(CHALLENGE, self.next_seat[seat])

    def _pass(self, seat: Seat, question: Question) -> None:
        assert self.claim
        self._tell(EVERYONE, _PASSED[seat])
        if (following := self.next_seat[seat]) != self.claim.seat:
            self._ask(question, following)
        elif question is CHALLENGE:
            self.act(self.claim.seat, self.claim.claim)
        else:
            self._end_turn()

    def _challenge(self, challenger: Seat) -> None:
        assert self.claim
        claimant, claim = self.claim.seat, self.claim.claim
        self._tell(EVERYONE, _challenged(challenger, claimant))
        true = self._look(challenger, self.seating.spots[claimant], Occasion.CHALLENGE) is claim.character
        self._tell(EVERYONE, _judged(claimant, claim.character, true))
        if true:
            self._pay(Reason.FAILED_CHALLENGE, challenger, (self.rules.challenge_cost, challenger, TREASURY))
            self.act(claimant, claim)
        else:
            if fine := self.rules.bluff_fine:
                self._pay(Reason.BLUFF_FINE, claimant, (fine, claimant, TREASURY))
            self._end_turn()

    # The characters

    def act(self, seat: Seat, claim: Claim) -> None:
        """Carries out a claim that has stood."""
        match claim:
            case moves.King():
                self._pay(Reason.KING, seat, (self.rules.king_takes, TREASURY, seat))
                if self.treasury or self.rules.king_pays_answer:
                    self._tell(EVERYONE, events.Called(seat))
                    return self._ask(Question.CALL, self.next_seat[seat])
            case moves.YesSir():
                payer = self.turn if self.rules.king_pays_answer else TREASURY
                self._pay(Reason.YES_SIR, seat, (self.rules.answer_takes, payer, seat))
            case moves.Thief():
                self._rob_neighbours(seat)
            case moves.Minister(swap=None):
                self.shuffling = True
                return None
            case moves.Minister(swap=bool(swap)):
                return self.shuffle(swap)
            case moves.Executioner(victim, guess):
                self._execute(seat, self.seating.seat_at(victim), guess)
            case moves.Sheriff(victim):
                self._collect_tax(seat, self.seating.seat_at(victim))
        return self._end_turn()

    def _rob_neighbours(self, thief: Seat) -> None:
        victims = [neighbour if self.purses[neighbour] else TREASURY for neighbour in self.seating.neighbours(thief)]
        self._pay(Reason.THIEF, thief, *((THEFT, victim, thief) for victim in victims))

    def _execute(self, executioner: Seat, victim: Seat, guess: Character) -> None:
        hit = self._look(victim, self.seating.spots[victim], Occasion.EXECUTION) is guess
        self._tell(EVERYONE, _guessed(executioner, victim, guess, hit))
        if hit:
            self._pay(Reason.EXECUTIONER, executioner, (self.purses[victim], victim, executioner))

    def _collect_tax(self, sheriff: Seat, victim: Seat) -> None:
        extra = self.rules.sheriff_extra
        taxes = ((TAX + extra * (payer == victim), payer, TREASURY) for payer in self.seating.following(sheriff))
        self._pay(Reason.SHERIFF, sheriff, *taxes)

    def _show_peasant(self, seat: Seat) -> None:
        card = self.cards[self.seating.spots[seat]]
        self._tell(EVERYONE, events.Shown(seat, card))
        if card is Character.PEASANT:
            self._ask(Question.NAME, seat)
        else:
            self._fail_as_peasant(seat)

    def true_naming(self, peasant: Seat) -> moves.Name:
        return moves.Name(tuple(self.cards[spot] for spot in self.seating.other_spots(peasant)))

    def _name(self, peasant: Seat, characters: tuple[Character, ...]) -> None:
        right = characters == self.true_naming(peasant).characters
        self._tell(EVERYONE, events.Named(peasant, characters, right))
        if right:
            self._pay(Reason.PEASANT, peasant, (self.treasury, TREASURY, peasant))
            self._end_turn()
        else:
            self._fail_as_peasant(peasant)

    def _fail_as_peasant(self, seat: Seat) -> None:
        self._pay(Reason.FAILED_PEASANT, seat, (self.rules.peasant_fine, seat, TREASURY))
        self._end_turn()

    # Turns and the end

    def _end_turn(self, *, by_rotating: bool = False) -> None:
        self.claim = None
        if by_rotating != (self.turn in self.just_rotated):
            self.just_rotated ^= {self.turn}
        self.turns += 1
        if not self.purses[TREASURY] or self.turns == self.last_turn:
            most = max(self.coins)
            self.winners = tuple(seat for seat, coins in enumerate(self.coins) if coins == most)
            self._tell(EVERYONE, events.Ended(self.winners))
        else:
            self.turn = self.next_seat[self.turn]
            self._ask(TURN, self.turn)

    # Telling and paying

    def _tell(self, audience: Audience, event: Event) -> None:
        self.log.append((audience, event))

    def _ask(self, question: Question, seat: Seat) -> None:
        self.asked = legal.ask(question, seat, self.players, self.rules, self.purses[seat], seat in self.just_rotated)
        self.log.append((EVERYONE, self.asked))

    def _look(self, seat: Seat, spot: Spot, occasion: Occasion) -> Character:
        card = self.cards[spot]
        self.log += (EVERYONE, _looked(seat, spot, occasion)), (seat, _saw(spot, card))
        return card

    def _pay(self, reason: Reason, seat: Seat, *debts: tuple[int, Purse, Purse]) -> None:
        """Settles each (coins, payer, payee)."""
        self.purses, paid = _settle(self.purses, reason, seat, debts)
        if paid.transfers:
            self._tell(EVERYONE, paid)


@lru_cache(maxsize=8192)
def _settle(
    before: tuple[int, ...], reason: Reason, seat: Seat, debts: tuple[tuple[int, Purse, Purse], ...]
) -> tuple[tuple[int, ...], events.Paid]:
    """Nobody pays more than they have."""
    purses, transfers = list(before), []
    for owed, payer, payee in debts:
        if coins := min(owed, purses[payer]):
            purses[payer] -= coins
            purses[payee] += coins
            transfers.append(events.Transfer(coins, payer, payee))
    return tuple(purses), events.Paid(reason, seat, tuple(transfers))
