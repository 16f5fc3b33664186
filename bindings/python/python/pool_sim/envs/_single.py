"""One environment, for Gymnasium."""

import json
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._convert import Json, entry, floats, seed_of, to_json, whole
from .._errors import Error
from .._game import Game
from .._stroke import Stroke
from . import _core
from ._core import Observation


class PoolEnv(gymnasium.Env[Observation, Any]):
    """A cue game, a single-shot task or Breakout. A number in an action that is beyond -1 or 1 counts as that.

    A step's `info` has `is_success` and `foul`. A cue game's adds `turn`, `scores`, `in_hand`, the legal `options` and
    the `ruling`, and Breakout's adds `score`, `lives` and `level`.

    Args:
        name: One of `pool_sim.GAMES`; "pot", "position" or "cannon"; or "breakout".
        render_mode: "rgb_array" or None.
        width: Of a frame, in pixels.

    Keyword Args:
        opponent: In a game, the computer's level. With None, the default, the agent plays every turn.
        noise: In a game or a task, the shake of the agent's hand, as for `pool_sim.shake`.
        rewards: In a game, what each thing earns. The default is `{"win": 1, "point": 0.1, "foul": -0.1}`.
        table: In a game or a task, in place of its own. A game also takes `balls` and options, as `Game` does.
        sticky: In Breakout, the chance that the last key stays down for another step; by default 0.25. The keys of a
            scene's `breakout` section are keywords too.
    """

    metadata = {"render_modes": _core.RENDER_MODES, "render_fps": _core.CUE_FPS}  # noqa: RUF012

    def __init__(self, name: str, render_mode: str | None = None, *, width: int = _core.WIDTH, **settings: Any) -> None:
        self._envs = _core.make(name, 1, settings)
        self._name = name
        self._width = whole("width", width)
        self._is_seeded = self._is_over = False
        self.render_mode = _core.checked_mode(render_mode)
        self.observation_space, self.action_space = _core.spaces_of(self._envs)
        if name == "breakout":
            self.metadata = {**self.metadata, "render_fps": _core.BREAKOUT_FPS}

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """Starts an episode. A seed decides every rack and every shake from here on."""
        seed = None if seed is None else seed_of(seed)
        super().reset(seed=seed)
        if seed is None and not self._is_seeded:
            seed = _core.fresh_seed(self.np_random)
        observation, *_ = self._envs.reset([seed], [True], 1)
        self._is_seeded, self._is_over = True, False
        return observation, self._details()

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Json]:
        """Plays an action, and any replies of the computer."""
        if self._is_over:
            raise Error("the episode is over; call reset")
        observation, reward, terminated, truncated, success, foul = self._envs.step(floats("action", action).ravel(), 1)
        self._is_over = bool(terminated[0] or truncated[0])
        info = {**self._details(), "is_success": bool(success[0]), "foul": bool(foul[0])}
        return observation, float(reward[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        """The position as an array with shape (height, width, 3), if the mode is "rgb_array"."""
        return None if self.render_mode is None else _core.frame(self._envs, 0, self._width)

    @property
    def game(self) -> Game:
        """A copy of the cue game with its past: to analyse, draw or save."""
        return Game._of(self._envs.to_game(0))

    def to_scene(self) -> Json:
        """The position of a game or a task, as a scene."""
        return dict(json.loads(self._envs.to_scene(0)))

    def to_action(self, shot: Stroke | Mapping[str, Any]) -> NDArray[np.float32]:
        """The action nearest to a stroke or a choice, such as `Game.suggest` or `analyse` gives."""
        return np.array(self._envs.encode(0, to_json("shot", entry(shot))), np.float32)

    def _details(self) -> Json:
        return {key: value for key, value in json.loads(self._envs.details(0)).items() if key != "rewards"}

    def __repr__(self) -> str:
        return f"<PoolEnv {self._name}>"
