"""Every argument of every call is given wrong values. It is accepted, or raises `Error` in words that name it."""

import functools
import inspect
import re

import gymnasium
import numpy as np
import pytest

import pool_sim
import pool_sim.envs
from pool_sim import Ball, Game, Simulation, Table

WRONG = [None, -1, 2**70, 1e300, float("nan"), 1j, "", "nonsense\ud800", b"x", [], [[1], [1, 2]], {"x": 1}, object()]
WRONG += [np.zeros((2, 3)), np.array(["a"])]
SCENE = {"game": "nine-ball"}
TRACKS = {"shot": [1] * 4, "ball": ["a"] * 4, "t": [0, 0.1, 0.2, 0.3], "x": [1, 1, 1.05, 1.1], "y": [1] * 4}
STROKE = {"aim": 0, "speed": 1}


def sim():
    return Simulation(balls=[(0.5, 0.5)])


def game():
    return Game("nine-ball")


def batch():
    return pool_sim.play([(1, 1)], (0, 1, 0, 0, 0), events=True)


def started(env):
    env.reset(seed=0)
    return env


def make(name, **settings):
    return pool_sim.envs.PoolEnv(name, **settings)


def vector():
    return started(gymnasium.make_vec("pool_sim/NineBall-v0", 2))


# What gives the function, its good arguments, and any keywords that its signature does not list.
CALLS = {
    "play": (lambda: pool_sim.play, {"positions": [(1, 1)], "strokes": (0, 1, 0, 0, 0)}),
    "shake": (lambda: pool_sim.shake, {"strokes": (0, 1, 0, 0, 0)}),
    "simulate": (lambda: pool_sim.simulate, {"scene": SCENE}),
    "simulate_all": (lambda: pool_sim.simulate_all, {"scenes": [SCENE]}),
    "analyse": (lambda: pool_sim.analyse, {"position": {"game": "classic"}, "budget": 10}),
    "review": (lambda: pool_sim.review, {"game": SCENE, "budget": 10}),
    "fit": (lambda: pool_sim.fit, {"tracks": TRACKS}),
    "tournament": (lambda: pool_sim.tournament, {"kind": "three-ball", "players": ["easy"], "games": 1}),
    "Table": (lambda: Table, {}, "gravity"),
    "Ball": (lambda: functools.wraps(Ball)(lambda **given: sim().add_ball(Ball(**given))), {"position": (1, 1)}),
    "Simulation": (lambda: Simulation, {}),
    "place_ball": (lambda: sim().place_ball, {"ball": 0, "position": (1, 1)}),
    "set_motion": (lambda: sim().set_motion, {"ball": 0}),
    "Simulation.strike": (lambda: sim().strike, STROKE),
    "raised": (lambda: sim().raised, {"stroke": (0, 1, 0, 0, 0)}),
    "step": (lambda: sim().step, {"seconds": 1}),
    "run": (lambda: sim().run, {}),
    "Game": (lambda: Game, {"kind": "nine-ball"}, "turn", "push_out"),
    "Game.strike": (lambda: game().strike, STROKE),
    "Game.play": (lambda: game().play, {"shot": STROKE}),
    "resign": (lambda: game().resign, {}),
    "suggest": (lambda: game().suggest, {"level": "easy"}),
    "pass_time": (lambda: game().pass_time, {"seconds": 1}),
    "play_computers": (lambda: game().play_computers, {}),
    "to_array": (lambda: game().picture().to_array, {"width": 64}),
    "Batch.scene": (lambda: batch().scene, {}),
    "of_kind": (lambda: batch().events.of_kind, {"kind": "ball"}),
    "game env": (lambda: pool_sim.envs.PoolEnv, {"name": "nine-ball"}, "opponent", "noise", "rewards", "table"),
    "task env": (lambda: pool_sim.envs.PoolEnv, {"name": "pot"}, "noise", "table"),
    "breakout env": (lambda: pool_sim.envs.PoolEnv, {"name": "breakout"}, "sticky", "lives"),
    "vector env": (lambda: pool_sim.envs.PoolVectorEnv, {"name": "pot"}),
    "aec": (lambda: pool_sim.envs.aec, {"kind": "carom"}, "max_episode_steps"),
    "reset": (lambda: make("pot").reset, {}),
    "env.step": (lambda: started(make("pot")).step, {"action": (0, 0, 0, 0)}),
    "breakout.step": (lambda: started(make("breakout")).step, {"action": 0}),
    "vector.reset": (lambda: vector().reset, {}),
    "vector.step": (lambda: vector().step, {"actions": np.zeros((2, 9))}),
}


@pytest.mark.filterwarnings("ignore::pool_sim.SceneWarning")
@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_is_named(name):
    function, good, *keywords = CALLS[name]
    function()(**good)
    parameters = inspect.signature(function()).parameters.values()
    faults = []
    for argument in [it.name for it in parameters if it.kind != it.VAR_KEYWORD] + keywords:
        for wrong in WRONG:
            try:
                function()(**{**good, argument: wrong})
            except pool_sim.Error as error:
                if not re.search(argument.removesuffix("s").replace("_", "."), str(error)):
                    faults.append(f"{argument}={wrong!r}: {error}")
            except Exception as error:  # noqa: BLE001
                faults.append(f"{argument}={wrong!r}: {error!r}")
    assert faults == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Table(roling_friction=0.01), "rolling_friction"),
        (lambda: Table("pool-9"), "pool-9ft"),
        (lambda: Game("8-ball"), "eight-ball"),
        (lambda: Game("nine-ball", pushout=False), "push_out"),
        (lambda: game().play({"speed": 1, "amin": 3}), "amin"),
        (lambda: make("nine-ball", oponent="easy"), "oponent"),
        (lambda: make("nine-ball", rewards={"wins": 1}), "wins"),
        (lambda: make("pot").step((0, 0, 0, 0)), "call reset"),
        (lambda: pool_sim.simulate("missing.json"), "missing.json"),
        (lambda: batch().paths, "give times"),
        (lambda: pool_sim.play([(1, 1)], (0, 1, 0, 0, 0), Table(rolling_friction=0)), "table"),
    ],
)
def test_a_slip_gets_its_cure(call, words):
    with pytest.raises(pool_sim.Error, match=words):
        call()
