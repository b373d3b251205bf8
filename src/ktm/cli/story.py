"""The story of a record, turn by turn, with the cards face up."""

from collections.abc import Iterator, Sequence

from ktm.cli.narration import Narrator, house_rules, listed
from ktm.game import events
from ktm.game.cards import Spot
from ktm.game.events import Event, Question
from ktm.game.position import Position
from ktm.game.record import Record

_SEQUELS = (events.Saw, events.Chose, events.Judged, events.Guessed)
"""These finish the line that the event before them began."""
_AWAITED = {
    Question.LOOK: "look at a card",
    Question.TURN: "take a turn",
    Question.CHALLENGE: "challenge or pass",
    Question.CALL: "answer the King or pass",
    Question.NAME: "name the other players",
}


def story(record: Record, names: Sequence[str]) -> Iterator[str]:
    """The lines of the story. `Game.from_record` must already have accepted the record."""
    position = Position(len(names), record.rules, record.starter, record.deal)
    narrator, shuffles = Narrator(names), iter(record.shuffles)
    yield from filter(None, (narrator.tell(event) for _, event in position.log))
    yield from _arrangements(record, names)
    yield _cards(position)

    told, stand_ins = len(position.log), set(record.stand_ins)
    cards, purses = position.cards, position.purses
    for index, move in enumerate(record.moves):
        assert position.asked
        if position.asked.question is Question.TURN:
            yield from ("", f"Turn {position.turns + 1}: {names[position.turn]}")
        elif index == 0:
            yield from ("", "The opening looks")
        if index in stand_ins:
            yield f"  (A stand-in moves for {names[position.asked.seat]}.)"
        position.play(move)
        if position.shuffling:
            position.shuffle(next(shuffles))
        happened, told = [event for _, event in position.log[told:]], len(position.log)
        yield from _lines(narrator, happened, position.cards != cards)
        if position.asked and position.asked.question is Question.TURN:
            if position.cards != cards:
                yield "  " + _cards(position)
            if position.purses != purses:
                yield "  " + _coins(position, names)
            cards, purses = position.cards, position.purses
    yield from ("", _outcome(position, narrator, names), _cards(position), _coins(position, names))


def _lines(narrator: Narrator, happened: list[Event], cards_moved: bool) -> list[str]:
    lines: list[str] = []
    for event in happened:
        if isinstance(event, events.Ended) or not (sentence := narrator.tell(event)):
            continue
        if isinstance(event, events.Shuffled):
            sentence += " They change places." if cards_moved else " They stay where they were."
        if isinstance(event, _SEQUELS):
            lines[-1] += f" {sentence}"
        else:
            lines.append(f"  {sentence}")
    return lines


def _arrangements(record: Record, names: Sequence[str]) -> Iterator[str]:
    yield from house_rules(record.rules)
    if bots := [name for name, level in zip(names, record.bots or (), strict=False) if level is not None]:
        yield f"{listed(bots)} {'is a bot' if len(bots) == 1 else 'are bots'}."


def _outcome(position: Position, narrator: Narrator, names: Sequence[str]) -> str:
    if position.asked:
        return f"The game is not over: {names[position.asked.seat]} is to {_AWAITED[position.asked.question]}."
    cause = "The round limit is reached." if position.treasury else "The treasury is empty."
    return f"{cause} {narrator.tell(events.Ended(position.winners))}"


def _cards(position: Position) -> str:
    return "Cards: " + ", ".join(f"{spot.name} {position.cards[spot].title()}" for spot in Spot)


def _coins(position: Position, names: Sequence[str]) -> str:
    purses = zip((*names, "the treasury"), position.purses, strict=True)
    return "Coins: " + ", ".join(f"{name} has {coins}" for name, coins in purses)
