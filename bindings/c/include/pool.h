// Pool: cue-sports physics, rules and computer players. docs/c.md is the manual.
// cbindgen makes this file from bindings/c/src; change that, and not this.
//
// Units     Metres, seconds, kilograms and radians, with z up and the cloth at z = 0. JSON is UTF-8, in degrees.
// Errors    A call returns POOL_OK, or else a code, and then pool_error() says why. A call that fails zeroes its result.
//           A step, a run, a finish, a thought, an undo, a passing of time and an added ball take NULL for no result.
// Handles   A PoolSim or a PoolGame is freed once. To use one that is null, freed or of the other type is an error.
// Memory    Every text and array that you are given is the library's. It lasts until the same function is next called
//           on that handle, or the handle is freed. With no handle, it lasts until this thread next calls the function.
// Threads   Any thread may make any call. Calls on one handle take turns, and others run side by side.
// Releases  A later library runs a program built with this header. No struct, call or number here ever changes. There
//           may be new calls, flags, JSON keys, error codes and values of an enum, so give each switch a default.

#ifndef POOL_H
#define POOL_H

#include <stddef.h>
#include <stdint.h>

// The ball in hand is played from `place`.
#define POOL_SHOT_FROM_HAND 1

// `ball` is called. A call that is needed and left out is guessed from the aim.
#define POOL_SHOT_CALLS_BALL 2

// `pocket` is called for it.
#define POOL_SHOT_CALLS_POCKET 4

// The turn will end whatever drops.
#define POOL_SHOT_SAFETY 8

// Nine-ball's push-out.
#define POOL_SHOT_PUSH_OUT 16

// What happened, as in the events that `pool simulate` prints.
typedef enum PoolEventKind {
    POOL_EVENT_KIND_STRIKE,
    POOL_EVENT_KIND_BALL,
    POOL_EVENT_KIND_CUSHION,
    POOL_EVENT_KIND_POCKET,
    POOL_EVENT_KIND_TRANSITION,
    POOL_EVENT_KIND_BOUNCE,
    POOL_EVENT_KIND_OFF_TABLE,
    POOL_EVENT_KIND_POCKET_BACK,
    POOL_EVENT_KIND_RETURNED,
    POOL_EVENT_KIND_SET_DOWN,
    POOL_EVENT_KIND_CROSSED,
    POOL_EVENT_KIND_CUSHION_STALLED,
    POOL_EVENT_KIND_DOUBLE_HIT,
    POOL_EVENT_KIND_PUSH,
    POOL_EVENT_KIND_GRAZE,
    POOL_EVENT_KIND_MISCUE,
} PoolEventKind;

// What a ball is doing.
typedef enum PoolBallState {
    POOL_BALL_STATE_RESTING,
    POOL_BALL_STATE_SPINNING,
    POOL_BALL_STATE_ROLLING,
    POOL_BALL_STATE_SLIDING,
    POOL_BALL_STATE_AIRBORNE,
    POOL_BALL_STATE_POCKETED,
    POOL_BALL_STATE_OFF_TABLE,
    POOL_BALL_STATE_REMOVED,
} PoolBallState;

// What a ball met, to make a sound.
typedef enum PoolKnockKind {
    POOL_KNOCK_KIND_CUE,
    POOL_KNOCK_KIND_BALL,
    POOL_KNOCK_KIND_CUSHION,
    POOL_KNOCK_KIND_POCKET,
    POOL_KNOCK_KIND_BOUNCE,
} PoolKnockKind;

// A part of a table. A pocket is the empty shaft under its rim.
typedef enum PoolPart {
    POOL_PART_CLOTH,
    POOL_PART_CUSHION,
    POOL_PART_RAIL,
    POOL_PART_POCKET,
    POOL_PART_OBSTACLE,
} PoolPart;

// What a game needs next.
typedef enum PoolWaiting {
    // pool_game_begin or pool_game_begin_entry.
    POOL_WAITING_PERSON,
    // pool_game_think.
    POOL_WAITING_COMPUTER,
    // pool_game_play_due.
    POOL_WAITING_MOVE,
    // pool_game_step or pool_game_finish.
    POOL_WAITING_BALLS,
    // The game is over, or its computers can make no headway.
    POOL_WAITING_NOBODY,
} PoolWaiting;

