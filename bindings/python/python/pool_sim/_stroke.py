"""A stroke, and the cue that plays it."""

from typing import NamedTuple

from ._convert import mismatch, number, optional_number


class Stroke(NamedTuple):
    """How the cue meets the ball. It is a row of the `strokes` that `play` takes, and `strike(*stroke)` plays it.

    Attributes:
        aim: Degrees from +x toward +y.
        speed: Of the cue, in m/s, up to 25.
        side: The tip's offset to the striker's right, in ball radii.
        top: Its offset upward. Together they may be up to 0.514.
        elevation: Of the cue, from 0 to 90 degrees.
    """

    aim: float
    speed: float
    side: float = 0.0
    top: float = 0.0
    elevation: float = 0.0


class Cue(NamedTuple):
    """A cue. What is left as None is the usual cue's, or in a simulation made from a scene, that scene's.

    Attributes:
        mass: In kg.
        restitution: Of the tip, from 0 to 1.
        end_mass: In kg. It causes squirt.
    """

    mass: float | None = None
    restitution: float | None = None
    end_mass: float | None = None


def stroke_numbers(stroke: Stroke) -> list[float]:
    return [number(name, value) for name, value in zip(Stroke._fields, stroke, strict=True)]


def cue_numbers(cue: Cue | None) -> list[float | None]:
    if not isinstance(cue, Cue | None):
        raise mismatch("cue", "a Cue", cue)
    return [optional_number(f"cue.{name}", value) for name, value in (cue or Cue())._asdict().items()]
