"""Cue games, with their referees and the computer."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias

from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import (
    FilePath,
    Floats,
    Json,
    Noise,
    SceneLike,
    entry,
    file_name,
    flag,
    listed,
    number,
    seed_of,
    source,
    text,
    to_json,
    whole,
)
from ._errors import heed
from ._events import Events
from ._picture import Picture
from ._situation import Ruling, Situation
from ._stroke import Stroke
from ._table import Table, TableLike, table_of

Player: TypeAlias = str | Mapping[str, Any]
Balls: TypeAlias = Iterable[ArrayLike | Mapping[str, Any]]


class Game:
    """A cue game with its referee. An action that is refused raises `Error`, and changes nothing.

    >>> game = Game("nine-ball", ["human", "easy"], seed=7)
    >>> game.strike(aim=180, speed=0.1).foul
    'no_contact'
    >>> replies = game.play_computers()

    Args:
        kind: One of `GAMES`.
        players: Each "human", the name of a computer's level ("easy", "medium", "hard" or "champion"), or a dict such
            as `{"name": "Rival", "level": "hard", "noise": 2}`. By default, the usual number of people.
        seed: Decides the racks and the computers' play.
        table: In place of the game's own.
        balls: To start from a position: each an x and y with the cue ball first, or a dict such as
            `{"number": 8, "position": (1, 0.5)}`. The rest of the set is already down.
        options: The game's house rules, and the other keys of a scene's `game`, such as `race`, `turn` and `in_hand`.
    """

    def __init__(
        self,
        kind: str,
        players: Sequence[Player] | None = None,
        *,
        seed: int = 0,
        table: TableLike | None = None,
        balls: Balls | None = None,
        **options: Any,
    ) -> None:
        self._native = heed(_native.Game.start(game_scene(kind, players, seed, table, balls, options)))

    @classmethod
    def load(cls, scene: SceneLike) -> Self:
        """A saved game, or a scene's game before its shots, in metres. A scene with no game becomes "classic"."""
        return cls._of(heed(_native.Game.read(source(scene))))

    @classmethod
    def _of(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._native = native
        return game

    def save(self, path: FilePath) -> None:
        """Writes the game with all its past, for `load` or the `pool` command. A crash leaves the old file or the new."""
        import tempfile

        target, contents = Path(file_name("path", path)), self._native.save()
        try:
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, "save.json")
                draft.write_text(contents, encoding="utf-8")
                draft.replace(target)
        except OSError as fault:
            raise OSError(fault.errno, fault.strerror, str(target)) from None

    def to_scene(self) -> Json:
        """The position as a scene, with all that the rules need to play on."""
        return dict(json.loads(self._native.to_scene()))

    @property
    def situation(self) -> Situation:
        """The turn, the scores, and all that the rules ask and allow."""
        return Situation._of(json.loads(self._native.situation()))

    @property
    def rulings(self) -> list[Ruling]:
        """Every action so far, with no events."""
        return [Ruling(**ruling, events=[]) for ruling in json.loads(self._native.rulings())]

    @property
    def table(self) -> Table:
        """Its table."""
        return Table._of(self._native.table())

    @property
    def positions(self) -> Floats:
        """Where the balls are, with shape (B, 2). A ball that is out of play has NaN."""
        return self._native.positions().reshape(-1, 2)

    def strike(
        self,
        aim: float,
        speed: float,
        side: float = 0.0,
        top: float = 0.0,
        elevation: float = 0.0,
        *,
        place: ArrayLike | None = None,
        call: int | str | None = None,
        pocket: int | None = None,
        safety: bool = False,
        push_out: bool = False,
        miscue: bool = False,
    ) -> Ruling:
        """Plays a stroke to its end, for whoever has the turn.

        Args:
            aim: This and the next four are as in `Stroke`.
            place: Where to put the ball in hand first.
            call: The ball that is named: its number, or a name such as "pink".
            pocket: The pocket that is named for it.
            safety: Declares a safety.
            push_out: Declares a push-out.
            miscue: Allows a tip so far from the centre that it slips.
        """
        stroke = {"aim": aim, "speed": speed, "side": side, "top": top, "elevation": elevation, "miscue": miscue}
        named = call if pocket is None else {"ball": call, "pocket": pocket}
        return self.play({**stroke, "place": place, "call": named, "safety": safety, "push_out": push_out})

    def place(self, position: ArrayLike) -> Ruling:
        """Moves the ball in hand."""
        return self.play({"place": position})

    def choose(self, choice: str) -> Ruling:
        """Takes one of the situation's `choices`."""
        return self.play({"choose": choice})

    def concede(self, player: int | None = None) -> Ruling:
        """Gives up the rack for a player, by default the one whose turn it is."""
        return self.play({"concede": True}, player)

    def resign(self, player: int | None = None) -> Ruling:
        """Gives up the whole game or match for a player, by default the one whose turn it is."""
        return self.play({"resign": True}, player)

    def stalemate(self, player: int | None = None) -> Ruling:
        """Proposes a stalemate for a player, or agrees to one. By default it is the one whose turn it is."""
        return self.play({"stalemate": True}, player)

    def play(self, shot: Stroke | Mapping[str, Any], player: int | None = None) -> Ruling:
        """Plays a `Stroke` or an entry of a scene's `shots`, for `player` or else for whoever has the turn.

        `suggest` gives such an entry, and so does a `Candidate`'s `shot`.
        """
        index = None if player is None else whole("player", player)
        return _ruling(*self._native.play(to_json("shot", entry(shot)), index))

    def play_computers(self, turns: int | None = None) -> list[Ruling]:
        """Has the computers act until a person has the turn or the game ends, or at most `turns` times."""
        most = None if turns is None else whole("turns", turns)
        rulings: list[Ruling] = []
        while len(rulings) != most and (played := self._native.play_computer()) is not None:
            rulings.append(_ruling(*played))
        return rulings

    def suggest(self, level: str = "hard", *, noise: Noise | None = None, seed: int = 0) -> Json:
        """What a computer of this level would do now, for `play`. Its hand has shaken it, by `noise` if that is given."""
        hand = None if noise is None else to_json("noise", noise)
        return dict(json.loads(self._native.suggest(text("level", level), hand, seed_of(seed))))

    def undo(self) -> bool:
        """Takes back a person's last stroke or choice, with the computers' replies. It says whether there was one."""
        return self._native.undo()

    def pass_time(self, seconds: float) -> Ruling | None:
        """Runs the shot clock for so many seconds of real time. If it runs out, this plays the timeout.

        A save or a pickle starts the clock afresh.
        """
        ruling = self._native.pass_time(number("seconds", seconds))
        return None if ruling is None else Ruling(**json.loads(ruling), events=[])

    def picture(self, *, last_stroke: bool = False) -> Picture:
        """The position, or the last stroke with its paths."""
        return Picture(json.loads(self._native.to_picture(flag("last_stroke", last_stroke))))

    def copy(self) -> Self:
        """A copy, with the same past."""
        return self._of(self._native.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> str:
        return self._native.save()

    def __setstate__(self, save: str) -> None:
        self._native, _ = _native.Game.read((None, save.encode()))

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()

    def __repr__(self) -> str:
        situation = self.situation
        return f"<Game of {situation.kind}, scores {situation.scores}. {situation.prompt}>"


def game_scene(
    kind: str,
    players: Sequence[Player] | None,
    seed: int,
    table: TableLike | None,
    balls: Balls | None,
    options: Mapping[str, Any],
) -> str:
    """The JSON of a scene, from the arguments of `Game`."""
    scene: Json = {"game": {**options, "kind": text("kind", kind), "seed": seed_of(seed)}}
    if players is not None:
        scene["game"]["players"] = [_player(player) for player in listed("players", players)]
    if table is not None:
        scene.update(table_of(table).to_scene())
    if balls is not None:
        scene["balls"] = [ball if isinstance(ball, Mapping) else {"position": ball} for ball in listed("balls", balls)]
    return to_json("options", scene)


def _player(player: Player) -> Player:
    return {"level": player} if isinstance(player, str) and player not in ("human", "computer") else player


def _ruling(ruling: str, events: Sequence[NDArray[Any]]) -> Ruling:
    return Ruling(**json.loads(ruling), events=list(Events._of(events)))