// Where the cue ball may be placed.
typedef enum PoolRegion {
    // It is not in hand.
    POOL_REGION_NOWHERE,
    POOL_REGION_ANYWHERE,
    POOL_REGION_KITCHEN,
    POOL_REGION_D,
    POOL_REGION_BAULK,
} PoolRegion;

// What must be named before a stroke.
typedef enum PoolCalling {
    POOL_CALLING_NOTHING,
    POOL_CALLING_BALL,
    POOL_CALLING_BALL_AND_POCKET,
} PoolCalling;

// A cue game, with its referee and its computer players.
typedef struct PoolGame PoolGame;

// Balls on a table, with no rules.
typedef struct PoolSim PoolSim;

// What a call returns: POOL_OK, or one of the POOL_ERROR codes.
typedef int32_t PoolStatus;

// A point on the table, seen from above.
typedef struct PoolVec2 {
    double x;
    double y;
} PoolVec2;

// How the cue meets the ball.
typedef struct PoolStroke {
    // In radians from +x toward +y.
    double aim;
    // The cue's speed. A break is about 8.
    double speed;
    // How far the tip is to the right of the centre, in ball radii. With `top`, it may be 0.514 from the centre.
    double side;
    // How far it is above the centre, in ball radii.
    double top;
    // The cue's angle to the cloth.
    double elevation;
} PoolStroke;

// Shots to play, each from rest, with ball 0 struck. One layout, or one stroke, serves for every shot.
typedef struct PoolShots {
    // `ball_count` places for each layout.
    const struct PoolVec2 *positions;
    // NULL, or for each of those, whether the ball is already out of play.
    const int32_t *out;
    // How many layouts there are.
    size_t layout_count;
    // How many balls each has.
    size_t ball_count;
    // One for each shot.
    const struct PoolStroke *strokes;
    // How many.
    size_t stroke_count;
} PoolShots;

// What the shots did. An array of balls has ball b of shot s at [s * ball_count + b].
typedef struct PoolBatch {
    // Where each ball stopped or left play.
    const struct PoolVec2 *positions;
    // Whether each ball dropped, or was already out of play.
    const int32_t *pocketed;
    // The pocket into which each ball dropped, or -1.
    const int32_t *pockets;
    // Whether each ball left the table.
    const int32_t *off_table;
    // For each shot, the first ball that ball 0 hit, or -1.
    const int32_t *first_hit;
    // For each shot, when the last ball stopped.
    const double *time;
    // How many shots there were.
    size_t shot_count;
} PoolBatch;

// A stroke in a game, and what the striker declares with it. All zero declares nothing.
typedef struct PoolShot {
    // The stroke on the cue ball.
    struct PoolStroke stroke;
    // See POOL_SHOT_FROM_HAND.
    struct PoolVec2 place;
    // Any of the POOL_SHOT flags.
    uint32_t flags;
    // An index into the balls, which need not be its number.
    uint32_t ball;
    // An index into the pockets.
    uint32_t pocket;
} PoolShot;

// A stroke or a choice.
typedef struct PoolMove {
    // What pool_game_begin_entry takes to play it.
    const char *entry;
    // What pool_game_begin takes, if it is a stroke.
    struct PoolShot shot;
    // Whether it is.
    int32_t is_stroke;
} PoolMove;

// A move that the analysis has tried, with its chances from 0 to 1.
typedef struct PoolCandidate {
    // With no shake of the hand.
    struct PoolMove play;
    // Such as "The 3 in the corner, with draw, for the 4".
    const char *words;
    // That the player goes on.
    double keeps_turn;
    // That it is a foul.
    double fouls;
    // That the player goes on to win.
    double wins;
    // That it scores, or makes the pot that was asked for.
    double succeeds;
} PoolCandidate;

// The best moves in a position.
typedef struct PoolAnalysis {
    // Best first.
    const struct PoolCandidate *candidates;
    // How many.
    size_t candidate_count;
} PoolAnalysis;

