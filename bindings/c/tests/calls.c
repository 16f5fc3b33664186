// Every call, as a careful program makes it and as a careless one does.

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pool.h"

#define EXPECT(holds) ((holds) ? (void)0 : fail(__LINE__, #holds))
#define OK(call) EXPECT((call) == POOL_OK)

static const double PI = 3.141592653589793;
static const double RADIUS = 0.028575;
static const char *EMPTY = "pool-9ft";
// The 9 hangs in front of a side pocket.
static const char *LAST_BALL = "{\"game\": {\"kind\": \"nine-ball\", \"turn\": 0, \"in_hand\": true,"
                               " \"players\": [{\"name\": \"Left\"}, {\"level\": \"easy\"}]}, \"balls\":"
                               " [{\"position\": [0.5, 0.9]}, {\"number\": 9, \"position\": [1.27, 0.15]}]}";

static void fail(int line, const char *claim) {
    fprintf(stderr, "calls.c:%d: %s is false; the last error was: %s\n", line, claim, pool_error());
    exit(EXIT_FAILURE);
}

static PoolSim *two_balls(void) {
    PoolSim *sim;
    uint32_t ball;
    OK(pool_sim_new(EMPTY, &sim));
    OK(pool_sim_add_ball(sim, (PoolVec2){1.27, 0.9}, 0, 0, &ball));
    OK(pool_sim_add_ball(sim, (PoolVec2){1.27, 0.4}, 0, 0, &ball));
    EXPECT(ball == 1);
    return sim;
}

static PoolStroke pot(void) {
    return (PoolStroke){.aim = -PI / 2, .speed = 1.5, .top = -0.3};
}

static void a_potted_ball_is_seen_to_fall_and_is_heard(void) {
    PoolSim *sim = two_balls();
    PoolPaths guide, forecast;
    OK(pool_sim_guide(sim, 0, pot(), &guide));
    OK(pool_sim_forecast(sim, 0, pot(), &forecast));
    EXPECT(guide.hit == 1 && fabs(guide.ghost.y - (0.4 + 2 * RADIUS)) < 1e-4 && forecast.path_count == 2);

    OK(pool_sim_strike(sim, 0, pot()));
    PoolFrame frame;
    double lowest = 0;
    int heard = 0;
    for (int count = 0; count < 600; count++) {
        OK(pool_sim_step(sim, 1.0 / 60, &frame));
        lowest = fmin(lowest, frame.balls[1].shown_at.z);
        for (size_t index = 0; index < frame.knock_count; index++) {
            heard |= 1 << frame.knocks[index].kind;
            EXPECT(frame.knocks[index].delay >= 0 && frame.knocks[index].delay <= 1.001 / 60);
        }
    }
    EXPECT(lowest < -2 * RADIUS && frame.balls[1].state == POOL_BALL_STATE_POCKETED && !frame.balls[1].is_shown);
    EXPECT(heard & 1 << POOL_KNOCK_KIND_CUE && heard & 1 << POOL_KNOCK_KIND_BALL && heard & 1 << POOL_KNOCK_KIND_POCKET);
    EXPECT(frame.balls[0].orientation.w != 1 && !frame.is_moving);
    PoolPath white = forecast.paths[0];
    EXPECT(white.points[white.point_count - 1].y == frame.balls[0].position.y);
    OK(pool_sim_free(sim));
}

