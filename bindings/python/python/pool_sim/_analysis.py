"""The best strokes with their chances, and the review of a game."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any, Self

from numpy.typing import ArrayLike

from . import _native
from ._convert import Json, Noise, SceneLike, entry, source, to_json
from ._errors import heed
from ._game import Game
from ._progress import Progress, how
from ._stroke import Stroke


@dataclasses.dataclass(frozen=True)
class Candidate:
    """A stroke or a choice, and its chances from 0 to 1.

    Attributes:
        words: What it is, as a player would say.
        keeps_turn: That the same side plays next, or has won.
        fouls: That it is a foul.
        wins: That the side goes on to win against an equal.
        succeeds: That it scores, or makes the pot that was asked for.
        trials: How many the chances rest on.
        shot: The action with no shake, which `Game.play` takes.
        cue_ball: Where the cue ball stops on average when all goes as planned.
    """

    words: str
    keeps_turn: float
    fouls: float
    wins: float
    succeeds: float = dataclasses.field(repr=False)
    trials: int = dataclasses.field(repr=False)
    shot: Json = dataclasses.field(repr=False)
    cue_ball: list[float] | None = dataclasses.field(repr=False)

    @classmethod
    def _of(cls, found: Any) -> Self:
        return cls(*(found.get(field.name) for field in dataclasses.fields(cls)))


@dataclasses.dataclass(frozen=True)
class Remark:
    """What a review makes of one stroke or choice. Chances are of winning, for the side that played it.

    Attributes:
        action: Its place among the game's actions, from 0.
        player: Who played it.
        reason: The referee's ruling.
        loss: What the choice cost: the best's chance, less this one's.
        luck: How much better it turned out than it deserved.
        played: What was played.
        best: The best that was found, which may be the same.
    """

    action: int
    player: int
    reason: str
    loss: float
    luck: float
    played: Candidate = dataclasses.field(repr=False)
    best: Candidate = dataclasses.field(repr=False)


def analyse(
    position: Game | SceneLike,
    *,
    pot: int | str | None = None,
    pocket: int | None = None,
    leave: ArrayLike | None = None,
    stroke: Stroke | Mapping[str, Any] | None = None,
    hand: Noise = "tournament",
    candidates: int | None = None,
    budget: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = False,
) -> list[Candidate]:
    """The best strokes for the player in turn, best first, as `pool analyse` finds them. There may be none.

    Args:
        position: A game, or a scene after its shots.
        pot: Asks only how to pot this ball: its number, or a name such as "pink".
        pocket: With `pot`, in this pocket.
        leave: With `pot`, leaving the cue ball at this x and y.
        stroke: Asks only how good this `Stroke` or entry of `shots` is.
        hand: Whose chances they are: a `noise`, as for `shake`.
        candidates: How many to give at most; by default 5.
        budget: How many simulations to use; by default the champion's.
        seed: Of the search.
        threads: As for `play`.
        progress: As for `play`.
    """
    question: Json = {"pot": pot, "pocket": pocket, "leave": leave, "stroke": entry(stroke), "candidates": candidates}
    question |= {"hand": hand, "budget": budget, "seed": seed}
    answer = _ask("position", position, question, threads, progress)
    return [Candidate._of(found) for found in answer["candidates"]]


def review(
    game: Game | SceneLike,
    *,
    hand: Noise = "tournament",
    budget: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = False,
) -> list[Remark]:
    """Sets each stroke and choice of a game against the best. The arguments are `analyse`'s, with a budget for each."""
    answer = _ask("game", game, {"review": True, "hand": hand, "budget": budget, "seed": seed}, threads, progress)
    return [
        Remark(
            **{key: remark[key] for key in ("action", "player", "reason", "loss", "luck")},
            played=Candidate._of(remark["played"]),
            best=Candidate._of(remark["best"]),
        )
        for remark in answer["review"]
    ]


def _ask(name: str, position: Game | SceneLike, question: Json, threads: int | None, progress: Progress) -> Any:
    scene = (None, position._native.save().encode()) if isinstance(position, Game) else source(position, name)
    return json.loads(heed(_native.analyse(scene, to_json("question", question), how(threads, progress))))
