"""Fast, deterministic physics and referees for pool, snooker and carom.

>>> import pool_sim
>>> batch = pool_sim.play([(1.27, 0.9), (1.27, 0.4)], pool_sim.Stroke(aim=270, speed=1.5, top=-0.3))
>>> batch.pocketed
array([[False,  True]])

Units are metres, seconds, kilograms and degrees; a ball's spin is in rad/s. The origin is a corner of the cloth, x runs
along the table and z is up. Bad input raises `Error`.

`pool_sim.envs` has the environments for Gymnasium and PettingZoo, and `pool_sim.cluster` runs work on Ray.
"""

from . import _native
from ._analysis import Candidate, Remark, analyse, review
from ._batch import Batch, Paths, play, shake
from ._errors import Error, SceneWarning
from ._events import Event, Events
from ._fitting import Fit, FittedShot, fit
from ._game import Game
from ._picture import Picture
from ._scenes import read_scene, simulate, simulate_all
from ._simulation import Ball, Simulation
from ._situation import Ruling, Side, Situation
from ._stroke import Cue, Stroke
from ._table import Table
from ._tournament import Standings, tournament

__version__ = _native.VERSION

GAMES = tuple(_native.GAMES)
"""The name of each cue game."""

PRESETS = tuple(_native.PRESETS)
"""The name of each standard table."""

__all__ = [
    "GAMES",
    "PRESETS",
    "Ball",
    "Batch",
    "Candidate",
    "Cue",
    "Error",
    "Event",
    "Events",
    "Fit",
    "FittedShot",
    "Game",
    "Paths",
    "Picture",
    "Remark",
    "Ruling",
    "SceneWarning",
    "Side",
    "Simulation",
    "Situation",
    "Standings",
    "Stroke",
    "Table",
    "analyse",
    "fit",
    "play",
    "read_scene",
    "review",
    "shake",
    "simulate",
    "simulate_all",
    "tournament",
]