static void copies_and_a_scene_in_degrees_end_with_the_same_bits(void) {
    PoolSim *sims[3] = {two_balls()};
    PoolFrame frame;
    const char *text;
    OK(pool_sim_strike(sims[0], 0, pot()));
    OK(pool_sim_step(sims[0], 0.1, &frame));
    OK(pool_sim_clone(sims[0], &sims[1]));
    OK(pool_sim_store(sims[0], &text));
    OK(pool_sim_restore(text, &sims[2]));
    const char *scene = "{\"balls\": [{\"position\": [1.27, 0.9]}, {\"position\": [1.27, 0.4]}],"
                        " \"shots\": [{\"aim\": -90, \"speed\": 1.5, \"top\": -0.3}]}";
    OK(pool_simulate(scene, NULL, &text));
    const char *position = strstr(text, "\"position\":[");
    double x, y;
    EXPECT(position && sscanf(position, "\"position\":[%lf,%lf", &x, &y) == 2);
    for (int index = 0; index < 3; index++) {
        OK(pool_sim_run(sims[index], &frame));
        EXPECT(frame.balls[0].position.x == x && frame.balls[0].position.y == y);
        OK(pool_sim_free(sims[index]));
    }
    OK(pool_simulate(scene, "{\"until\": 0.25}", &text));
    EXPECT(strstr(text, "\"time\":0.25"));
}

static void balls_can_be_moved_by_hand(void) {
    PoolSim *sim = two_balls();
    PoolFrame frame;
    PoolDrawing drawing;
    OK(pool_sim_remove_ball(sim, 1));
    OK(pool_sim_place_ball(sim, 0, (PoolVec2){0.5, 0.6}));
    OK(pool_sim_set_motion(sim, 0, (PoolVec3){1, 0, 0}, (PoolVec3){0, 0, 3}));
    OK(pool_sim_step(sim, 0, &frame));
    PoolBall ball = frame.balls[0];
    EXPECT(ball.position.x == 0.5 && ball.velocity.x == 1 && ball.spin.z == 3 && !frame.balls[1].is_shown);
    OK(pool_sim_drawing(sim, &drawing));
    PoolSolid frame_of_rails = drawing.solids[7];
    EXPECT(drawing.solid_count == 14 && frame_of_rails.part == POOL_PART_RAIL && frame_of_rails.hole_count == 1);
    EXPECT(frame_of_rails.holes[0].points[0].x > drawing.bounds[0].x && drawing.looks[1].radius == RADIUS);
    OK(pool_sim_free(sim));
}

static void a_game_is_won_with_the_analysis_and_lost_to_the_computer(void) {
    PoolGame *game, *copy;
    PoolSituation situation;
    PoolAnalysis analysis;
    PoolFrame frame;
    OK(pool_game_new(LAST_BALL, &game));
    OK(pool_game_clone(game, &copy));
    OK(pool_game_situation(game, &situation));
    EXPECT(situation.in_hand == POOL_REGION_ANYWHERE && situation.balls_on_count == 1 && situation.balls_on[0] == 1);
    EXPECT(situation.side_count == 2 && !strcmp(situation.sides[0].name, "Left") && situation.winner == -1);
    OK(pool_game_analyse(game, "{\"budget\": 300}", 1, &analysis));
    PoolCandidate best = analysis.candidates[0];
    EXPECT(best.play.is_stroke && best.wins > 0.9 && strstr(best.words, "9"));

    // The struct and the JSON are the same stroke.
    OK(pool_game_begin(game, best.play.shot));
    OK(pool_game_begin_entry(copy, -1, best.play.entry));
    PoolFrame other;
    OK(pool_game_finish(game, &frame));
    OK(pool_game_finish(copy, &other));
    EXPECT(frame.time == other.time && frame.balls[0].position.x == other.balls[0].position.x);
    const char *save;
    OK(pool_game_free(copy));
    OK(pool_game_save(game, &save));
    OK(pool_game_new(save, &copy));
    OK(pool_game_situation(copy, &situation));
    EXPECT(situation.is_over && situation.winner == 0 && situation.waiting == POOL_WAITING_NOBODY);
    OK(pool_game_free(copy));

    int32_t is_so;
    OK(pool_game_undo(game, &is_so));
    EXPECT(is_so);
    PoolMove move;
    OK(pool_game_suggest(game, "easy", 1, &move));
    EXPECT(move.is_stroke && move.shot.flags & POOL_SHOT_FROM_HAND);
    PoolShot miss = {.stroke = {.speed = 0.05}, .flags = POOL_SHOT_FROM_HAND};
    OK(pool_game_nearest_place(game, (PoolVec2){0.0, 0.6}, &miss.place));
    OK(pool_game_address(game, miss, &miss));
    EXPECT(miss.place.x >= RADIUS && miss.stroke.elevation > 0);
    PoolPaths paths;
    OK(pool_game_forecast(game, miss, &paths));
    EXPECT(paths.path_count == 1 && paths.paths[0].points[0].x == miss.place.x);
    OK(pool_game_begin(game, miss));
    EXPECT(pool_game_suggest(game, "easy", 1, &move) == POOL_ERROR_REFUSED && strstr(pool_error(), "still moving"));
    OK(pool_game_finish(game, &frame));
    OK(pool_game_situation(game, &situation));
    EXPECT(situation.was_foul && situation.waiting == POOL_WAITING_COMPUTER);
    EXPECT(pool_game_due(game, &move) == POOL_ERROR_REFUSED);
    OK(pool_game_think(game, UINT32_MAX, &is_so));
    OK(pool_game_due(game, &move));
    OK(pool_game_play_due(game));
    OK(pool_game_finish(game, &frame));
    EXPECT(frame.events[0].kind == POOL_EVENT_KIND_STRIKE && frame.events[0].speed == move.shot.stroke.speed);
    OK(pool_game_free(game));

    const char *printed;
    OK(pool_analyse(LAST_BALL, "{\"budget\": 50}", 1, &printed));
    EXPECT(strstr(printed, "\"candidates\":[{"));
}

