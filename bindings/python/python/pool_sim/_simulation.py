"""Balls on a table with no rules, to be stepped through time."""

import dataclasses
import json
from collections.abc import Iterable
from typing import Self

from numpy.typing import ArrayLike

from . import _native
from ._convert import Floats, Json, SceneLike, listed, number, one_of, optional_number, source, text, vector, whole
from ._errors import Error, heed
from ._events import Event, Events
from ._picture import Picture
from ._stroke import Cue, Stroke, cue_numbers, stroke_numbers
from ._table import Table, TableLike, table_of

Vector = tuple[float, float, float]
STILL: Vector = (0.0, 0.0, 0.0)


@dataclasses.dataclass(frozen=True, init=False)
class Ball:
    """A ball to add to a `Simulation`, or one as it is now.

    Attributes:
        position: Of its centre. With no z, it is on the cloth.
        velocity: In m/s.
        spin: In rad/s.
        mass: In kg. None is the table's.
        radius: None is the table's.
        colour: In CSS. By default the first ball is white, and the rest have the colours of pool balls.
        state: "resting", "spinning", "rolling", "sliding" or "airborne", which follow from its motion; or "pocketed",
            "off_table" or "removed", with which it is added out of play.
    """

    position: tuple[float, ...]
    velocity: Vector
    spin: Vector
    mass: float | None
    radius: float | None
    colour: str | None
    state: str | None

    def __init__(
        self,
        position: ArrayLike,
        velocity: ArrayLike = STILL,
        spin: ArrayLike = STILL,
        *,
        mass: float | None = None,
        radius: float | None = None,
        colour: str | None = None,
        state: str | None = None,
    ) -> None:
        vars(self).update(
            position=tuple(vector("position", position, 2, 3)),
            velocity=_vector("velocity", velocity),
            spin=_vector("spin", spin),
            mass=optional_number("mass", mass),
            radius=optional_number("radius", radius),
            colour=None if colour is None else text("colour", colour),
            state=None if state is None else one_of("state", state, Events.STATES),
        )

    def __repr__(self) -> str:
        given = {name: value for name, value in vars(self).items() if value not in (None, STILL)}
        return f"Ball({', '.join(f'{name}={value!r}' for name, value in given.items())})"