// Points in order. In a solid the last joins the first, which is not repeated.
typedef struct PoolLine {
    // Seen from above.
    const struct PoolVec2 *points;
    // How many.
    size_t point_count;
} PoolLine;

// A part of a table with upright sides: extrude its outline, less its holes, from `bottom` to `top`.
typedef struct PoolSolid {
    // Anticlockwise.
    struct PoolLine outline;
    // Each clockwise.
    const struct PoolLine *holes;
    // How many.
    size_t hole_count;
    // The height of its underside.
    double bottom;
    // The height of its top.
    double top;
    // A PoolPart.
    int32_t part;
} PoolSolid;

// A point or a direction. x runs along the table, and z is up: the axes are right-handed.
typedef struct PoolVec3 {
    double x;
    double y;
    double z;
} PoolVec3;

// How a ball is drawn.
typedef struct PoolLook {
    // Its name within a sentence: "the 8", "the pink".
    const char *name;
    // In m.
    double radius;
    // Its colour or its stripe's, as 0xRRGGBB in sRGB.
    uint32_t colour;
    // The number painted on it, or -1.
    int32_t number;
    // Whether it is white with a coloured band.
    int32_t striped;
    // Whether it has dots that show its spin.
    int32_t spotted;
} PoolLook;

// All that stays put. Make meshes of it once.
typedef struct PoolDrawing {
    // They fit with no gap or overlap. The pockets are in order of their indices.
    const struct PoolSolid *solids;
    // How many.
    size_t solid_count;
    // On top of the rails.
    const struct PoolVec3 *diamonds;
    // How many.
    size_t diamond_count;
    // The lines on the cloth.
    const struct PoolLine *lines;
    // How many.
    size_t line_count;
    // The spots on the cloth.
    const struct PoolVec2 *spots;
    // How many.
    size_t spot_count;
    // Each ball's.
    const struct PoolLook *looks;
    // How many.
    size_t look_count;
    // The least and the greatest corner of the box that holds the table with its rails.
    struct PoolVec2 bounds[2];
    // The cloth's colour, as 0xRRGGBB in sRGB.
    uint32_t cloth;
} PoolDrawing;

// A rotation.
typedef struct PoolQuaternion {
    double x;
    double y;
    double z;
    double w;
} PoolQuaternion;

// A ball as it is now.
typedef struct PoolBall {
    // Its centre. Out of play, it means nothing.
    struct PoolVec3 position;
    // In m/s.
    struct PoolVec3 velocity;
    // In rad/s.
    struct PoolVec3 spin;
    // Where to draw it. That is its position, except while it falls down a pocket or off the table.
    struct PoolVec3 shown_at;
    // How it has turned since its handle was made.
    struct PoolQuaternion orientation;
    // A PoolBallState.
    int32_t state;
    // Whether to draw it: it is in play, or still falling.
    int32_t is_shown;
} PoolBall;

// Something that happened to a ball.
typedef struct PoolEvent {
    // On the clock of the frame's `time`.
    double time;
    // The ball's centre.
    struct PoolVec3 position;
    // The closing speed of an impact, the cue's in a strike, and otherwise the ball's.
    double speed;
    // A PoolEventKind.
    int32_t kind;
    // The ball's index.
    int32_t ball;
    // The other ball, the cushion or the pocket; for a transition, a PoolBallState; or else -1.
    int32_t other;
} PoolEvent;

// One sound: an impact, or several that the ear cannot tell apart.
typedef struct PoolKnock {
    // How long after the step's start it came.
    double delay;
    // Where.
    struct PoolVec3 position;
    // The closing speed of one impact that has the energy of them all.
    double speed;
    // A PoolKnockKind.
    int32_t kind;
} PoolKnock;

// The table after a step.
typedef struct PoolFrame {
    // Seconds of play. A game's clock stops between shots, unless it is scored by time.
    double time;
    // Every ball, in play or not. Its index here is its name in all other calls.
    const struct PoolBall *balls;
    // How many.
    size_t ball_count;
    // What has happened since the last frame, in order.
    const struct PoolEvent *events;
    // How many.
    size_t event_count;
    // The sounds of those events.
    const struct PoolKnock *knocks;
    // How many.
    size_t knock_count;
    // Whether any ball in play still moves or spins.
    int32_t is_moving;
} PoolFrame;

