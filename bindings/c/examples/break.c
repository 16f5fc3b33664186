// Breaks a rack of nine-ball a frame at a time, lets a late joiner in, and has the computer reply.
//
//     cargo build --release -p pool-c
//     cc -I bindings/c/include bindings/c/examples/break.c target/release/libpool.a -lm -o break

#include <stdio.h>
#include <stdlib.h>

#include "pool.h"

static const char *SCENE = "{\"game\": {\"kind\": \"nine-ball\", \"seed\": 6,"
                           " \"players\": [{\"name\": \"Player 1\"}, {\"level\": \"easy\"}]}}";

static void check(PoolStatus status) {
    if (status != POOL_OK) {
        fprintf(stderr, "%s\n", pool_error());
        exit(EXIT_FAILURE);
    }
}

// A real program would draw frame.balls here, and sound frame.knocks.
static void watch_shot(PoolGame *game, const PoolDrawing *drawing) {
    PoolFrame frame;
    size_t knocks = 0;
    do {
        check(pool_game_step(game, 1.0 / 60, &frame));
        knocks += frame.knock_count;
        for (size_t index = 0; index < frame.event_count; index++) {
            PoolEvent event = frame.events[index];
            if (event.kind == POOL_EVENT_KIND_POCKET) {
                printf("%.2f s: %s drops in pocket %d\n", event.time, drawing->looks[event.ball].name, event.other);
            }
        }
    } while (frame.is_moving);

    PoolSituation situation;
    check(pool_game_situation(game, &situation));
    printf("After %zu sounds: %s\n", knocks, situation.ruling);
}

int main(void) {
    PoolGame *game;
    check(pool_game_new(SCENE, &game));
    PoolDrawing drawing;
    check(pool_game_drawing(game, &drawing));
    printf("The table has %zu parts and %zu diamonds.\n", drawing.solid_count, drawing.diamond_count);

    PoolShot shot = {.stroke = {.aim = 0.0, .speed = 8.0, .top = -0.1}};
    PoolPaths guide;
    check(pool_game_guide(game, shot, &guide));
    printf("The cue ball will hit %s from (%.3f, %.3f).\n", drawing.looks[guide.hit].name, guide.ghost.x, guide.ghost.y);
    check(pool_game_begin(game, shot));

    // Someone joins a tenth of a second in, and sees the same shot.
    PoolFrame frame;
    check(pool_game_step(game, 0.1, &frame));
    const char *stored;
    check(pool_game_store(game, &stored));
    PoolGame *joined;
    check(pool_game_restore(stored, &joined));
    watch_shot(game, &drawing);
    watch_shot(joined, &drawing);
    check(pool_game_free(joined));

    PoolSituation situation;
    check(pool_game_situation(game, &situation));
    if (situation.waiting == POOL_WAITING_COMPUTER) {
        int32_t is_due = 0;
        while (!is_due) {
            check(pool_game_think(game, 200, &is_due)); // A slice for each frame.
        }
        check(pool_game_play_due(game));
        watch_shot(game, &drawing);
    }
    check(pool_game_free(game));
    return EXIT_SUCCESS;
}
