"""What a game's referee reports: the ruling on an action, and how things stand."""

import dataclasses
from typing import Self

from ._convert import Json
from ._events import Event


@dataclasses.dataclass(frozen=True)
class Ruling:
    """The referee's word on an action.

    Attributes:
        player: Who acted.
        reason: What happened and what follows, in sentences.
        foul: Such as "scratch", "no_contact" or "wrong_ball_first".
        shot: The action, which `Game.play` takes.
        events: What the balls did, timed from the stroke.
    """

    player: int
    reason: str
    foul: str | None
    shot: Json = dataclasses.field(repr=False)
    events: list[Event] = dataclasses.field(repr=False)


@dataclasses.dataclass(frozen=True)
class Side:
    """A line of the scoreboard.

    Attributes:
        name: Its player's, or both partners'.
        score: In this rack.
        racks: Those that it has won, in a race.
        detail: A few words, such as "solids", or none.
        balls: Its own that are still on the table.
        pocket: The only one that counts for it.
    """

    name: str
    score: int
    racks: int | None
    detail: str
    balls: list[int]
    pocket: int | None


@dataclasses.dataclass(frozen=True)
class Situation:
    """How a game stands. Players, sides and balls are indices from 0; in doubles, players 0 and 2 are side 0.

    Attributes:
        kind: The game's name.
        players: Each player's name.
        balls: Each ball's name, such as "the 8".
        turn: The player who acts next.
        sides: The scoreboard.
        scores: Each side's, in this rack.
        racks: Those that each side has, if the game is a race.
        rack_winner: In a race, the side that won the last rack, until "next-rack" is chosen.
        is_over: Whether the game has ended. In a race, that is the match.
        winner: The side that won, if one has.
        cue_ball: The ball to strike.
        balls_on: The balls that may be hit first.
        in_hand: Where the cue ball may be placed: "anywhere", "kitchen", "d" or "baulk".
        call: What the striker names: "ball" or "ball_and_pocket". A call that is left out is guessed from the aim.
        callable: The balls that may be named.
        may_play_safe: Whether a safety may be declared.
        may_push_out: Whether a push-out may be declared.
        choices: What `Game.choose` takes, each with its meaning.
        must_choose: Whether one must be taken. If not, a stroke declines them.
        is_break: Whether the next stroke opens a rack.
        time_left: The seconds on the shot clock, while it runs.
        may_extend: Whether `{"extend": True}` may be played.
        prompt: What to do next, in words.
    """

    kind: str
    players: list[str]
    balls: list[str]
    turn: int
    sides: list[Side]
    scores: list[int]
    racks: list[int] | None
    rack_winner: int | None
    is_over: bool
    winner: int | None
    cue_ball: int
    balls_on: list[int]
    in_hand: str | None
    call: str | None
    callable: list[int]
    may_play_safe: bool
    may_push_out: bool
    choices: dict[str, str]
    must_choose: bool
    is_break: bool
    time_left: float | None
    may_extend: bool
    prompt: str

    @classmethod
    def _of(cls, fields: Json) -> Self:
        sides = [Side(**side) for side in fields["sides"]]
        choices = {choice["id"]: choice["label"] for choice in fields["choices"]}
        return cls(**{**fields, "sides": sides, "choices": choices})