class Simulation:
    """Balls on a table, moving through time. However time is split into steps, the result has the same bits.

    >>> sim = Simulation("pool-9ft", [(1.27, 0.9), (1.27, 0.4)])
    >>> sim.strike(aim=270, speed=1.5, top=-0.3)
    >>> [event.ball for event in sim.run() if event.kind == "pocket"]
    [1]

    Args:
        table: A `Table`, or the name of a preset.
        balls: Each a `Ball` or a position.
    """

    def __init__(self, table: TableLike = "pool-9ft", balls: Iterable[Ball | ArrayLike] = ()) -> None:
        self._native = _native.Sandbox(table_of(table)._native)
        for index, ball in enumerate(listed("balls", balls)):
            try:
                self.add_ball(ball)
            except Error as error:
                raise Error(f"balls[{index}]: {error}") from None

    @classmethod
    def from_scene(cls, scene: SceneLike) -> Self:
        """The table, balls and cue of a scene or a pooltool system, before its shots, in metres and with no rules."""
        return cls._of(heed(_native.Sandbox.read(source(scene))))

    @classmethod
    def _of(cls, native: _native.Sandbox) -> Self:
        simulation = cls.__new__(cls)
        simulation._native = native
        return simulation

    def to_scene(self) -> Json:
        """The table, the cue and the balls as they are now, as a scene."""
        return dict(json.loads(self._native.to_scene()))

    @property
    def table(self) -> Table:
        """Its table."""
        return Table._of(self._native.table())

    @property
    def time(self) -> float:
        """Seconds since it was made."""
        return self._native.time()

    @property
    def is_moving(self) -> bool:
        """Whether any ball in play moves or spins."""
        return self._native.is_moving()

    @property
    def balls(self) -> list[Ball]:
        """Every ball that was added, as it is now."""
        balls = zip(self._motions(), self._native.particulars(), strict=True)
        return [
            Ball(*motion, mass=mass, radius=radius, colour=f"#{colour.hex()}", state=Events.STATES[state])
            for motion, (state, mass, radius, colour) in balls
        ]

    @property
    def positions(self) -> Floats:
        """A copy of the balls' centres, with shape (B, 3)."""
        return self._motions()[:, 0]

    @property
    def velocities(self) -> Floats:
        """A copy of the balls' velocities, with shape (B, 3)."""
        return self._motions()[:, 1]

    @property
    def spins(self) -> Floats:
        """A copy of the balls' spins in rad/s, with shape (B, 3)."""
        return self._motions()[:, 2]

    def _motions(self) -> Floats:
        return self._native.motions().reshape(-1, 3, 3)

    def add_ball(self, ball: Ball | ArrayLike) -> int:
        """Adds a `Ball`, or one of the table's own at a position, and gives its index."""
        new = ball if isinstance(ball, Ball) else Ball(ball)
        x, y, *height = new.position
        sizes = (height[0] if height else None, new.mass, new.radius)
        return self._native.add_ball((x, y), new.velocity, new.spin, sizes, (new.colour, new.state))

    def place_ball(self, ball: int, position: ArrayLike) -> None:
        """Puts a ball at rest at an x and y, whether or not it was in play."""
        self._native.place_ball(whole("ball", ball), vector("position", position, 2))

    def remove_ball(self, ball: int) -> None:
        """Takes a ball out of play. It keeps its index."""
        self._native.remove_ball(whole("ball", ball))

    def set_motion(self, ball: int, velocity: ArrayLike = STILL, spin: ArrayLike = STILL) -> None:
        """Sets a ball's velocity and spin."""
        self._native.set_motion(whole("ball", ball), _vector("velocity", velocity), _vector("spin", spin))

    def strike(
        self,
        aim: float,
        speed: float,
        side: float = 0.0,
        top: float = 0.0,
        elevation: float = 0.0,
        *,
        ball: int = 0,
        cue: Cue | None = None,
    ) -> None:
        """Strikes a ball that is at rest, with the numbers of a `Stroke`. No time passes."""
        stroke = stroke_numbers(Stroke(aim, speed, side, top, elevation))
        self._native.strike(whole("ball", ball), stroke, cue_numbers(cue))

    def raised(self, stroke: ArrayLike, *, ball: int = 0) -> Stroke:
        """The stroke, raised as far as the cue must be to clear the other balls and the rails."""
        return Stroke(*self._native.raised(whole("ball", ball), vector("stroke", stroke, 5)))

    def step(self, seconds: float) -> list[Event]:
        """Advances by up to an hour, and gives the events since they were last given."""
        self._native.step(number("seconds", seconds))
        return list(Events._of(self._native.take_events()))

    def run(self, until: str | Iterable[str] = ()) -> list[Event]:
        """Advances until all is at rest, and gives the events since they were last given.

        Args:
            until: A kind of event, or several. It stops just after the first such event.
        """
        kinds = [until] if isinstance(until, str) else listed("until", until)
        self._native.run([text("until", kind) for kind in kinds])
        return list(Events._of(self._native.take_events()))

    def picture(self, until: float | None = None) -> Picture:
        """The balls, and the paths that they will take to rest, or for the next `until` seconds."""
        return Picture(self.to_scene(), until=until)

    def copy(self) -> Self:
        """A copy, even in the middle of a shot."""
        return self._of(self._native.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> str:
        return self._native.store()

    def __setstate__(self, stored: str) -> None:
        self._native = _native.Sandbox.restore(stored)

    def _repr_png_(self) -> bytes:
        return self.picture(until=60)._repr_png_()

    def __repr__(self) -> str:
        motion = "moving" if self.is_moving else "at rest"
        return f"<Simulation of {len(self._motions())} balls on {self.table.preset}, {motion} at {self.time:.3f} s>"


def _vector(name: str, value: ArrayLike) -> Vector:
    x, y, *z = vector(name, value, 2, 3)
    return x, y, z[0] if z else 0.0