// An unbroken stretch of one ball's path.
typedef struct PoolPath {
    // Where its centre goes.
    const struct PoolVec3 *points;
    // How many.
    size_t point_count;
    // The ball's index.
    uint32_t ball;
} PoolPath;

// An aim line, or a whole shot's paths.
typedef struct PoolPaths {
    // In an aim line, the cue ball's way to the ghost comes first.
    const struct PoolPath *paths;
    // How many.
    size_t path_count;
    // In an aim line, where the cue ball first touches something, or else stops.
    struct PoolVec3 ghost;
    // In an aim line, the ball that it touches there; or else -1.
    int32_t hit;
    // In an aim line, whether it drops or leaves the table, having touched nothing.
    int32_t is_lost;
} PoolPaths;

// One line of the scoreboard.
typedef struct PoolSide {
    // Its player's name, or its players'.
    const char *name;
    // A few words, such as its group. They may be none.
    const char *detail;
    // Its own balls that are still on the table.
    const uint32_t *balls;
    // How many.
    size_t ball_count;
    // The only pocket that counts for it, or -1.
    int32_t pocket;
    // Its points or its balls, in this rack.
    int32_t score;
    // The racks that it has won in a match.
    uint32_t racks;
} PoolSide;

// Something that the rules let the player choose.
typedef struct PoolChoice {
    // Its name in a scene, such as "play-on".
    const char *id;
    // The words for a button.
    const char *label;
    // What pool_game_begin_entry takes to choose it.
    const char *entry;
} PoolChoice;

// All that there is to show and to ask.
typedef struct PoolSituation {
    // What the player should do now, in a sentence.
    const char *prompt;
    // The referee's words on the last action. Before the first, they are empty.
    const char *ruling;
    // The scoreboard.
    const struct PoolSide *sides;
    // How many.
    size_t side_count;
    // The balls that may be hit first.
    const uint32_t *balls_on;
    // How many.
    size_t balls_on_count;
    // The balls that may be named in a call.
    const uint32_t *callable;
    // How many.
    size_t callable_count;
    // What may be chosen.
    const struct PoolChoice *choices;
    // How many.
    size_t choice_count;
    // The seconds on the shot clock while it runs, or else -1.
    double time_left;
    // A PoolWaiting.
    int32_t waiting;
    // The player who acts next, from 0.
    int32_t turn;
    // The ball that they strike.
    uint32_t cue_ball;
    // A PoolRegion.
    int32_t in_hand;
    // A PoolCalling.
    int32_t call;
    // Whether POOL_SHOT_SAFETY is allowed.
    int32_t may_play_safe;
    // Whether POOL_SHOT_PUSH_OUT is allowed.
    int32_t may_push_out;
    // Whether the player may extend the shot clock.
    int32_t may_extend;
    // Whether a choice must come before any stroke.
    int32_t must_choose;
    // Whether the last action was a foul.
    int32_t was_foul;
    // Whether the next stroke opens a rack.
    int32_t is_break;
    // Whether the game has ended. In a race, that is the match.
    int32_t is_over;
    // The side that has won it, or -1.
    int32_t winner;
    // Between the racks of a race, the side that won the last; or else -1.
    int32_t rack_winner;
} PoolSituation;

// The call succeeded.
#define POOL_OK 0

// A scene, a stroke or another argument was refused, and nothing has changed.
#define POOL_ERROR_REFUSED 1

// A pointer was null.
#define POOL_ERROR_NULL 2

// A handle has been freed, is of the other type, or never was one.
#define POOL_ERROR_HANDLE 3

// A fault in the library. The handle that it came in can now only be freed.
#define POOL_ERROR_INTERNAL 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plays shots to rest, with the table and the cue of `scene`, which may be a preset's name. `threads` is as for
// pool_analyse. The error names the first row that cannot be played.
PoolStatus pool_play(const char *scene,
                     struct PoolShots shots,
                     uint32_t threads,
                     struct PoolBatch *batch);

// Why this thread's last failed call failed, and the cure, in one line. It lasts until the next one fails.
const char *pool_error(void);

