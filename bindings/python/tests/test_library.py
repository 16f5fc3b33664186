"""Tables, stepping, scenes, games, analysis and fitting, held to the command."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pool_sim
from pool_sim import Ball, Game, Simulation, Table

SCENE = {"balls": [{"position": [0.6, 0.6]}, {"position": [1.2, 0.62]}], "shots": [{"aim": 0, "speed": 2, "side": 0.2}]}
COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def struck():
    sim = Simulation(balls=[(0.6, 0.6), (1.2, 0.62)])
    sim.strike(aim=0, speed=2, side=0.2)
    return sim


def test_simulate_gives_what_the_command_prints(pool, tmp_path):
    path = tmp_path / "scène.json"
    path.write_text(json.dumps(SCENE), encoding="utf-16")
    assert [pool_sim.simulate(path)] == pool("simulate", path)
    ours = pool_sim.simulate(SCENE, until=1, sample=10, motion=True, contacts=True)
    assert [ours] == pool("simulate", "-", "--until=1", "--sample=10", "--motion", "--contacts", scenes=[SCENE])
    assert [pool_sim.simulate("warm-up")] == pool("simulate", "warm-up")
    games = [{"game": kind, "shots": [{"aim": 1, "speed": 5}]} for kind in ("nine-ball", "snooker", "carom")]
    assert pool_sim.simulate_all(games, seed=3) == pool("simulate", "-", "--seed=3", scenes=games)


def test_the_scenes_that_all_bindings_share_give_the_commands_bits(pool):
    path = Path(__file__).parents[2] / "scenes.jsonl"
    scenes = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(scenes) > 10
    assert pool_sim.simulate_all(scenes) == pool("simulate", path)


def test_a_stroke_serves_as_an_entry_of_shots():
    stroke = pool_sim.Stroke(aim=0, speed=2, side=0.2)
    assert pool_sim.simulate({**SCENE, "shots": [stroke]}) == pool_sim.simulate(SCENE)
    assert Game("nine-ball").play(stroke) == Game("nine-ball").strike(*stroke)
    assert pool_sim.analyse(Game("nine-ball"), stroke=stroke, budget=100)[0].shot["side"] == 0.2


def test_a_repair_is_a_warning_at_the_callers_line():
    with pytest.warns(pool_sim.SceneWarning, match="shotz") as heard:
        pool_sim.simulate({"shotz": []})
    assert heard[0].filename == __file__


def test_any_steps_end_as_the_scene_does():
    sim, events = struck(), []
    assert sim.copy().run(until="ball")[-1].other == 1
    while sim.is_moving:
        events += sim.step(1 / 7)
    result = pool_sim.simulate(SCENE)
    assert sim.positions.tolist() == [ball["position"] for ball in result["balls"]]
    assert [event.kind for event in events] == [event["kind"] for event in result["events"]]


def test_balls_are_added_moved_and_removed():
    sim = Simulation(balls=[Ball((0.5, 0.5), mass=0.2, colour="navy"), (1, 0.5)])
    sim.remove_ball(1)
    assert [ball.state for ball in sim.balls] == ["resting", "removed"]
    sim.place_ball(1, (2, 1))
    sim.set_motion(0, velocity=(1, 0))
    assert sim.balls[0] == Ball(sim.positions[0], (1, 0), mass=0.2, radius=0.028575, colour="#000080", state="sliding")
    assert Simulation(sim.table, sim.balls).balls == sim.balls == Simulation.from_scene(sim.to_scene()).balls


def test_a_simulation_keeps_its_scenes_cue():
    scene = {**SCENE, "cue": {"mass": 0.7}}
    sim = pickle.loads(pickle.dumps(Simulation.from_scene(scene)))
    assert sim.to_scene()["cue"]["mass"] == 0.7
    sim.strike(**scene["shots"][0])
    sim.run()
    assert sim.positions.tolist() == [ball["position"] for ball in pool_sim.simulate(scene)["balls"]]


def test_a_cue_is_raised_over_a_ball_behind():
    sim = Simulation(balls=[(1.5, 0.6), (1.42, 0.6)])
    assert sim.raised(pool_sim.Stroke(aim=0, speed=1)).elevation > 20 > sim.raised((90, 1, 0, 0, 0)).elevation


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_in_mid_shot_goes_on_alone_with_the_same_bits(copier):
    sim = struck()
    sim.step(0.3)
    twin = copier(sim)
    events = twin.run()
    assert sim.is_moving
    assert sim.run() == events and twin.balls == sim.balls


@pytest.mark.parametrize("copier", COPIERS)
def test_tables_and_results_copy(copier):
    table = Table("pool-7ft", rolling_friction=0.012, cushions=[{"centre": (1, 0.3), "radius": 0.05}])
    assert copier(table) == table == eval(repr(table)) != table.replace(rolling_friction=0.02)
    batch = pool_sim.play([(0.3, 0.3)], (0, 1, 0, 0, 0), table, times=[0, 1], events=True)
    assert list(copier(batch).events) == list(batch.events)
    assert_array_equal(copier(batch).paths.spins, batch.paths.spins)
    assert copier(batch.picture()).to_png(64) == batch.picture().to_png(64)
    assert str(copier(pool_sim.Error("bad", 3))) == "row 3: bad"


def test_a_table_gives_its_parts():
    parts = [solid["part"] for solid in Table("carom").drawing()["solids"]]
    assert parts == ["cloth", "cushion", "rail"]


@pytest.mark.parametrize("kind", pool_sim.GAMES)
def test_every_game_plays_as_in_the_command(pool, kind):
    game = Game(kind, seed=5)
    assert game.situation.kind == kind
    start, rulings = game.to_scene(), []
    while len(rulings) < 4 and not game.situation.is_over:
        rulings.append(game.play(game.suggest("easy")))
    [result] = pool("simulate", "-", scenes=[{**start, "shots": [ruling.shot for ruling in rulings]}])
    assert [ruling["reason"] for ruling in result["game"]["rulings"]] == [ruling.reason for ruling in game.rulings]
    in_play = [ball["position"][:2] for ball in result["balls"] if ball["state"] == "resting"]
    assert game.positions[~np.isnan(game.positions[:, 0])].tolist() == in_play


def test_a_foul_gives_ball_in_hand_and_can_be_undone():
    game = Game("nine-ball", balls=[(0.5, 0.5), {"number": 9, "position": (1.27, 0.3)}])
    before = game.situation
    assert game.strike(aim=180, speed=0.1).foul == "no_contact"
    assert (game.situation.turn, game.situation.in_hand) == (1, "anywhere")
    with pytest.raises(pool_sim.Error):
        game.strike(aim=270, speed=99, place=(2, 1))
    assert len(game.rulings) == 1
    won = game.copy()
    won.strike(aim=270, speed=1.5, top=-0.3, place=(1.27, 0.8))
    assert won.situation.winner == 1
    assert game.undo() and game.situation == before


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_game_plays_on_alike(copier):
    game = Game("nine-ball", ["easy", "easy"], seed=2)
    game.play_computers(turns=2)
    assert copier(game).play_computers(turns=3) == game.play_computers(turns=3)


def test_a_saved_game_opens_here_and_in_the_command(pool, tmp_path):
    game = Game("snooker")
    game.strike(aim=3, speed=3)
    with pytest.raises(FileNotFoundError, match="save.json"):
        game.save(tmp_path / "missing" / "save.json")
    game.save(tmp_path / "save.json")
    assert Game.load(tmp_path / "save.json").rulings == game.rulings
    assert pool("simulate", tmp_path / "save.json")[0]["game"]["scores"] == game.situation.scores


def test_a_tournament_is_its_games_with_the_break_going_round():
    players = [{"level": "easy", "noise": 30}, {"level": "easy", "noise": "none"}]
    standings = pool_sim.tournament("nine-ball", players, games=4, seed=10)
    for number in range(4):
        game = Game("nine-ball", players[::-1] if number % 2 else players, seed=10 + number)
        game.play_computers()
        assert standings.winners[number] == (game.situation.winner + number) % 2
        assert standings.actions[number] == len(game.rulings)
    assert sum(standings.wins) == 4


def test_a_race_shows_its_racks_and_ends_with_the_match():
    game = Game("nine-ball", race=2)
    game.concede(1)
    assert (game.situation.racks, game.situation.rack_winner, game.situation.is_over) == ([1, 0], 0, False)
    game.choose("next-rack")
    game.strike(aim=180, speed=0.05)
    assert game.stalemate(1).reason == "Player 2 proposes a stalemate."
    game.concede(1)
    assert (game.situation.racks, game.situation.rack_winner, game.situation.winner) == ([2, 0], None, 0)
    assert [side.racks for side in game.situation.sides] == [2, 0]
    assert Game("nine-ball").situation.racks is None


def test_the_shot_clock_runs_out():
    game = Game("nine-ball", shot_clock=30)
    assert game.pass_time(20) is None
    assert (game.situation.time_left, game.situation.may_extend) == (10, True)
    assert game.pass_time(10).foul == "timeout"
    assert (game.situation.turn, game.situation.time_left) == (1, 30)


def test_analysis_and_review_are_the_commands(pool):
    scene = {"game": "nine-ball", "shots": [{"speed": 6}]}
    [printed] = pool("analyse", "-", "--budget=400", "--seed=0", scenes=[scene])
    candidates = pool_sim.analyse(scene, budget=400)
    assert [(it.shot, it.wins, it.words) for it in candidates] == [
        (it["shot"], it["wins"], it["words"]) for it in printed["candidates"]
    ]
    game = Game("nine-ball")
    game.strike(aim=0, speed=6)
    assert candidates and pool_sim.analyse(game, budget=400, threads=1) == candidates
    [printed] = pool("analyse", "-", "--budget=200", "--review", scenes=[scene])
    assert [remark.luck for remark in pool_sim.review(game, budget=200)] == [it["luck"] for it in printed["review"]]


def test_a_fit_finds_the_stroke_that_the_command_finds(pool, tmp_path):
    times = np.arange(0, 3, 0.04)
    path = pool_sim.play([(1, 0.6)], (40, 1, 0, 0, 0), "carom", times=times).paths.positions[0, :, 0, :2]
    x, y = np.concatenate([path[:1].repeat(10, axis=0), path]).T.tolist()
    columns = {"shot": [1] * len(x), "ball": ["white"] * len(x), "t": (np.arange(len(x)) / 25).tolist(), "x": x, "y": y}
    file = tmp_path / "tracks.csv"
    file.write_text("\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]))
    fit = pool_sim.fit(columns, "carom")
    assert fit.shots[0].stroke.aim == pytest.approx(40, abs=0.5)
    assert [fit.shots[0].scene] == pool("fit", file, "--preset=carom")
    assert pickle.loads(pickle.dumps(fit)) == fit == pool_sim.fit(file, "carom")