static void a_choice_is_taken_by_its_entry(void) {
    PoolGame *game;
    PoolSituation situation;
    PoolFrame frame;
    OK(pool_game_new("eight-ball", &game));
    OK(pool_game_begin(game, (PoolShot){.stroke = {.speed = 0.7}}));
    OK(pool_game_finish(game, &frame));
    OK(pool_game_situation(game, &situation));
    EXPECT(situation.must_choose && situation.choice_count > 1 && situation.choices[0].label[0]);
    OK(pool_game_begin_entry(game, -1, situation.choices[0].entry));
    OK(pool_game_situation(game, &situation));
    EXPECT(!situation.must_choose);
    OK(pool_game_free(game));
}

static void a_batch_ends_as_a_simulation_does_with_the_scenes_cue(void) {
    const char *heavy = "{\"cue\": {\"mass\": 0.7}, \"balls\": [{\"position\": [1.27, 0.9]}, {\"position\": [1.27, 0.4]}]}";
    PoolVec2 places[] = {{1.27, 0.9}, {1.27, 0.4}};
    PoolStroke strokes[] = {{.speed = 0.2}, pot()};
    PoolShots shots = {.positions = places, .layout_count = 1, .ball_count = 2, .strokes = strokes, .stroke_count = 2};
    PoolBatch batch;
    OK(pool_play(EMPTY, shots, 2, &batch));
    double usual = batch.positions[0].x;
    OK(pool_play(heavy, shots, 0, &batch));
    EXPECT(batch.shot_count == 2 && batch.positions[0].x > usual && batch.first_hit[0] == -1 && batch.first_hit[1] == 1);
    EXPECT(!batch.pocketed[1] && batch.pocketed[3] && batch.pockets[3] == 1 && !batch.off_table[3]);

    PoolSim *sim;
    PoolFrame frame;
    const char *scene;
    OK(pool_sim_new(heavy, &sim));
    OK(pool_sim_strike(sim, 0, pot()));
    OK(pool_sim_run(sim, &frame));
    EXPECT(frame.balls[0].position.y == batch.positions[2].y && frame.time == batch.time[1]);
    OK(pool_sim_to_scene(sim, &scene));
    EXPECT(strstr(scene, "\"mass\":0.7"));
    OK(pool_sim_free(sim));

    // The last batch is the next one's start.
    PoolShots next = {batch.positions, batch.pocketed, 2, 2, strokes, 1};
    OK(pool_play(EMPTY, next, 1, &batch));
    EXPECT(batch.shot_count == 2 && batch.positions[0].x > usual && batch.pocketed[3] && batch.pockets[3] == -1);

    strokes[1].speed = NAN;
    EXPECT(pool_play(EMPTY, shots, 1, &batch) == POOL_ERROR_REFUSED && strstr(pool_error(), "row 1: strokes"));
    shots.stroke_count = SIZE_MAX;
    EXPECT(pool_play(EMPTY, shots, 1, &batch) == POOL_ERROR_REFUSED && strstr(pool_error(), "shots.strokes"));
    shots.layout_count = 0;
    EXPECT(pool_play(EMPTY, shots, 1, &batch) == POOL_ERROR_REFUSED && strstr(pool_error(), "shots.layout_count"));
    shots.layout_count = 1;
    shots.positions = NULL;
    EXPECT(pool_play(EMPTY, shots, 1, &batch) == POOL_ERROR_NULL);
}