// What was repaired or passed over in the scene that this thread last read, a line for each. It may be empty.
const char *pool_warnings(void);

// The library's version, such as "0.1.0".
const char *pool_version(void);

// Lets the computer, if it is to play, try at most so many more strokes, and gives whether its move is due. A few
// hundred fit in a frame, and UINT32_MAX is all that it needs. The size of the slices never changes the move.
PoolStatus pool_game_think(struct PoolGame *game,
                           uint32_t simulations,
                           int32_t *is_due);

// Gives the move that is due, so that its cue can be seen to swing.
PoolStatus pool_game_due(const struct PoolGame *game, struct PoolMove *due);

// Begins the move that is due, if one is.
PoolStatus pool_game_play_due(struct PoolGame *game);

// Gives what a computer of this `level`, such as "hard", would do now, with the shake of its hand.
PoolStatus pool_game_suggest(const struct PoolGame *game,
                             const char *level,
                             uint64_t seed,
                             struct PoolMove *suggestion);

// Ranks the moves of whoever has the turn. `question` and `threads` are as for pool_analyse, which also gives reviews.
PoolStatus pool_game_analyse(const struct PoolGame *game,
                             const char *question,
                             uint32_t threads,
                             struct PoolAnalysis *analysis);

// Gives the table's parts, and the looks of the balls.
PoolStatus pool_sim_drawing(const struct PoolSim *sim, struct PoolDrawing *drawing);

// Gives the table's parts and markings, and the looks of the balls.
PoolStatus pool_game_drawing(const struct PoolGame *game, struct PoolDrawing *drawing);

// Opens a game by its name, such as "eight-ball"; a scene's game before its shots; or a saved game.
PoolStatus pool_game_new(const char *scene, struct PoolGame **game);

// Makes a copy, which goes on with the same bits. It is the cheap way to roll back.
PoolStatus pool_game_clone(const struct PoolGame *game, struct PoolGame **copy);

// Gives it as JSON at this instant, even in mid-shot. A move that is due but has not begun is left out, and so is
// the time spent on the shot clock.
PoolStatus pool_game_store(const struct PoolGame *game,
                           const char **stored);

// Opens what was stored. It goes on with the same bits.
PoolStatus pool_game_restore(const char *stored, struct PoolGame **game);

// Gives a saved game, which pool_game_new and the `pool` command open. A shot in motion is saved as it will end.
PoolStatus pool_game_save(const struct PoolGame *game,
                          const char **save);

// Gives the position as a scene, with all that the rules need to play on.
PoolStatus pool_game_to_scene(const struct PoolGame *game, const char **scene);

// Frees it, with all the texts and arrays that it gave. NULL is passed over.
PoolStatus pool_game_free(struct PoolGame *game);

// Begins a shot for whoever has the turn. It then needs pool_game_step or pool_game_finish.
PoolStatus pool_game_begin(struct PoolGame *game, struct PoolShot shot);

// Begins any entry of a scene's `shots`, such as "{\"choose\": \"play-on\"}", for `player`, or with -1 for whoever has
// the turn.
PoolStatus pool_game_begin_entry(struct PoolGame *game,
                                 int32_t player,
                                 const char *entry);

// Gives a shot as a player would address it: the cue is raised clear of the balls and the rails, and a call that is
// needed and left out is guessed from the aim.
PoolStatus pool_game_address(const struct PoolGame *game,
                             struct PoolShot shot,
                             struct PoolShot *addressed);

// Gives a legal place for the ball in hand: the one `wanted`, or one close to it.
PoolStatus pool_game_nearest_place(const struct PoolGame *game,
                                   struct PoolVec2 wanted,
                                   struct PoolVec2 *place);

// Takes back a person's last stroke or choice, with the computers' replies, and gives whether there was one.
PoolStatus pool_game_undo(struct PoolGame *game, int32_t *is_undone);

// Runs the shot clock, if it is running, for so many seconds of real time, and gives whether it ran out. The timeout
// has then been played.
PoolStatus pool_game_pass_time(struct PoolGame *game,
                               double seconds,
                               int32_t *has_run_out);

