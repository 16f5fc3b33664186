"""Many shots at once: arrays in, arrays out."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import Floats, Json, Noise, flag, floats, seed_of, to_json, whole
from ._errors import Error
from ._events import Events
from ._picture import Picture
from ._progress import Progress, how
from ._simulation import Ball, Simulation
from ._stroke import Cue, Stroke, cue_numbers
from ._table import Table, TableLike, table_of


@dataclasses.dataclass(frozen=True, eq=False)
class Paths:
    """The B balls of N shots at each of T times. A ball that has left play stays where it did.

    Attributes:
        times: Seconds from the stroke, with shape (T,).
        positions: With shape (N, T, B, 3).
        velocities: With shape (N, T, B, 3).
        spins: In rad/s, with shape (N, T, B, 3).
        on_table: With shape (N, T, B).
    """

    times: Floats
    positions: Floats
    velocities: Floats
    spins: Floats
    on_table: NDArray[np.bool_]

    def __repr__(self) -> str:
        return "<Paths: {:,} shots, {:,} times, {:,} balls>".format(*self.on_table.shape)


class Shots(NamedTuple):
    """The arguments of `play`, converted. Each array has a row for each shot, or one row for all."""

    positions: Floats
    strokes: Floats
    out: NDArray[np.bool_]
    times: Floats | None
    table: Table
    cue: Cue | None
    keeps_events: bool

    @classmethod
    def of(
        cls,
        positions: ArrayLike,
        strokes: ArrayLike,
        out: ArrayLike | None,
        times: ArrayLike | None,
        table: TableLike,
        cue: Cue | None,
        keeps_events: bool,
    ) -> Self:
        places = _rows("positions", positions, "(N, B, 2) or (B, 2)", 2, 2)
        balls = places.shape[1]
        mask = np.zeros((1, balls)) if out is None else _rows("out", out, f"(N, {balls}) or ({balls},)", 1, balls)
        moments = None if times is None else floats("times", times).copy()
        if moments is not None and moments.ndim != 1:
            raise Error(f"times: the shape is {moments.shape}; give (T,)")
        return cls(places, _strokes(strokes), mask != 0, moments, table_of(table), cue, flag("events", keeps_events))

    def rows(self, first: int, end: int) -> Self:
        def part(array: NDArray[Any]) -> NDArray[Any]:
            return array if len(array) == 1 else array[first:end]

        return self._replace(positions=part(self.positions), strokes=part(self.strokes), out=part(self.out))

    def play(self, threads: int | None, progress: Progress) -> tuple[list[NDArray[Any]], list[NDArray[Any]]]:
        """The flat columns of the results, and of the events."""
        times = np.empty(0) if self.times is None else self.times
        arrays = (self.positions.ravel(), self.strokes.ravel(), self.out.ravel(), times)
        balls, cue = self.positions.shape[1], cue_numbers(self.cue)
        return _native.play(self.table._native, balls, arrays, cue, self.keeps_events, how(threads, progress))


@dataclasses.dataclass(frozen=True, eq=False)
class Batch:
    """What N shots did to B balls.

    Attributes:
        positions: Where each ball stopped or left play, with shape (N, B, 2).
        pocketed: Whether it dropped or was already out of play, with shape (N, B).
        pockets: The pocket into which it dropped, or -1, with shape (N, B).
        off_table: Whether it left the table, with shape (N, B).
        first_hit: The first ball that ball 0 hit, or -1, with shape (N,).
        time: When the last ball stopped, with shape (N,).
    """

    positions: Floats
    pocketed: NDArray[np.bool_]
    pockets: NDArray[np.int16]
    off_table: NDArray[np.bool_]
    first_hit: NDArray[np.int32]
    time: Floats
    _paths: Paths | None
    _events: Events | None
    _shots: Shots

    @classmethod
    def _of(cls, shots: Shots, columns: Sequence[NDArray[Any]], events: Sequence[NDArray[Any]]) -> Self:
        positions, pocketed, pockets, off_table, first_hit, time, motions, on_table = columns
        shape = (len(time), shots.positions.shape[1])
        paths = None
        if shots.times is not None:
            sampled = (shape[0], len(shots.times), shape[1])
            places, velocities, spins = np.moveaxis(motions.reshape(*sampled, 3, 3), 3, 0)
            paths = Paths(shots.times, places, velocities, spins, on_table.reshape(sampled))
        by_ball = (positions.reshape(*shape, 2), pocketed.reshape(shape), pockets.reshape(shape))
        kept = Events._of(events) if shots.keeps_events else None
        return cls(*by_ball, off_table.reshape(shape), first_hit, time, paths, kept, shots)

    @property
    def out(self) -> NDArray[np.bool_]:
        """Whether each ball is out of play, with shape (N, B). `play` takes it, to go on from here."""
        return self.pocketed | self.off_table

    @property
    def paths(self) -> Paths:
        """The balls at each of the `times` that were given to `play`."""
        if self._paths is None:
            raise Error("no paths were kept; give times to play")
        return self._paths

    @property
    def events(self) -> Events:
        """All the events, if `play` was asked to keep them."""
        if self._events is None:
            raise Error("no events were kept; give events=True to play")
        return self._events

    def scene(self, shot: int = 0) -> Json:
        """A scene that plays one row again. It reads the arrays that were given to `play`, as they now are."""
        row = whole("shot", shot, -len(self), len(self) - 1) % len(self)
        one = self._shots.rows(row, row + 1)
        balls = zip(one.positions[0], one.out[0], strict=True)
        middle = np.divide(one.table.size, 2)
        start = Simulation(one.table, [Ball(middle, state="pocketed") if out else Ball(at) for at, out in balls])
        scene = start.to_scene()
        scene["cue"] |= {key: value for key, value in (one.cue or Cue())._asdict().items() if value is not None}
        return {**scene, "shots": [Stroke(*one.strokes[0].tolist())._asdict()]}

    def picture(self, shot: int = 0) -> Picture:
        """One row, with its paths."""
        return Picture(self.scene(shot))

    def _repr_png_(self) -> bytes | None:
        return self.picture()._repr_png_() if len(self) == 1 else None

    def __len__(self) -> int:
        return len(self.time)

    def __repr__(self) -> str:
        shots, balls = self.pocketed.shape
        return f"<Batch of {shots:,} shots with {balls:,} balls: {np.count_nonzero(self.pockets >= 0):,} pocketed>"


def play(
    positions: ArrayLike,
    strokes: ArrayLike,
    table: TableLike = "pool-9ft",
    threads: int | None = None,
    *,
    out: ArrayLike | None = None,
    cue: Cue | None = None,
    times: ArrayLike | None = None,
    events: bool = False,
    progress: Progress = False,
) -> Batch:
    """Plays N shots to rest, on all cores and without the GIL. An array with one row serves for every shot.

    Args:
        positions: With shape (N, B, 2) or (B, 2). Ball 0 is struck.
        strokes: With shape (N, 5) or (5,): aim, speed, side, top and elevation, as in `Stroke`.
        table: A `Table`, or the name of a preset.
        threads: How many to use at most. It never changes a bit of the result.
        out: Which balls are already out of play, with shape (N, B) or (B,). Their positions are passed over.
        cue: In place of the usual one.
        times: When to sample the `paths`: seconds from the stroke, in rising order.
        events: Whether to keep the `events`.
        progress: True draws a bar. A function is told the share that is done, from 0 to 1.

    Raises:
        Error: For the first row that cannot be played, which is its `row`.
    """
    shots = Shots.of(positions, strokes, out, times, table, cue, events)
    return Batch._of(shots, *shots.play(threads, progress))


def shake(strokes: ArrayLike, noise: Noise = "tournament", *, seed: int = 0, table: TableLike = "pool-9ft") -> Floats:
    """The strokes as a shaking hand plays them, with shape (N, 5). A shake never miscues.

    Args:
        strokes: As for `play`.
        noise: "none", "tournament", a multiple of that, or standard deviations such as
            `{"aim": 0.1, "speed": 0.05, "elevation": 0.1, "tip": 0.0005}`, with the tip's in metres.
        seed: The same seed gives the same shakes on every machine.
        table: Its ball gives the scale of the tip's shake.
    """
    rows = _strokes(strokes)
    return _native.shake(rows.ravel(), table_of(table)._native, to_json("noise", noise), seed_of(seed)).reshape(-1, 5)


def _strokes(strokes: ArrayLike) -> Floats:
    return _rows("strokes", strokes, "(N, 5): aim, speed, side, top and elevation", 1, len(Stroke._fields))


def _rows(name: str, value: ArrayLike, wanted: str, row_axes: int, last_axis: int) -> Floats:
    array = floats(name, value)
    if array.ndim not in (row_axes, row_axes + 1) or array.shape[-1] != last_axis:
        raise Error(f"{name}: the shape is {array.shape}; give {wanted}")
    return array[np.newaxis] if array.ndim == row_axes else array