static void the_shot_clock_runs_out(void) {
    PoolGame *game;
    PoolSituation situation;
    int32_t has_run_out;
    OK(pool_game_new("{\"game\": {\"kind\": \"nine-ball\", \"shot_clock\": 30}}", &game));
    OK(pool_game_pass_time(game, 20, &has_run_out));
    OK(pool_game_situation(game, &situation));
    EXPECT(!has_run_out && situation.time_left == 10 && situation.may_extend && situation.is_break);
    EXPECT(pool_game_pass_time(game, NAN, NULL) == POOL_ERROR_REFUSED);
    OK(pool_game_pass_time(game, 10, &has_run_out));
    OK(pool_game_situation(game, &situation));
    EXPECT(has_run_out && situation.was_foul && situation.turn == 1 && situation.time_left == 30);
    const char *scene;
    OK(pool_game_to_scene(game, &scene));
    EXPECT(strstr(scene, "\"turn\":1"));
    OK(pool_game_free(game));
}

static void mistakes_are_errors(void) {
    PoolSim *sim = two_balls(), *none = sim;
    PoolGame *game;
    PoolFrame frame;
    const char *text;
    OK(pool_game_new("{\"game\": \"nine-ball\", \"colour\": 1}", &game));
    EXPECT(strstr(pool_warnings(), "colour") && pool_version()[1] == '.');

    EXPECT(pool_sim_new(NULL, &none) == POOL_ERROR_NULL && none == NULL);
    EXPECT(pool_sim_new(EMPTY, NULL) == POOL_ERROR_NULL);
    EXPECT(pool_sim_step(NULL, 0, &frame) == POOL_ERROR_NULL && frame.ball_count == 0);
    EXPECT(pool_sim_free(NULL) == POOL_OK);
    EXPECT(pool_sim_step((PoolSim *)game, 0, &frame) == POOL_ERROR_HANDLE);
    EXPECT(pool_sim_step((PoolSim *)&frame, 0, &frame) == POOL_ERROR_HANDLE);
    EXPECT(pool_game_free((PoolGame *)sim) == POOL_ERROR_HANDLE);

    EXPECT(pool_simulate("{\"table\": \"pool-99ft\"}", NULL, &text) == POOL_ERROR_REFUSED && strstr(pool_error(), "table"));
    EXPECT(pool_simulate("{}", "{\"untill\": 1}", &text) == POOL_ERROR_REFUSED && strstr(pool_error(), "untill"));
    EXPECT(pool_simulate("{}", "[1]", &text) == POOL_ERROR_REFUSED && strstr(pool_error(), "options"));
    EXPECT(pool_sim_new("pool-99ft", &none) == POOL_ERROR_REFUSED && strstr(pool_error(), "pool-9ft"));
    EXPECT(pool_simulate("{\"name\": \"\xff\"}", NULL, &text) == POOL_ERROR_REFUSED && strstr(pool_error(), "UTF-8"));
    EXPECT(pool_sim_restore("{}", &none) == POOL_ERROR_REFUSED);
    EXPECT(pool_sim_strike(sim, UINT32_MAX, pot()) == POOL_ERROR_REFUSED && strstr(pool_error(), "no ball"));
    EXPECT(pool_sim_strike(sim, 0, (PoolStroke){.aim = NAN, .speed = 1}) == POOL_ERROR_REFUSED);
    EXPECT(pool_sim_step(sim, -1, &frame) == POOL_ERROR_REFUSED);
    EXPECT(pool_game_step(game, INFINITY, &frame) == POOL_ERROR_REFUSED);
    EXPECT(pool_game_begin(game, (PoolShot){.stroke = pot(), .flags = 0xcccc}) == POOL_ERROR_REFUSED);
    EXPECT(pool_game_begin_entry(game, 7, "{\"resign\": true}") == POOL_ERROR_REFUSED);
    EXPECT(pool_game_begin_entry(game, -2, "{\"resign\": true}") == POOL_ERROR_REFUSED);
    OK(pool_game_free(game));
    OK(pool_game_new("straight-pool", &game));
    PoolShot wild = {.stroke = pot(), .flags = POOL_SHOT_CALLS_BALL | POOL_SHOT_CALLS_POCKET, .ball = 99, .pocket = 99};
    EXPECT(pool_game_begin(game, wild) == POOL_ERROR_REFUSED && strstr(pool_error(), "call"));

    OK(pool_sim_step(sim, 1, NULL));
    OK(pool_sim_step(sim, 0, &frame));
    EXPECT(frame.time == 1);

    OK(pool_sim_free(sim));
    PoolSim *next = two_balls();
    EXPECT(pool_sim_step(sim, 0, &frame) == POOL_ERROR_HANDLE && strstr(pool_error(), "freed"));
    EXPECT(pool_sim_free(sim) == POOL_ERROR_HANDLE);
    OK(pool_sim_free(next));
    OK(pool_game_free(game));
}