// Advances by so many seconds, which may be 0. Call it in every frame, since a potted ball's fall may outlast its shot.
// The size of the steps changes no shot.
PoolStatus pool_game_step(struct PoolGame *game,
                          double seconds,
                          struct PoolFrame *frame);

// Advances until every ball has stopped, and the referee has ruled.
PoolStatus pool_game_finish(struct PoolGame *game, struct PoolFrame *frame);

// Gives the aim line of a stroke: to the first contact, and a short way on.
PoolStatus pool_sim_guide(const struct PoolSim *sim,
                          uint32_t ball,
                          struct PoolStroke stroke,
                          struct PoolPaths *paths);

// Gives every ball's whole path after a stroke.
PoolStatus pool_sim_forecast(const struct PoolSim *sim,
                             uint32_t ball,
                             struct PoolStroke stroke,
                             struct PoolPaths *paths);

// Gives the aim line of a shot: to the first contact, and a short way on.
PoolStatus pool_game_guide(const struct PoolGame *game, struct PoolShot shot, struct PoolPaths *paths);

// Gives every ball's whole path after a shot.
PoolStatus pool_game_forecast(const struct PoolGame *game, struct PoolShot shot, struct PoolPaths *paths);

// Plays a scene, and gives what `pool simulate` prints. `options` is NULL, or a JSON object with any of the command's
// flags `until`, `sample`, `motion`, `contacts`, `answer` and `seed`, such as "{\"until\": 0.5}".
PoolStatus pool_simulate(const char *scene,
                         const char *options,
                         const char **result);

// Gives what `pool analyse` prints. `question` is NULL, or a JSON object of its flags, such as "{\"budget\": 5000}".
// It uses so many `threads`, or with 0 one for each core. Their number never changes the answer.
PoolStatus pool_analyse(const char *scene,
                        const char *question,
                        uint32_t threads,
                        const char **result);

// Makes a simulation of a scene's table, balls and cue, before its shots. A preset's name, such as "pool-9ft", is an
// empty table.
PoolStatus pool_sim_new(const char *scene,
                        struct PoolSim **sim);

// Makes a copy, which goes on with the same bits. It is the cheap way to roll back.
PoolStatus pool_sim_clone(const struct PoolSim *sim, struct PoolSim **copy);

// Gives all of it as JSON, even in mid-shot.
PoolStatus pool_sim_store(const struct PoolSim *sim, const char **stored);

// Opens what was stored. It goes on with the same bits.
PoolStatus pool_sim_restore(const char *stored, struct PoolSim **sim);

// Gives the table and the balls as they are now, as a scene.
PoolStatus pool_sim_to_scene(const struct PoolSim *sim, const char **scene);

// Frees it, with all the texts and arrays that it gave. NULL is passed over.
PoolStatus pool_sim_free(struct PoolSim *sim);

// Adds a ball at rest, and gives its index. A `radius` or a `mass` of 0 is the table's own.
PoolStatus pool_sim_add_ball(struct PoolSim *sim,
                             struct PoolVec2 position,
                             double radius,
                             double mass,
                             uint32_t *ball);

// Puts a ball at rest at a place, whether or not it was in play.
PoolStatus pool_sim_place_ball(struct PoolSim *sim, uint32_t ball, struct PoolVec2 position);

// Takes a ball out of play. It keeps its index.
PoolStatus pool_sim_remove_ball(struct PoolSim *sim, uint32_t ball);

// Sets a ball's velocity and its spin.
PoolStatus pool_sim_set_motion(struct PoolSim *sim,
                               uint32_t ball,
                               struct PoolVec3 velocity,
                               struct PoolVec3 spin);

// Strikes a ball that is at rest.
PoolStatus pool_sim_strike(struct PoolSim *sim, uint32_t ball, struct PoolStroke stroke);

// Advances by so many seconds, which may be 0. The size of the steps changes nothing but the balls' orientations.
PoolStatus pool_sim_step(struct PoolSim *sim,
                         double seconds,
                         struct PoolFrame *frame);

// Advances until every ball has stopped.
PoolStatus pool_sim_run(struct PoolSim *sim, struct PoolFrame *frame);

// Gives how the game stands.
PoolStatus pool_game_situation(const struct PoolGame *game, struct PoolSituation *situation);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* POOL_H */