static void *step_often(void *sim) {
    PoolFrame frame;
    for (int count = 0; count < 64; count++) {
        OK(pool_sim_step(sim, 1.0 / 64, &frame));
    }
    EXPECT(pool_error()[0] == 0);
    return NULL;
}

static void *try_to_free(void *sim) {
    return pool_sim_free(sim) == POOL_OK ? sim : NULL;
}

static void threads_take_turns_on_one_handle(void) {
    PoolSim *sim = two_balls();
    pthread_t threads[4];
    PoolFrame frame;
    for (int index = 0; index < 4; index++) {
        EXPECT(!pthread_create(&threads[index], NULL, step_often, sim));
    }
    for (int index = 0; index < 4; index++) {
        EXPECT(!pthread_join(threads[index], NULL));
    }
    OK(pool_sim_step(sim, 0, &frame));
    EXPECT(frame.time == 4);

    int frees = 0;
    for (int index = 0; index < 4; index++) {
        EXPECT(!pthread_create(&threads[index], NULL, try_to_free, sim));
    }
    for (int index = 0; index < 4; index++) {
        void *freed;
        EXPECT(!pthread_join(threads[index], &freed));
        frees += freed != NULL;
    }
    EXPECT(frees == 1);
}

int main(void) {
    a_potted_ball_is_seen_to_fall_and_is_heard();
    copies_and_a_scene_in_degrees_end_with_the_same_bits();
    balls_can_be_moved_by_hand();
    a_game_is_won_with_the_analysis_and_lost_to_the_computer();
    a_choice_is_taken_by_its_entry();
    a_batch_ends_as_a_simulation_does_with_the_scenes_cue();
    the_shot_clock_runs_out();
    mistakes_are_errors();
    threads_take_turns_on_one_handle();
    return EXIT_SUCCESS;
}
